#include "core/tools/validate/motion.h"

#include <set>

namespace sightline {
namespace {

/// A piece of a unit's way, long enough that rounding does not turn it.
struct Stride {
    UnitIndex unit = 0;
    Tick tick = 0;
    Vec3 step;
    double seconds = 0;
    double yaw = 0; ///< From −180 to 180.
    double bearing = 0; ///< Of the step.
};

std::vector<Stride> stridesOf(const Match& match)
{
    constexpr double kShortest = 2;
    constexpr double kSlowest = 1;
    std::vector<Stride> strides;
    for (UnitIndex unit = 0; unit < match.units.size(); ++unit) {
        if (!keepsToTheGround(match.units[unit]))
            continue;
        const PoseSample* start = nullptr;
        Vec3 lastStep;
        for (const PoseSample& sample : match.tracks[unit].samples) {
            if (sample.absent() || sample.spawned() || start == nullptr) {
                start = sample.absent() ? nullptr : &sample;
                continue;
            }
            const Vec3 step = positionOf(sample) - positionOf(*start);
            if (length(step) < kShortest)
                continue;
            const double seconds = match.clock().seconds(sample.tick - start->tick);
            // Two units under one id go to and fro, which says nothing about either.
            const bool turnsBack = dot(std::exchange(lastStep, step), step) < 0;
            if (seconds > 0 && length(step) >= kSlowest * seconds && !turnsBack)
                strides.push_back(
                    {unit, start->tick, step, seconds, turnBetween(0, start->pose().hull.yaw), bearingOf(step)});
            start = &sample;
        }
    }
    return strides;
}

/// A way of misreading yaw, as the heading that a recorded value would then stand for.
struct YawReading {
    const char* kind;
    const char* mistake;
    const char* cure;
    double (*heading)(double);
};

constexpr std::array kYawReadings{
    YawReading{"radians", "is in radians", "multiply every angle by 180/π",
        [](double yaw) { return yaw / kRadiansPerDegree; }},
    YawReading{"yaw", "runs anticlockwise", "write −yaw", [](double yaw) { return -yaw; }},
    YawReading{"yaw", "runs anticlockwise from east", "write 90 − yaw", [](double yaw) { return 90 - yaw; }},
    YawReading{"yaw", "is 90° short", "add 90; a model's forward axis may not be the engine's",
        [](double yaw) { return yaw + 90; }},
    YawReading{"yaw", "is 90° over", "subtract 90; a model's forward axis may not be the engine's",
        [](double yaw) { return yaw - 90; }},
    YawReading{"yaw", "points backward", "add 180; a model's forward axis may not be the engine's",
        [](double yaw) { return yaw + 180; }},
    YawReading{"radians", "is in radians, anticlockwise", "multiply it by −180/π",
        [](double yaw) { return -yaw / kRadiansPerDegree; }},
    YawReading{"radians", "is in radians, anticlockwise from east", "write 90 − yaw × 180/π",
        [](double yaw) { return 90 - yaw / kRadiansPerDegree; }},
};

constexpr std::size_t kFewestStrides = 10;
constexpr double kAlongTheHull = 25;

double shareOf(std::span<const Stride> strides, const auto& holds)
{
    return static_cast<double>(std::ranges::count_if(strides, holds)) / static_cast<double>(strides.size());
}

double forwardShare(std::span<const Stride> strides, double (*heading)(double))
{
    return shareOf(strides, [&](const Stride& stride) {
        return std::abs(turnBetween(heading(stride.yaw), stride.bearing)) < kAlongTheHull;
    });
}

bool slides(const Stride& stride)
{
    const double off = std::abs(turnBetween(stride.yaw, stride.bearing));
    return off > kAlongTheHull && off < 180 - kAlongTheHull;
}

/// Where several units show a mistake in yaw, those that never move share it.
std::vector<Touch> facingsOf(std::span<const Stride> strides)
{
    std::set<UnitIndex> units;
    for (const Stride& stride : strides)
        units.insert(stride.unit);
    std::vector<Touch> touches;
    for (const UnitIndex unit : units.size() < 3 ? units : std::set{kNoUnit})
        touches.push_back({Doubted::Facing, unit});
    return touches;
}

bool checkYawReadings(std::span<const Stride> strides, Doubts& doubts)
{
    const double asRecorded = forwardShare(strides, [](double yaw) { return yaw; });
    if (asRecorded > 0.75)
        return false; // No other reading can be enough better.
    const bool neverGiven = shareOf(strides, [](const Stride& stride) { return stride.yaw == 0; }) == 1;
    const auto fit = [&](const YawReading& reading) { return forwardShare(strides, reading.heading); };
    const YawReading& best = *std::ranges::max_element(kYawReadings, {}, fit);
    // A few units that only reverse are no mistake.
    const bool slideOrAreMany = shareOf(strides, slides) > 0.2 || strides.size() > 20 * kFewestStrides;
    if (neverGiven || !slideOrAreMany || fit(best) < 0.7 || fit(best) < asRecorded + 0.25)
        return false;
    Doubt doubt{best.kind,
        fmt::format("units slide sideways: {:.0f} % of their way is along their hulls, and {:.0f} % would be if yaw {}",
            asRecorded * 100, fit(best) * 100, best.mistake),
        fmt::format("angles are degrees, and yaw runs clockwise from north: {}", best.cure), facingsOf(strides),
        Severity::Error};
    if (doubt.kind == "radians")
        doubt.touches.insert(doubt.touches.end(), {{Doubted::Turret}, {Doubted::Tilt}, {Doubted::Motion}});
    doubts.push_back(seenAt(doubt, strides.front().unit, strides.front().tick));
    return true;
}

void checkSliding(const Match& match, std::span<const Stride> strides, Doubts& doubts)
{
    std::vector<std::span<const Stride>> sliding;
    for (auto first = strides.begin(); first != strides.end();) {
        const std::span own(first, std::ranges::upper_bound(strides, first->unit, {}, &Stride::unit));
        // A real tank can skid sideways down a whole hillside.
        if (own.size() >= 4 * kFewestStrides && shareOf(own, slides) > 0.5)
            sliding.push_back(own);
        first += std::ssize(own);
    }
    if (sliding.empty())
        return;
    const Stride& first = *std::ranges::find_if(sliding.front(), slides);
    Doubt doubt{"sliding",
        fmt::format(
            "unit \"{}\" slides sideways for {:.0f} % of its way{}: at {} it heads {:.0f}° with a yaw of {:.0f}°",
            match.units[first.unit].label(), shareOf(sliding.front(), slides) * 100, andOthers(sliding.size()),
            match.clock().format(first.tick), compassAngle(first.bearing), compassAngle(first.yaw)),
        "record the hull's yaw, in degrees clockwise from north"};
    for (const std::span<const Stride> own : sliding)
        doubt.touches.push_back({Doubted::Facing, own.front().unit});
    doubts.push_back(seenAt(doubt, first.unit, first.tick));
}

bool checkUpright(const Match& match, Doubts& doubts)
{
    std::size_t poses = 0;
    std::size_t overturned = 0;
    for (UnitIndex unit = 0; unit < match.units.size(); ++unit) {
        for (const PoseSample& sample : keepsToTheGround(match.units[unit]) ? std::span(match.tracks[unit].samples)
                                                                            : std::span<const PoseSample>{}) {
            ++poses;
            overturned += std::max(std::abs(sample.millidegrees[1]), std::abs(sample.millidegrees[2])) > 60'000 ? 1 : 0;
        }
    }
    if (overturned * 4 > poses)
        doubts.push_back({"rotation",
            fmt::format("hulls lie on their sides or upside down in {} % of poses", overturned * 100 / poses),
            R"("rot" is x, y, z, w, with w last, in the match record's "axes")", {{Doubted::Facing}, {Doubted::Map}},
            Severity::Error});
    return overturned * 4 > poses;
}

/// Turrets that use most of a turn's worth of radians, and never one degree more.
void checkTurrets(const Match& match, Doubts& doubts)
{
    double least = 0;
    double most = 0;
    for (const Track& track : match.tracks) {
        for (const PoseSample& sample : track.samples) {
            least = std::min(least, sample.millidegrees[3] / 1000.0);
            most = std::max(most, sample.millidegrees[3] / 1000.0);
        }
    }
    constexpr double kHalfTurn = 3.143;
    const bool withinATurn = (least >= -kHalfTurn && most <= kHalfTurn) || (least == 0 && most <= 2 * kHalfTurn);
    if (withinATurn && most - least > 1.6 * kHalfTurn)
        doubts.push_back(
            {"radians", fmt::format("turret angles run only from {:.2f} to {:.2f}, as radians would", least, most),
                "angles are degrees, so multiply them by 180/π", {{Doubted::Turret}}});
}

void checkFrame(std::vector<Stride> strides, Doubts& doubts)
{
    if (strides.size() < kFewestStrides)
        return;
    const auto speedOf = [](const Stride& stride) { return length(stride.step) / stride.seconds; };
    std::ranges::nth_element(strides, strides.begin() + std::ssize(strides) / 2, {},
        [&](const Stride& stride) { return std::tuple(speedOf(stride), stride.unit, stride.tick); });
    const Stride& usual = strides[strides.size() / 2];
    if (constexpr double kFasterThanAnyVehicle = 100; speedOf(usual) > kFasterThanAnyVehicle)
        doubts.push_back(seenAt(
            {"centimetres",
                fmt::format("units usually move at {:.0f} m/s, so positions are likely in centimetres", speedOf(usual)),
                R"(divide by 100, or set "axes" to "unreal" on the match record)", {{Doubted::Unit}}, Severity::Error},
            usual.unit, usual.tick));

    const double steep
        = shareOf(strides, [](const Stride& stride) { return std::abs(stride.step.z) > 0.7 * length(stride.step); });
    const double northward
        = shareOf(strides, [](const Stride& stride) { return std::abs(stride.step.y) > 0.7 * length(stride.step); });
    if (steep > 0.15 && northward < steep / 4)
        doubts.push_back(seenAt(
            {"up-axis",
                fmt::format("units climb or dive steeply for {:.0f} % of their way, so the up axis is likely wrong",
                    steep * 100),
                R"(if Y is up in this game, set "axes" to "unity" or "godot" on the match record)", {{Doubted::Unit}},
                Severity::Error},
            usual.unit, usual.tick));
}

void checkAngles(const Match& match, std::vector<Stride> strides, Doubts& doubts)
{
    if (checkUpright(match, doubts))
        return;
    // People step sideways, and a stride of many seconds may have gone round a corner.
    std::erase_if(strides, [&](const Stride& stride) {
        return match.units[stride.unit].unitClass == UnitClass::Infantry || stride.seconds > 5;
    });
    if (strides.size() >= kFewestStrides && checkYawReadings(strides, doubts))
        return;
    checkSliding(match, strides, doubts);
    checkTurrets(match, doubts);
}

} // namespace

void checkMotion(const Match& match, Doubts& frame, Doubts& angles)
{
    std::vector<Stride> strides = stridesOf(match);
    checkFrame(strides, frame);
    checkAngles(match, std::move(strides), angles);
}

} // namespace sightline
