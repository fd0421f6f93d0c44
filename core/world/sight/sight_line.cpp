#include "core/world/sight/sight_line.h"

namespace sightline {

Cover coverFrom(const FoliageCrossing& crossing, const Sighting& sighting, const Surroundings& surroundings)
{
    const Foliage& foliage = surroundings.map.foliage[crossing.index];
    const FoliageRules& rules = surroundings.rules.foliage;
    const Vec3 center = surroundings.world.movingFoliage().empty()
        ? foliage.box.center
        : surroundings.world.boxOf(foliage, crossing.index, surroundings.tick).center;
    const auto isNear
        = [&](const Vec3& position) { return atMost(groundDistance(center, position), rules.nearRadius); };
    const double value = foliage.camo.value_or(rules.value[foliage.kind]);
    if (sighting.observer && isNear(*sighting.observer))
        return {crossing, CoverUse::NearObserver, value}; // A crew looks through the bush that it hides in.
    if (sighting.targetFired && isNear(sighting.target))
        return {crossing, CoverUse::Weakened, value * (1 - rules.firingLoss)};
    return {crossing, CoverUse::Full, value};
}

namespace {

void applyObjectLimit(SightLine& line, const FoliageRules& rules)
{
    if (rules.pastLimit == PastLimit::Unlimited || std::ssize(line.foliage) <= rules.maxObjects)
        return;
    const auto surplus = std::span(line.foliage).subspan(rules.maxObjects);
    if (rules.pastLimit == PastLimit::Block) {
        const FoliageCrossing& first = surplus.front().crossing;
        keepNearer(line.blocker, {ObstacleKind::FoliageLimit, first.index, first.span.enter});
        return;
    }
    for (Cover& cover : surplus)
        cover.use = CoverUse::PastLimit;
}

void keepOnlyStrongestWeakened(SightLine& line)
{
    Cover* strongest = nullptr;
    for (Cover& cover : line.foliage) {
        if (cover.use != CoverUse::Weakened)
            continue;
        if (strongest == nullptr || below(strongest->value, cover.value))
            strongest = &cover;
        cover.use = CoverUse::Outshone;
    }
    if (strongest != nullptr)
        strongest->use = CoverUse::Weakened;
}

} // namespace

void castSightLine(
    const Segment& ray, const Sighting& sighting, const Surroundings& surroundings, Detail detail, SightLine& line)
{
    thread_local Trace trace;
    RayQuery query = surroundings.query(ray);
    query.stopAtAnyBlocker = detail == Detail::Verdict;
    surroundings.world.trace(query, trace);
    line.ray = ray;
    if (!trace.blocker || detail == Detail::Full)
        return judgeSightLine(trace, sighting, surroundings, line);
    line.blocker = trace.blocker;
    line.doubt = line.smoke = std::nullopt;
    line.foliage.clear();
    line.foliageSum = 0;
}

void judgeSightLine(const Trace& trace, const Sighting& sighting, const Surroundings& surroundings, SightLine& line)
{
    judgeFoliage(trace, sighting, surroundings, line);
    surroundings.smoke.forEachOn(line.ray, [&](std::uint32_t index, const Span& span) {
        keepNearer(line.smoke, {ObstacleKind::Smoke, index, span.enter});
    });
}

void judgeFoliage(const Trace& trace, const Sighting& sighting, const Surroundings& surroundings, SightLine& line)
{
    const FoliageRules& rules = surroundings.rules.foliage;
    line.blocker = trace.blocker;
    line.doubt = trace.doubt;
    line.smoke.reset();
    line.foliage.clear();
    line.foliageSum = 0;

    for (const FoliageCrossing& crossing : trace.foliage)
        line.foliage.push_back(coverFrom(crossing, sighting, surroundings));
    applyObjectLimit(line, rules);
    if (rules.whenFiring == WhenFiring::Strongest)
        keepOnlyStrongestWeakened(line);
    for (const Cover& cover : line.foliage)
        line.foliageSum += cover.counted() ? cover.value : 0;
}

void addObjectsOn(const SightLine& line, const Map& map, std::vector<std::string>& ids)
{
    const auto add = [&](const std::string& id) {
        if (std::ranges::find(ids, id) == ids.end())
            ids.push_back(id);
    };
    if (line.blocker && line.blocker->kind == ObstacleKind::Solid)
        add(map.solids[line.blocker->index].id);
    if (line.blocker && line.blocker->kind == ObstacleKind::Tree)
        add(map.foliage[line.blocker->index].id);
    for (const Cover& cover : line.foliage) {
        if (!line.blocker || line.blocker->kind == ObstacleKind::FoliageLimit)
            add(map.foliage[cover.crossing.index].id);
    }
}

std::vector<CoverSector> coverIndicator(const Actor& unit, const Surroundings& surroundings)
{
    const Rules& rules = surroundings.rules;
    const Vec3 middle = middleOf(unit.stats.body, unit.state.pose);
    const Sighting sighting{std::nullopt, unit.position(), unit.state.firedRecently()};
    std::vector<CoverSector> sectors;
    SightLine line;
    for (int index = 0; index < rules.indicator.coverDirections; ++index) {
        const double bearing = 360.0 * index / rules.indicator.coverDirections;
        castSightLine({middle, middle + directionOf(bearing) * rules.indicator.coverRadius}, sighting, surroundings,
            Detail::Full, line);
        if (surroundings.world.trace(surroundings.query(line.ray)).blocker)
            sectors.push_back({bearing, 1, Clearance::Blocked});
        else
            sectors.push_back({bearing, std::min(line.foliageSum, rules.foliage.cap),
                line.doubt ? Clearance::Uncertain : Clearance::Open});
    }
    return sectors;
}

} // namespace sightline
