#include "core/tools/validate/ground_contact.h"

#include "core/tools/validate/misplacement.h"

namespace sightline {
namespace {

/// Suspension, and a heightmap coarser than the game's own ground, stay within this.
constexpr double kFirmFooting = 0.75;

using TickSpan = std::pair<Tick, Tick>;

struct Foothold {
    UnitIndex unit = 0;
    Tick tick = 0;
    Vec3 position;
};

/// Some poses of each unit, spread over its way rather than its time, so that one long wait does not outvote the rest.
std::vector<Foothold> footholdsOf(const Match& match)
{
    const std::size_t mostEach = std::clamp<std::size_t>(4000 / std::max<std::size_t>(1, match.units.size()), 5, 100);
    std::vector<Foothold> footholds;
    for (UnitIndex unit = 0; unit < match.units.size(); ++unit) {
        if (!keepsToTheGround(match.units[unit]))
            continue;
        std::vector<Foothold> own;
        for (const PoseSample& sample : match.tracks[unit].samples) {
            if (!sample.absent() && (own.empty() || distance(own.back().position, positionOf(sample)) > 1))
                own.push_back({unit, sample.tick, positionOf(sample)});
        }
        for (std::size_t index = 0; index < own.size(); index += own.size() / mostEach + 1)
            footholds.push_back(own[index]);
    }
    return footholds;
}

class Ground {
public:
    explicit Ground(const MatchContext& context)
        : m_world(*context.world)
        , m_bounds(context.match->map.bounds())
        , m_hasTunnels(context.rules->spotting.underGround == UnderGround::Ignore)
    {
    }

    /// Over the ground or solid beneath it; negative under the ground. Infinite off the map, and NaN where that is not
    /// known.
    double heightOver(const Vec3& point, Tick tick) const
    {
        const auto ground = m_world.groundAt(point.x, point.y, tick);
        if (ground && !(std::abs(point.z - *ground) > kFirmFooting))
            return point.z - *ground;
        if (ground && m_hasTunnels && point.z < *ground)
            return std::nan("");
        const auto surface = [&](double from, double to) -> std::optional<double> {
            const Segment ray{{point.x, point.y, from}, {point.x, point.y, to}};
            const Trace trace = m_world.trace(
                {.ray = ray, .tick = tick, .channel = Channel::Shell, .ignoreEnclosing = true, .withoutTerrain = true});
            if (trace.doubt && ray.at(trace.doubt->share).z > point.z - 5)
                return std::nan("");
            return trace.blocker ? std::optional(ray.at(trace.blocker->share).z) : std::nullopt;
        };
        const auto beneath = surface(point.z + kFirmFooting, std::min(point.z, m_bounds.low.z) - 1);
        if (beneath && !(ground && *ground > *beneath && *ground < point.z))
            return point.z - *beneath;
        if (ground)
            return point.z - *ground;
        const auto overhead = surface(point.z, std::max(point.z, m_bounds.high.z) + 1);
        return overhead ? point.z - *overhead : kInfinity;
    }

    bool isInOrOnASolid(const Vec3& point, double reach, Tick tick) const
    {
        const Segment upright{point + Vec3{0, 0, reach}, point - Vec3{0, 0, reach}};
        const Trace trace
            = m_world.trace({.ray = upright, .tick = tick, .channel = Channel::Shell, .withoutTerrain = true});
        return trace.blocker || trace.doubt;
    }

