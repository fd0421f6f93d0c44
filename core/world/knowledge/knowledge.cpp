#include "core/world/knowledge/knowledge.h"

namespace sightline {

Visibility Knowledge::visibility(TeamIndex team, UnitIndex target) const
{
    const bool met = target < m_units.size() && team < m_units[target].awareness.size();
    return met ? m_units[target].awareness[team].shown : Visibility::Hidden;
}

Outcome Knowledge::latest(UnitIndex observer, UnitIndex target) const
{
    if (observer >= m_units.size())
        return Outcome::Failed;
    Outcome found = Outcome::Failed;
    for (const auto& [unit, outcome] : m_units[observer].latest)
        found = unit == target ? outcome : found;
    return found;
}

void Knowledge::record(const DueCheck& check, Tick tick, const Teams& teams)
{
    const Outcome now = check.verdict.outcome;
    const Outcome before = latest(check.observer, check.target);
    if (now == before && now != Outcome::Smoked && !check.verdict.maybeSmoked)
        return;
    auto& row = m_units[check.observer].latest;
    std::erase(row, std::pair(check.target, before));
    if (now != Outcome::Failed)
        row.emplace_back(check.target, now);
    m_units[check.target].calm = false;
    Awareness& awareness = m_units[check.target].awareness[teams.ofUnit[check.observer]];
    const auto change = [&](Outcome outcome) { return (now == outcome ? 1 : 0) - (before == outcome ? 1 : 0); };
    awareness.passing += change(Outcome::Passed);
    awareness.unknown += change(Outcome::Unknown);
    awareness.maybeCut = awareness.maybeCut || check.verdict.maybeSmoked;
    if (now == Outcome::Unknown || check.verdict.maybeSmoked)
        awareness.doubtedBy = check.observer;
    if (change(Outcome::Passed) < 0 && std::exchange(awareness.lapsed, tick) != tick)
        awareness.lostBy = check.observer;
    if (now == Outcome::Smoked
        && (std::exchange(awareness.smoked, tick) != tick
            || (awareness.lapsed == tick && awareness.lostBy == check.observer)))
        awareness.smokedFor = check.observer;
}

/// A unit that dies or goes absent voids its checks both ways; one that falls asleep, its own.
void Knowledge::voidChecks(const TickState& now)
{
    const Teams& teams = *now.teams;
    for (UnitIndex unit = 0; unit < m_units.size(); ++unit) {
        const UnitState& state = now.unitStates[unit];
        if (std::exchange(m_units[unit].presence, state.presence) == state.presence)
            continue;
        m_units[unit].calm = false;
        if (state.canCheck())
            continue;
        for (UnitIndex other = 0; other < m_units.size(); ++other) {
            if (latest(unit, other) != Outcome::Failed)
                record({unit, other}, now.tick, teams);
            if (!state.canBeChecked() && latest(other, unit) != Outcome::Failed)
                record({other, unit}, now.tick, teams);
        }
    }
}

void Knowledge::findBlindTeams(const TickState& now, const MatchContext& context)
{
    const Teams& teams = *now.teams;
    std::vector<std::optional<UnitIndex>> blind(teams.count());
    for (const auto& [doubt, touch] : context.doubts().onTeams()) {
        for (TeamIndex team = 0; team < teams.count(); ++team) {
            if (touch->unit == kNoUnit || teams.ofUnit[touch->unit] == team)
                blind[team] = kNoUnit;
        }
    }
    for (auto unit = static_cast<UnitIndex>(m_units.size()); unit-- > 0;) {
        if (context.doubts().mayBeAnywhere(now.unitStates[unit].presence))
            blind[teams.ofUnit[unit]] = unit;
    }
    if (std::exchange(m_blind, blind) == blind)
        return;
    for (UnitKnowledge& unit : m_units)
        unit.calm = false;
}

void Knowledge::noteDoubt(Awareness& awareness, bool open, Tick tick, const Timers& timers)
{
    if (open)
        awareness.sureFrom = kNever;
    else if (awareness.smoked == tick)
        awareness.sureFrom = std::min(awareness.sureFrom, tick);
    else if (awareness.sureFrom == kNever)
        awareness.sureFrom = tick + timers.linger + timers.fade;
    awareness.maybeCut
        = awareness.maybeCut && awareness.phase != Visibility::Spotted && awareness.phase != Visibility::Hidden;
}

Visibility Knowledge::phaseOf(const Awareness& awareness, Tick tick, const Timers& timers)
{
    if (awareness.passing > 0)
        return Visibility::Spotted;
    if (awareness.phase == Visibility::Hidden || awareness.smoked == tick)
        return Visibility::Hidden;
    const Tick since = tick - awareness.lapsed;
    if (since < timers.linger)
        return Visibility::Lingering;
    return since < timers.linger + timers.fade ? Visibility::Fading : Visibility::Hidden;
}

UnitIndex Knowledge::observerOf(const VisibilityChange& change, const Teams& teams) const
{
    const auto firstWith = [&](Outcome outcome) {
        const std::vector<UnitIndex>& members = teams.members[change.team];
        const auto found
            = std::ranges::find(members, outcome, [&](UnitIndex member) { return latest(member, change.target); });
        return found == members.end() ? kNoUnit : *found;
    };
    if (change.visibility == Visibility::Spotted)
        return firstWith(Outcome::Passed);
    const Awareness& awareness = m_units[change.target].awareness[change.team];
    if (change.visibility == Visibility::Unknown && !isCheckable(m_units[change.target].presence))
        return kNoUnit;
    if (change.visibility == Visibility::Unknown)
        return awareness.unknown > 0 ? firstWith(Outcome::Unknown) : m_blind[change.team].value_or(awareness.doubtedBy);
    return change.bySmoke ? awareness.smokedFor : awareness.lostBy;
}

void Knowledge::review(
    UnitIndex target, const TickState& now, const MatchContext& context, const Timers& timers, Changes& changes)
{
    const Teams& teams = *now.teams;
    UnitKnowledge& unit = m_units[target];
    bool exposed = false;
    unit.calm = true;
    for (TeamIndex team = 0; team < teams.count(); ++team) {
        if (team == teams.ofUnit[target])
            continue;
        Awareness& awareness = unit.awareness[team];
        awareness.phase = phaseOf(awareness, now.tick, timers);
        const bool bySense = awareness.sensed && !isShown(awareness.phase);
        const Visibility view = bySense ? awareness.sensed->visibility : awareness.phase;
        exposed = exposed || isShown(view);
        const bool anywhere = context.doubts().mayBeAnywhere(unit.presence);
        noteDoubt(awareness, awareness.unknown > 0 || anywhere || (m_blind[team] && isCheckable(unit.presence)),
            now.tick, timers);
        const bool mayLinger = now.tick < awareness.sureFrom;
        unit.calm = unit.calm && awareness.phase <= Visibility::Spotted && (!mayLinger || awareness.sureFrom == kNever);
        const bool unknown
            = unit.presence == Presence::Absent || anywhere || (isUnseen(view) && mayLinger) || awareness.maybeCut;
        const Visibility shown = unknown ? Visibility::Unknown : view;
        if (std::exchange(awareness.shown, shown) == shown)
            continue;
        VisibilityChange change{
            team, target, shown, kNoUnit, shown == Visibility::Hidden && awareness.smoked == now.tick};
        change.observer = bySense && shown == view ? awareness.sensed->observer : observerOf(change, teams);
        changes.visibility.push_back(change);
    }

    if (!exposed) {
        unit.indicatorDue = kNever;
        unit.indicatorLit = false;
        return;
    }
    if (unit.indicatorDue == kNever)
        unit.indicatorDue = now.tick + (now.stats(context, target).instantIndicator ? 0 : timers.indicator);
    unit.calm = unit.calm && unit.indicatorDue <= now.tick;
    if (unit.indicatorDue == now.tick && unit.presence != Presence::Destroyed) {
        unit.indicatorLit = true;
        changes.indicatorsLit.push_back(target);
    }
}

Knowledge::Changes Knowledge::advance(const TickState& now, const TickVerdicts& verdicts,
    std::span<const DueCheck> byMeters, bool lingers, const MatchContext& context)
{
    const Teams& teams = *now.teams;
    if (m_units.size() != now.unitStates.size()) {
        m_blind.resize(teams.count());
        m_units.resize(now.unitStates.size());
        for (UnitKnowledge& unit : m_units) {
            unit.awareness.resize(teams.count());
            unit.calm = false;
        }
    }
    if (now.presenceChanged) {
        voidChecks(now);
        findBlindTeams(now, context);
    }
    for (const DueCheck& check : byMeters)
        record(check, now.tick, teams);
    for (const DueCheck& check : verdicts.checks)
        record(check, now.tick, teams);
    for (const auto& [team, target, sensed] : verdicts.teams) {
        if (std::exchange(m_units[target].awareness[team].sensed, sensed) != sensed)
            m_units[target].calm = false;
    }

    const Rules& rules = *context.rules;
    const Clock& clock = context.clock();
    const Timers timers{lingers ? clock.ticks(rules.spotting.linger) : 0,
        lingers ? clock.ticks(rules.spotting.fade) : 0, clock.ticks(rules.indicator.delay)};
    Changes changes;
    for (UnitIndex target = 0; target < m_units.size(); ++target) {
        if (!m_units[target].calm)
            review(target, now, context, timers, changes);
    }
    return changes;
}

} // namespace sightline
