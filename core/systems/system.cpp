#include "core/systems/system.h"

#include "core/systems/readings.h"

namespace sightline {

Examination SightSystem::examine(const Pairing& pair) const
{
    const Outcome outcome = wouldSee(pair);
    return {outcome, pair.distance(), {-rankOf(outcome), pair.distance()}};
}

Outcome SightSystem::look(const Pairing& pair) const
{
    if (!isModified(pair))
        return wouldSee(pair);
    const auto under = [&](const Modification& one) { return one.hides ? Outcome::Failed : wouldSee(one.of(pair)); };
    const Modifications modifications = modificationsOf(pair);
    return modifications.isKnown() ? under(modifications.most)
                                   : commonTo(under(modifications.least), under(modifications.most));
}

Examination SightSystem::examineLook(const Pairing& pair) const
{
    if (!isModified(pair))
        return examine(pair);
    Examination examination = examine(modificationsOf(pair).sure.of(pair));
    if (const Outcome outcome = look(pair); std::exchange(examination.outcome, outcome) != outcome)
        examination.shortfall.first
            = static_cast<int>(outcome == Outcome::Unknown ? Reason::Unknown : Reason::Undetected);
    return examination;
}

void SightSystem::explainLook(const Pairing& pair, const History& history, Explanation& explanation) const
{
    if (!isModified(pair) || !explanation.examination)
        return explain(pair, history, explanation);
    explain(modificationsOf(pair).sure.of(pair), history, explanation);
    if (explanation.systems.empty())
        explainModifiers(*this, pair, explanation);
}

bool SightSystem::lookDependsOnAngles(const Pairing& pair) const
{
    if (!isModified(pair))
        return dependsOnAngles(pair);
    return (pair.surroundings.rules.program().modifiersUse & kUsesAngles) != 0
        || dependsOnAngles(modificationsOf(pair).most.of(pair));
}

Verdict SightSystem::underDoubt(const Pairing& pair, Verdict recorded) const
{
    if (recorded.outcome == Outcome::Unknown || (!pair.context.doubts().touchPairs() && !lookDependsOnAngles(pair)))
        return recorded;
    Readings readings(pair);
    if (recorded.isBlocked() && !isModified(pair))
        readings.keepGeometry();
    const auto isAlike = [&](const Pairing& reading) { return rankOf(look(reading)) == rankOf(recorded.outcome); };
    const auto agrees = [&](const Pairing& reading) {
        const Outcome outcome = look(reading);
        recorded.maybeSmoked
            = recorded.maybeSmoked || (outcome == Outcome::Smoked) != (recorded.outcome == Outcome::Smoked);
        return rankOf(outcome) == rankOf(recorded.outcome);
    };
    const auto agreesAtAnyAngle = [&](const Pairing& reading) {
        // A pass that holds at a few angles with the target sunk is not a close one. A failure has no such test:
        // one ray through one slit reverses it.
        constexpr double kSunk = -0.4;
        return !readings.hasAngles() || !lookDependsOnAngles(reading)
            || (recorded.outcome == Outcome::Passed && pair.surroundings.smoke.empty()
                && readings.forEachAngle(reading, Sweep::Coarse, isAlike, kSunk))
            || readings.forEachAngle(reading, Sweep::Fine, agrees);
    };
    if (!readings.forEach([&](const Pairing& reading) {
            return (&reading == &pair || agrees(reading)) && agreesAtAnyAngle(reading);
        }))
        recorded.outcome = Outcome::Unknown;
    else if (recorded.maybeSmoked)
        recorded.outcome = Outcome::Failed;
    return recorded;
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

Visibility SightSystem::firmVisibility(
    const Pairing& pair, const std::function<Visibility(const Pairing&)>& visibilityOf)
{
    std::optional<Visibility> first;
    const auto agrees = [&](const Pairing& reading) {
        const Modifications modifications = modificationsOf(reading);
        const auto under
            = [&](const Modification& one) { return one.hides ? Visibility::Hidden : visibilityOf(one.of(reading)); };
        const Visibility most = under(modifications.most);
        first = first.value_or(most);
        return first == most && (modifications.isKnown() || under(modifications.least) == most);
    };
    return (pair.context.doubts().touchPairs() ? Readings(pair).forEach(agrees) : agrees(pair)) ? *first
                                                                                                : Visibility::Unknown;
}

void SightSystem::askEveryPair(const TickState& now, const MatchContext& context, TickVerdicts& verdicts) const
{
    const auto viewOf = [&](TeamIndex team, UnitIndex target) {
        return bestViewOf(now.teams->members[team], [&](UnitIndex member) {
            const bool looks = now.unitStates[member].canCheck() && runsFor(now.stats(context, member));
            return looks ? visibilityFor(judge(Pairing::of(context, now, member, target))) : Visibility::Hidden;
        });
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