    /// The share that stands firm, of those whose ground is known.
    double fit(std::span<const Foothold> footholds, const std::function<Vec3(const Vec3&)>& undo) const
    {
        double firm = 0;
        double known = 0;
        for (const Foothold& foothold : footholds) {
            const double height = heightOver(undo(foothold.position), foothold.tick);
            known += std::isnan(height) ? 0 : 1;
            firm += std::abs(height) <= kFirmFooting ? 1 : 0;
        }
        return firm / std::max({known, static_cast<double>(footholds.size()) / 4, 1.0});
    }

private:
    const World& m_world;
    Bounds m_bounds;
    bool m_hasTunnels;
};

struct Stray {
    Foothold foothold;
    double height = 0;
    bool misfits = false; ///< So far off that its rays are uncertain.
};

/// Its places at even steps through the time for which it has one.
std::vector<Foothold> placesOverTime(const Match& match, UnitIndex unit, Tick most)
{
    const Track& track = match.tracks[unit];
    std::vector<TickSpan> stretches;
    for (const PoseSample& sample : between(track.samples, 0, match.end)) {
        if (!stretches.empty() && stretches.back().second > sample.tick && sample.absent())
            stretches.back().second = sample.tick;
        else if (!sample.absent() && (stretches.empty() || stretches.back().second <= sample.tick))
            stretches.emplace_back(sample.tick, match.end + 1);
    }
    Tick time = 0;
    for (const auto& [from, until] : stretches)
        time += until - from;
    std::vector<Foothold> places;
    const Tick step = time / most + 1;
    Tick offset = step / 2;
    for (const auto& [from, until] : stretches) {
        for (; from + offset < until; offset += step) {
            if (const auto pose = track.poseAt(from + offset))
                places.push_back({unit, from + offset, pose->position});
        }
        offset -= until - from;
    }
    return places;
}

struct Fit {
    std::vector<Stray> misfits;
    std::size_t judged = 0; ///< Units that have been over known ground.

