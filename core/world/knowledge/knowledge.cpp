#include "core/world/knowledge/knowledge.h"

namespace sightline {

Visibility Knowledge::visibility(TeamIndex team, UnitIndex target) const
{
    const bool met = target < m_units.size() && team < m_units[target].awareness.size();
    return met ? m_units[target].awareness[team].shown : Visibility::Hidden;
}

Outcome Knowledge::bestOf(UnitIndex observer, UnitIndex target, bool ofContacts) const
{
    Outcome best = Outcome::Failed;
    for (std::size_t index = 0; observer < m_units.size() && index < m_units[observer].latest.size(); ++index) {
        const Standing& standing = m_units[observer].latest[index];
        if (standing.target == target && m_holds[standing.hold].contact == ofContacts)
            best = betterOf(best, standing.outcome);
    }
    return best;
}

void Knowledge::record(UnitIndex observer, const Standing& check, bool maybeSmoked, Tick tick)
{
    std::vector<Standing>& row = m_units[observer].latest;
    const Outcome now = check.outcome;
    Outcome before = Outcome::Failed;
    for (const Standing& standing : row)
        before = standing.target == check.target && standing.hold == check.hold ? standing.outcome : before;
    if (now == before && now != Outcome::Smoked && !maybeSmoked)
        return;
    std::erase(row, Standing{check.target, check.hold, before});
    if (now != Outcome::Failed)
        row.push_back(check);

    m_units[check.target].calm = false;
    const Hold& hold = m_holds[check.hold];
    Awareness& awareness = m_units[check.target].awareness[m_units[observer].team];
    const auto change = [&](Outcome outcome) { return (now == outcome ? 1 : 0) - (before == outcome ? 1 : 0); };
    (hold.contact ? awareness.contacts : awareness.passing) += change(Outcome::Passed);
    (hold.contact ? awareness.unknownContacts : awareness.unknown) += change(Outcome::Unknown);
    if (now == Outcome::Unknown || maybeSmoked)
        awareness.doubtedBy = observer;
    if (hold.contact) {
        awareness.lostBy = change(Outcome::Passed) < 0 && !isShown(awareness.phase) ? observer : awareness.lostBy;
        return;
    }
    awareness.maybeCut = awareness.maybeCut || maybeSmoked;
    if (change(Outcome::Passed) < 0) {
        Afterglow& glow = awareness.afterglow[hold.cutBySmoke ? 1 : 0];
        glow = {std::max(glow.lingers, tick + hold.linger), std::max(glow.fades, tick + hold.linger + hold.fade)};
        awareness.lostBy = std::exchange(awareness.lapsed, tick) != tick ? observer : awareness.lostBy;
    }
    if (now == Outcome::Smoked
        && (std::exchange(awareness.smoked, tick) != tick
            || (awareness.lapsed == tick && awareness.lostBy == observer)))
        awareness.smokedFor = observer;
}

/// A unit that dies, goes absent or lives again voids its checks both ways; one that falls asleep, its own; and one
/// that changes sides, its own and those of its new allies.
void Knowledge::voidChecks(const TickState& now)
{
    const auto drop = [&](UnitIndex observer, UnitIndex target) {
        for (const Standing& standing : std::vector(m_units[observer].latest)) {
            if (target == kNoUnit || standing.target == target)
                record(observer, {standing.target, standing.hold}, false, now.tick);
        }
    };
    const auto forget
        = [](Awareness& awareness) { awareness = {.sensed = awareness.sensed, .shown = awareness.shown}; };
    for (UnitIndex unit = 0; unit < m_units.size(); ++unit) {
        const UnitState& state = now.unitStates[unit];
        UnitKnowledge& own = m_units[unit];
        const TeamIndex team = now.teams->ofUnit[unit];
        const bool spawned = std::ranges::count(now.spawned, unit) > 0;
        if (std::exchange(own.presence, state.presence) == state.presence && own.team == team && !spawned)
            continue;
        own.calm = false;
        if (!state.canCheck() || own.team != team || spawned)
            drop(unit, kNoUnit);
        for (UnitIndex other = 0; other < m_units.size(); ++other) {
            if (!m_units[other].latest.empty() && (!state.canBeChecked() || spawned || now.teams->allied(other, unit)))
                drop(other, unit);
        }
        if (spawned) {
            std::ranges::for_each(own.awareness, forget);
            own.indicatorDue = kNever;
            own.indicatorLit = false;
        }
    }
    // Only now, since the checks that were dropped counted for the old teams.
    for (UnitIndex unit = 0; unit < m_units.size(); ++unit) {
        if (const TeamIndex team = now.teams->ofUnit[unit]; std::exchange(m_units[unit].team, team) != team) {
            forget(m_units[unit].awareness[team]);
            m_units[unit].awareness[team].sensed.reset();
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
    if (std::exchange(m_blind, blind) == blind && m_shares == teams.shares)
        return;
    m_shares = teams.shares;
    for (UnitKnowledge& unit : m_units)
        unit.calm = false;
}

void Knowledge::noteDoubt(Awareness& awareness, bool open, Tick tick) const
{
    if (open)
        awareness.sureFrom = kNever;
    else if (awareness.smoked == tick && m_smokeCutsAll)
        awareness.sureFrom = std::min(awareness.sureFrom, tick);
    else if (awareness.sureFrom == kNever)
        awareness.sureFrom = tick + m_longestAfterglow;
    awareness.maybeCut
        = awareness.maybeCut && awareness.phase != Visibility::Spotted && awareness.phase != Visibility::Hidden;
}

Visibility Knowledge::phaseOf(Awareness& awareness, Tick tick)
{
    auto& [lasting, cuttable] = awareness.afterglow;
    if (awareness.smoked == tick)
        cuttable = {};
    if (awareness.passing > 0)
        return Visibility::Spotted;
    if (tick < std::max(lasting.lingers, cuttable.lingers))
        return Visibility::Lingering;
    return tick < std::max(lasting.fades, cuttable.fades) ? Visibility::Fading : Visibility::Hidden;
}

/// The more, the more the team knows.
static int weightOf(Visibility visibility)
{
    constexpr std::array kWeights{0, 5, 4, 3, 2, 1};
    return kWeights[static_cast<std::size_t>(visibility)];
}

Visibility Knowledge::viewOf(const Awareness& awareness)
{
    const Visibility view
        = std::ranges::max(awareness.phase, awareness.sensed.value_or(Sensed{}).visibility, {}, weightOf);
    if (view != Visibility::Hidden)
        return view;
    return awareness.contacts > 0 ? Visibility::Contact : awareness.unknownContacts > 0 ? Visibility::Unknown : view;
}

UnitIndex Knowledge::observerOf(const VisibilityChange& change, const Teams& teams) const
{
    const auto firstWith = [&](Outcome outcome, bool ofContacts = false) {
        const std::vector<UnitIndex>& members = teams.members[change.team];
        const auto found = std::ranges::find(
            members, outcome, [&](UnitIndex member) { return bestOf(member, change.target, ofContacts); });
        return found == members.end() ? kNoUnit : *found;
    };
    const Awareness& awareness = m_units[change.target].awareness[change.team];
    if (awareness.sensed && awareness.sensed->visibility == change.visibility && awareness.passing == 0)
        return awareness.sensed->observer;
    if (change.visibility == Visibility::Spotted || change.visibility == Visibility::Contact)
        return firstWith(Outcome::Passed, change.visibility == Visibility::Contact);
    if (change.visibility == Visibility::Unknown && !isCheckable(m_units[change.target].presence))
        return kNoUnit;
    if (change.visibility == Visibility::Unknown)
        return awareness.unknown > 0 ? firstWith(Outcome::Unknown) : m_blind[change.team].value_or(awareness.doubtedBy);
    return change.bySmoke ? awareness.smokedFor : awareness.lostBy;
}

/// A team is shown the best of its own view and those that are shared with it.
void Knowledge::show(UnitIndex target, TeamIndex team, const TickState& now, Changes& changes)
{
    UnitKnowledge& unit = m_units[target];
    TeamIndex source = team;
    if (!m_shares.empty() && team != unit.team)
        source = std::ranges::max(
            now.teams->sourcesOf(team), {}, [&](TeamIndex other) { return weightOf(unit.awareness[other].own); });
    const Awareness& from = unit.awareness[source];
    if (std::exchange(unit.awareness[team].shown, from.own) == from.own)
        return;
    VisibilityChange change{
        source, target, from.own, kNoUnit, from.own == Visibility::Hidden && from.smoked == now.tick};
    change.observer = observerOf(change, *now.teams);
    change.team = team;
    changes.visibility.push_back(change);
}

void Knowledge::review(UnitIndex target, const TickState& now, const MatchContext& context, Changes& changes)
{
    UnitKnowledge& unit = m_units[target];
    const bool anywhere = context.doubts().mayBeAnywhere(unit.presence);
    bool exposed = false;
    unit.calm = true;
    for (TeamIndex team = 0; team < unit.awareness.size(); ++team) {
        if (team == unit.team)
            continue;
        Awareness& awareness = unit.awareness[team];
        awareness.phase = phaseOf(awareness, now.tick);
        const Visibility view = viewOf(awareness);
        exposed = exposed || isShown(view);
        noteDoubt(
            awareness, awareness.unknown > 0 || anywhere || (m_blind[team] && isCheckable(unit.presence)), now.tick);
        const bool mayLinger = now.tick < awareness.sureFrom;
        unit.calm = unit.calm && awareness.phase <= Visibility::Spotted && (!mayLinger || awareness.sureFrom == kNever);
        const bool unknown = unit.presence == Presence::Absent || anywhere || (isUnseen(view) && mayLinger)
            || (awareness.maybeCut && now.tick >= awareness.afterglow[0].fades);
        awareness.own = unknown ? Visibility::Unknown : view;
    }
    for (TeamIndex team = 0; team < unit.awareness.size(); ++team)
        show(target, team, now, changes);

    if (!exposed) {
        unit.indicatorDue = kNever;
        unit.indicatorLit = false;
        return;
    }
    if (unit.indicatorDue == kNever)
        unit.indicatorDue = now.tick
            + (now.stats(context, target).instantIndicator ? 0 : context.clock().ticks(context.rules->indicator.delay));
    unit.calm = unit.calm && unit.indicatorDue <= now.tick;
    if (unit.indicatorDue == now.tick && unit.presence != Presence::Destroyed) {
        unit.indicatorLit = true;
        changes.indicatorsLit.push_back(target);
    }
}

void Knowledge::prepare(const TickState& now, bool lingers, const MatchContext& context)
{
    m_blind.resize(now.teams->count());
    m_units.resize(now.unitStates.size());
    for (UnitIndex index = 0; index < m_units.size(); ++index) {
        UnitKnowledge& unit = m_units[index];
        unit.awareness.resize(now.teams->count());
        unit.team = unit.team == kNoTeam ? now.teams->ofUnit[index] : unit.team;
        unit.calm = false;
    }
    const SpottingRules& rules = context.rules->spotting;
    const Clock& clock = context.clock();
    m_holds = {lingers ? Hold{clock.ticks(rules.linger), clock.ticks(rules.fade)} : Hold{}};
    m_longestAfterglow = m_holds[0].linger + m_holds[0].fade;
    for (const CompiledSense& sense : context.program().senses) {
        const Hold& hold = m_holds.emplace_back(Hold{clock.ticks(sense.linger.value_or(rules.linger)),
            clock.ticks(rules.fade), sense.smokeBlocks(), !sense.spots()});
        m_longestAfterglow = std::max(m_longestAfterglow, hold.contact ? 0 : hold.linger + hold.fade);
        m_smokeCutsAll = m_smokeCutsAll && (hold.contact || hold.cutBySmoke);
    }
}

Knowledge::Changes Knowledge::advance(const TickState& now, const TickVerdicts& verdicts,
    std::span<const DueCheck> byMeters, bool lingers, const MatchContext& context)
{
    if (m_units.size() != now.unitStates.size())
        prepare(now, lingers, context);
    for (const DueCheck& check : verdicts.overdue)
        record(check.observer, {check.target, 0, check.verdict.outcome}, false, now.tick);
    if (now.presenceChanged) {
        voidChecks(now);
        findBlindTeams(now, context);
    }
    for (const auto checks : {byMeters, std::span(verdicts.checks)}) {
        for (const DueCheck& check : checks)
            record(check.observer, {check.target, 0, check.verdict.outcome}, check.verdict.maybeSmoked, now.tick);
    }
    for (const SenseCheck& check : verdicts.senses) {
        if (check.news)
            record(check.observer, {check.target, static_cast<std::uint8_t>(check.sense + 1), check.outcome},
                check.maybeSmoked, now.tick);
    }
    for (const auto& [team, target, sensed] : verdicts.teams) {
        if (std::exchange(m_units[target].awareness[team].sensed, sensed) != sensed)
            m_units[target].calm = false;
    }

    Changes changes;
    for (UnitIndex target = 0; target < m_units.size(); ++target) {
        if (!m_units[target].calm)
            review(target, now, context, changes);
    }
    return changes;
}

} // namespace sightline
