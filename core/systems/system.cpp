#include "core/systems/system.h"

namespace sightline {

Examination SightSystem::examine(const Pairing& pair) const
{
    const Outcome outcome = wouldSee(pair);
    return {outcome, pair.distance(), {-rankOf(outcome), pair.distance()}};
}

bool SightSystem::reads(const RuleKey& key) const
{
    return key.system.empty() ? overlap(key.affects, traits().reads) : key.system == traits().name;
}

std::vector<std::size_t> SightSystem::runsOf(
    std::span<const RuleKey> keys, const History& history, const Progress& /*progress*/) const
{
    const MatchContext& context = history.context();
    const Match& match = *context.match;
    std::vector<std::size_t> runs;
    for (const RuleKey& key : keys) {
        const auto isFor = [&](const Unit& unit) { return key.usage.isFor(unit, match.info); };
        const bool forAll = key.usage.role != Usage::Role::Observer && std::ranges::any_of(match.units, isFor);
        std::size_t observers = 0;
        for (UnitIndex unit = 0; unit < context.unitCount() && reads(key); ++unit)
            observers += runsFor(context.declaredStats(unit)) && (forAll || isFor(match.units[unit])) ? 1 : 0;
        runs.push_back(observers * (match.end + 1));
    }
    return runs;
}

void SightSystem::askEveryPair(const TickState& now, const MatchContext& context, TickVerdicts& verdicts) const
{
    const auto viewOf = [&](TeamIndex team, UnitIndex target) {
        Sensed view;
        for (const UnitIndex member : now.teams->members[team]) {
            if (!now.unitStates[member].canCheck() || !runsFor(now.stats(context, member)))
                continue;
            const Outcome outcome = wouldSee(Pairing::of(context, now, member, target));
            if (outcome == Outcome::Passed)
                return Sensed{Visibility::Spotted, member};
            if (outcome == Outcome::Unknown && view.observer == kNoUnit)
                view = {Visibility::Unknown, member};
        }
        return view;
    };
    for (UnitIndex target = 0; target < context.unitCount(); ++target) {
        for (TeamIndex team = 0; team < context.teamCount(); ++team) {
            if (team != now.teams->ofUnit[target])
                verdicts.teams.push_back(
                    {team, target, now.unitStates[target].canBeChecked() ? viewOf(team, target) : Sensed{}});
        }
    }
}

} // namespace sightline