    bool isWrongMap() const { return misfits.size() * 2 > judged; }
};

/// A unit does not fit if for a third of its time over known ground it is further than its own height from every
/// surface.
Fit fitOf(const MatchContext& context, const Ground& ground)
{
    const Match& match = *context.match;
    const auto most = static_cast<Tick>(std::clamp<std::size_t>(9000 / match.units.size(), 12, 300));
    Fit fit;
    for (UnitIndex unit = 0; unit < match.units.size() && !match.map.terrain.empty(); ++unit) {
        if (!keepsToTheGround(match.units[unit]))
            continue;
        const double tallness = std::max(kFirmFooting, context.declaredStats(unit).body.dims.height);
        std::vector<Stray> off;
        std::size_t known = 0;
        for (const Foothold& place : placesOverTime(match, unit, most)) {
            const Vec3& point = place.position;
            const double height = ground.heightOver(point, place.tick);
            const bool floats
                = std::abs(point.z - context.world->waterAt(point.x, point.y, place.tick).value_or(kInfinity))
                <= tallness;
            known += std::isnan(height) ? 0 : 1;
            if (std::abs(height) > tallness && !floats && !ground.isInOrOnASolid(point, tallness, place.tick))
                off.push_back({place, height, true});
        }
        std::ranges::stable_sort(off, {}, &Stray::height);
        fit.judged += known > 0 ? 1 : 0;
        if (!off.empty() && off.size() * 3 >= known)
            fit.misfits.push_back(off[off.size() / 2]);
    }
    return fit;
}

/// For each unit that is mostly not on the ground, its middling pose.
std::vector<Stray> straysAmong(const std::vector<Foothold>& footholds, const Ground& ground, bool hasTerrain)
{
    std::vector<Stray> strays;
    for (auto next = footholds.begin(); next != footholds.end();) {
        std::vector<Stray> off;
        std::size_t known = 0;
        for (const UnitIndex unit = next->unit; next != footholds.end() && next->unit == unit; ++next) {
            const double height = ground.heightOver(next->position, next->tick);
            // A map of walls alone has no floor to be off.
            const bool unknown = std::isnan(height) || (std::isinf(height) && !hasTerrain);
            known += unknown ? 0 : 1;
            if (!unknown && std::abs(height) > kFirmFooting)
                off.push_back({*next, height});
        }
        std::ranges::stable_sort(off, {}, &Stray::height);
        if (off.size() * 3 > known)
            strays.push_back(off[off.size() / 2]);
    }
    return strays;
}

void reportStrays(const Match& match, const std::vector<Stray>& strays, bool wrongMap, Doubts& doubts)
{
    const auto kindOf = [](const Stray& stray) {
        return std::string_view(std::isinf(stray.height) ? "off-map"
                : stray.height < 0                       ? "under-ground"
                                                         : "above-ground");
    };
    for (const std::string_view kind : {"under-ground", "above-ground", "off-map"}) {
        const auto first = std::ranges::find(strays, kind, kindOf);
        if (first == strays.end())
            continue;
        const std::string where = kind == "off-map"
            ? "outside the map"
            : fmt::format("{:.1f} m {} the ground", std::abs(first->height), first->height < 0 ? "under" : "above");
        const char* cure = kind == "off-map"         ? "check the map's origin (--origin) and its cell size"
            : first->height > 0 && first->height < 4 ? "write as \"pos\" the ground under the hull, not its centre"
            : first->height > 0 ? "check the map's heights, export what it stands on, or give it the class \"aircraft\""
                                : "check the map's heights (--heights) and its origin; for tunnels, set "
                                  "spotting.under_ground to \"ignore\"";
        Doubt doubt{std::string(kind),
            fmt::format("unit \"{}\" is {} at {}{}", match.units[first->foothold.unit].label(), where,
                match.clock().format(first->foothold.tick), andOthers(std::ranges::count(strays, kind, kindOf))),
            cure};
        for (const Stray& stray : strays) {
            if (stray.misfits && kindOf(stray) == kind)
                doubt.touches.push_back({Doubted::Map, stray.foothold.unit});
        }
        if (!doubt.touches.empty() && std::exchange(wrongMap, false))
            doubt = {doubt.kind, "most units do not fit the map: " + doubt.cause,
                "give the map that the match was played on, or " + doubt.cure, {{Doubted::Map}}, Severity::Error};
        doubts.push_back(seenAt(doubt, first->foothold.unit, first->foothold.tick));
    }
}

} // namespace

void checkGroundContact(const MatchContext& context, Doubts& doubts)
{
    const Match& match = *context.match;
    const std::vector<Foothold> footholds = footholdsOf(match);
    if (footholds.empty() || match.map.bounds().empty())
        return;
    const Ground ground(context);
    const double asRecorded = ground.fit(footholds, [](const Vec3& point) { return point; });
    const auto fit = [&](const Misplacement& misplacement) {
        // Poses that are shrunk to one spot fit whenever that spot is at the height of the ground.
        constexpr double kSmallestField = 20;
        Bounds field;
        for (const Foothold& foothold : footholds)
            field.add(misplacement.undo(foothold.position));
        return length(field.size()) < kSmallestField ? 0 : ground.fit(footholds, misplacement.undo);
    };
    const Fit overTime = fitOf(context, ground);
    std::vector<Stray> strays = overTime.misfits;
    for (const Stray& stray : straysAmong(footholds, ground, !match.map.terrain.empty())) {
        const auto isOfTheUnit = [&](const Stray& misfit) { return misfit.foothold.unit == stray.foothold.unit; };
        if (std::ranges::none_of(overTime.misfits, isOfTheUnit))
            strays.push_back(stray);
    }
    // A steady error in height needs no other explanation.
    const auto [lowest, highest] = std::ranges::minmax_element(strays, {}, &Stray::height);
    const bool steady = !strays.empty() && highest->height - lowest->height < kFirmFooting
        && ground.fit(
               footholds, [height = lowest->height](const Vec3& point) { return point - Vec3{0, 0, height}; })
            > 0.9;
    constexpr std::size_t kFewestToTell = 6; // Fewer places fit some turn of the map by chance.
    const bool mayBeMisplaced = asRecorded < 0.7 && footholds.size() >= kFewestToTell
        && (overTime.judged == 0 || !overTime.misfits.empty() || footholds.size() > 20) && !steady
        && (!match.map.terrain.empty() || footholds.size() > 20 || asRecorded < 0.4);
    if (const auto best
        = mayBeMisplaced ? bestMisplacement(match.map, fit, std::max(0.85, asRecorded + 0.25)) : std::nullopt)
        doubts.push_back(seenAt({best->first.kind,
                                    fmt::format("{:.0f} % of poses are on the ground, and {:.0f} % would be if {}",
                                        asRecorded * 100, best->second * 100, best->first.cause),
                                    best->first.cure, {best->first.touch()}, Severity::Error},
            footholds.front().unit, footholds.front().tick));
    else
        reportStrays(match, strays, overTime.isWrongMap(), doubts);
}

} // namespace sightline
