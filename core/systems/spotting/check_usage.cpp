#include "core/systems/spotting/check_usage.h"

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

    bool anyCover(const std::function<bool(const Cover&, const SightLine&)>& test)
    {
        if (!m_rays)
            m_rays = needsRays(checkOf(m_pair)) ? examine(checkOf(m_pair)).rays : std::vector<CheckedRay>{};
        return std::ranges::any_of(*m_rays, [&](const CheckedRay& ray) {
            const bool walled = ray.line.blocker && ray.line.blocker->kind != ObstacleKind::FoliageLimit;
            return !walled
                && std::ranges::any_of(ray.line.foliage, [&](const Cover& cover) { return test(cover, ray.line); });
        });
    }

    const Pairing& m_pair;
    std::optional<std::vector<CheckedRay>> m_rays;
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
