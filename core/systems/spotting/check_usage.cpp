#include "core/systems/spotting/check_usage.h"

#include "core/systems/spotting/figures.h"
#include "core/systems/spotting/spotting.h"

namespace sightline {
namespace {

/// One check. Its rays are cast only if some rule's usage asks about them.
class CheckOccasions {
public:
    explicit CheckOccasions(const Pairing& pair)
        : m_pair(pair)
    {
    }

    bool has(const Usage& usage)
    {
        const MatchInfo& info = m_pair.context.match->info;
        const bool concerned = (usage.role != Usage::Role::Target && usage.isFor(*m_pair.observer.stats.record, info))
            || (usage.role != Usage::Role::Observer && usage.isFor(*m_pair.target.stats.record, info));
        return concerned && hasOccasion(usage);
    }

private:
    bool hasOccasion(const Usage& usage)
    {
        using enum Usage::Occasion;
        const UnitState& target = m_pair.target.state;
        const Surroundings& around = m_pair.surroundings;
        switch (usage.occasion) {
        case Firing: return target.firedRecently();
        case Moving: return target.speed > 0 || target.movementPenalty > 0;
        case Burning: return target.burning;
        case Designated: return target.designatedBy != kNoUnit;
        case AnyCover:
            return m_pair.target.loadout().portableCover > 0
                || anyCover([](const Cover&, const SightLine&) { return true; });
        case FoliageOfKind:
            return anyCover([&](const Cover& cover, const SightLine&) {
                const Foliage& foliage = around.map.foliage[cover.crossing.index];
                return foliage.kind == usage.foliage && !foliage.camo && cover.use != CoverUse::NearObserver;
            });
        case ThinnedFoliage:
            return anyCover([](const Cover& cover, const SightLine&) { return cover.use == CoverUse::Weakened; });
        case TooMuchFoliage:
            return anyCover([&](const Cover&, const SightLine& line) {
                return std::ssize(line.foliage) > around.rules.foliage.maxObjects;
            });
        default: return true;
        }
    }

    /// Bundles pick out the few rays that may cross foliage, and those are traced only until one will do.
    bool anyCover(const std::function<bool(const Cover&, const SightLine&)>& test)
    {
        if (!m_leafy)
            findLeafyRays();
        const Actor& observer = m_pair.observer;
        const Actor& target = m_pair.target;
        for (std::size_t index = 0; index < m_leafy->size(); ++index) {
            if (index == m_lines.size()) {
                const auto [spotter, point] = (*m_leafy)[index];
                castSightLine(
                    {PlacedBody(observer.stats.body, observer.state.pose).at(observer.stats.body.spotters[spotter]),
                        PlacedBody(target.stats.body, target.state.pose).at(target.stats.body.checkPoints[point])},
                    {observer.position(), target.position(), target.state.firedRecently()}, m_pair.surroundings,
                    Detail::Full, m_lines.emplace_back());
            }
            const SightLine& line = m_lines[index];
            const bool walled = line.blocker && line.blocker->kind != ObstacleKind::FoliageLimit;
            if (!walled && std::ranges::any_of(line.foliage, [&](const Cover& cover) { return test(cover, line); }))
                return true;
        }
        return false;
    }

    void findLeafyRays()
    {
        m_leafy.emplace();
        const Check check = checkOf(m_pair);
        if (!needsRays(check))
            return;
        const World& world = check.surroundings.world;
        const RayQuery query = check.surroundings.query({});
        const auto [firstSpotter, spotters] = spottersOf(check);
        thread_local Meetings meetings;
        for (std::size_t spotter = firstSpotter; spotter < firstSpotter + spotters; ++spotter) {
            for (std::size_t point = 0; point < check.target.stats.body.checkPoints.size(); point += wide::kWidth) {
                const Bundle bundle = bundleBetween(check.observer.stats.body, check.observer.state.pose,
                    check.target.stats.body, check.target.state.pose, {spotter, 1, point});
                RayMask leafy = bundle.all;
                if (!query.needsExactRays()) {
                    world.meetSolids(bundle, query, meetings);
                    world.meetFoliage(bundle, query, meetings);
                    leafy = meetings.unsure;
                    for (const Meetings::Foliage& foliage : meetings.foliage)
                        leafy |= foliage.rays;
                    forEachRay(leafy & bundle.all, [&](std::size_t ray) {
                        if ((meetings.blocked >> ray & 1) == 0)
                            world.follow(bundle, ray, query, meetings.blocked);
                    });
                    leafy &= bundle.all & ~meetings.blocked;
                }
                forEachRay(leafy, [&](std::size_t ray) { m_leafy->emplace_back(spotter, point + ray); });
            }
        }
    }

    const Pairing& m_pair;
    std::optional<std::vector<std::pair<std::size_t, std::size_t>>> m_leafy; ///< Spotters and check points.
    std::vector<SightLine> m_lines; ///< Of the first of those.
};

} // namespace

std::vector<std::size_t> checksThatUse(
    std::span<const RuleKey> keys, const SightSystem& spotting, const History& history, const Progress& progress)
{
    std::vector<std::size_t> runs(keys.size());
    std::vector<std::size_t> read;
    for (std::size_t index = 0; index < keys.size(); ++index) {
        if (spotting.reads(keys[index]))
            read.push_back(index);
    }
    if (read.empty())
        return runs;

    const MatchContext& context = history.context();
    std::any schedule;
    TickVerdicts verdicts;
    history.sweep(0, context.match->end, [&](const TickState& now) {
        report(progress, static_cast<double>(now.tick) / (context.match->end + 1));
        spotting.schedule(schedule, now, context, verdicts);
        for (const DueCheck& due : verdicts.checks) {
            const Pairing pair = Pairing::of(context, now, due.observer, due.target, due.turn);
            const Pairing modified = modificationsOf(pair).most.of(pair);
            CheckOccasions occasions(modified);
            for (const std::size_t index : read)
                runs[index] += occasions.has(keys[index].usage) ? 1 : 0;
        }
    });
    return runs;
}

} // namespace sightline
