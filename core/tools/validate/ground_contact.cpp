#include "core/tools/validate/ground_contact.h"

#include "core/tools/validate/misplacement.h"

namespace sightline {
namespace {

/// Suspension, and a heightmap coarser than the game's own ground, stay within this.
constexpr double kFirmFooting = 0.75;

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
        std::vector<Foothold> own;
        for (const PoseSample& sample : match.tracks[unit].samples) {
            if (!sample.absent() && keepsToTheGround(match.units[unit])
                && (own.empty() || distance(own.back().position, sample.pose().position) > 1))
                own.push_back({unit, sample.tick, sample.pose().position});
        }
        for (std::size_t index = 0; index < own.size(); index += own.size() / mostEach + 1)
            footholds.push_back(own[index]);
    }
    return footholds;
}

class Ground {
public:
    Ground(const Match& match, const World& world)
        : m_world(world)
        , m_bounds(match.map.bounds())
    {
    }

    /// Over the ground or solid beneath it; negative under the ground. Infinite off the map, and NaN where that is not
    /// known.
    double heightOver(const Vec3& point, Tick tick) const
    {
        const auto ground = m_world.groundAt(point.x, point.y, tick);
        if (ground && !(std::abs(point.z - *ground) > kFirmFooting))
            return point.z - *ground;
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
};

struct Stray {
    Foothold foothold;
    double height = 0;
};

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

void reportStrays(const Match& match, const std::vector<Stray>& strays, Problems& problems)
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
            : first->height > 0 && first->height < 4 ? "\"pos\" is the ground under the hull, not its centre"
            : first->height > 0 ? "check the map's heights, export what it stands on, or give it the class \"aircraft\""
                                : "check the map's heights (--heights) and its origin";
        problems.push_back({Severity::Warning, std::string(kind),
            fmt::format("unit \"{}\" is {} at {}{}; {}", match.units[first->foothold.unit].label(), where,
                match.clock().format(first->foothold.tick), andOthers(std::ranges::count(strays, kind, kindOf)), cure),
            first->foothold.unit, first->foothold.tick});
    }
}

} // namespace

void checkGroundContact(const Match& match, const World& world, Problems& problems)
{
    const std::vector<Foothold> footholds = footholdsOf(match);
    if (footholds.empty() || match.map.bounds().empty())
        return;
    const Ground ground(match, world);
    const double asRecorded = ground.fit(footholds, [](const Vec3& point) { return point; });
    const auto fit = [&](const Misplacement& misplacement) {
        // Poses that are shrunk to one spot fit whenever that spot is at the height of the ground.
        constexpr double kSmallestField = 20;
        Bounds field;
        for (const Foothold& foothold : footholds)
            field.add(misplacement.undo(foothold.position));
        return length(field.size()) < kSmallestField ? 0 : ground.fit(footholds, misplacement.undo);
    };
    const std::vector<Stray> strays = straysAmong(footholds, ground, !match.map.terrain.empty());
    // A steady error in height needs no other explanation.
    const auto [lowest, highest] = std::ranges::minmax_element(strays, {}, &Stray::height);
    const bool steady = !strays.empty() && highest->height - lowest->height < kFirmFooting
        && ground.fit(
               footholds, [height = lowest->height](const Vec3& point) { return point - Vec3{0, 0, height}; })
            > 0.9;
    const bool mayBeMisplaced = asRecorded < 0.7 && !steady && (!match.map.terrain.empty() || footholds.size() > 20);
    if (const auto best
        = mayBeMisplaced ? bestMisplacement(match.map, fit, std::max(0.85, asRecorded + 0.25)) : std::nullopt)
        problems.push_back({Severity::Error, best->first.kind,
            fmt::format("{:.0f} % of poses are on the ground, and {:.0f} % would be if {}", asRecorded * 100,
                best->second * 100, best->first.cause),
            footholds.front().unit, footholds.front().tick});
    else
        reportStrays(match, strays, problems);
}

} // namespace sightline
