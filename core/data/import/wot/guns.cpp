#include "core/data/import/wot/battle.h"

// A replay gives a gun's elevation as a step between limits that it does not hold. Each shell shows what one step
// means.
namespace sightline::wot {
namespace {

struct GunReading {
    double code = 0;
    double degrees = 0;
};

struct GunScale {
    double atZero = 0;
    double perStep = 0;
};

double medianOf(std::vector<double> values)
{
    std::ranges::sort(values);
    return values[values.size() / 2];
}

/// By medians, since a gun that swings is logged late.
std::optional<GunScale> gunScaleOf(std::span<const GunReading> all)
{
    constexpr std::size_t kMostReadings = 200;
    constexpr double kLeastSteps = 8;
    constexpr double kMostError = 0.5;
    const auto readings = all.first(std::min(all.size(), kMostReadings));
    std::vector<double> slopes;
    for (const GunReading& low : readings) {
        for (const GunReading& high : readings) {
            if (high.code - low.code >= kLeastSteps)
                slopes.push_back((high.degrees - low.degrees) / (high.code - low.code));
        }
    }
    if (slopes.size() < 3)
        return std::nullopt;
    const double perStep = medianOf(slopes);
    std::vector<double> offsets;
    for (const GunReading& reading : readings)
        offsets.push_back(reading.degrees - perStep * reading.code);
    const double atZero = medianOf(offsets);
    for (double& offset : offsets)
        offset = std::abs(offset - atZero);
    return medianOf(offsets) <= kMostError && std::abs(atZero) < 90 && std::abs(atZero + 63 * perStep) < 90
        ? std::optional(GunScale{atZero, perStep})
        : std::nullopt;
}

} // namespace

void settleGuns(Battle& battle)
{
    Match& match = battle.match;
    std::vector<std::vector<GunReading>> readings(match.units.size());
    for (const InputEvent& inputEvent : match.inputEvents) {
        const auto* fire = inputEvent.as<Fire>();
        const auto pose = fire != nullptr ? match.tracks[fire->unit].poseAt(inputEvent.tick) : std::nullopt;
        if (!pose || !pose->gun)
            continue;
        const Basis hull = basisOf(pose->hull);
        const Vec3& shell = *fire->velocity;
        readings[fire->unit].push_back(
            {*pose->gun, elevationOf({dot(shell, hull.right), dot(shell, hull.forward), dot(shell, hull.up)})});
    }
    for (UnitIndex unit = 0; unit < match.units.size(); ++unit) {
        const std::optional<GunScale> scale = gunScaleOf(readings[unit]);
        for (PoseSample& sample : match.tracks[unit].samples) {
            Pose pose = sample.pose();
            if (!pose.gun)
                continue;
            pose.gun = scale ? std::optional(scale->atZero + scale->perStep * *pose.gun) : std::nullopt;
            sample = PoseSample::of(sample.tick, pose);
        }
    }
}

} // namespace sightline::wot
