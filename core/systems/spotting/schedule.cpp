#include "core/systems/spotting/schedule.h"

#include "core/foundation/limits.h"
#include "core/world/sight/check_interval.h"

namespace sightline {

namespace {

/// Neighbours are sought this much further out, so that the search holds until a unit has moved half of it.
constexpr double kSkin = 100;

double distanceBetween(UnitIndex one, UnitIndex other, const TickState& moment)
{
    return distance(moment.unitStates[one].pose.position, moment.unitStates[other].pose.position);
}

auto findTarget(auto& pairs, UnitIndex target)
{
    return std::ranges::lower_bound(pairs, target, {}, [](const auto& pair) { return pair.target; });
}

} // namespace

double listingReach(const Match& match, const Rules& rules)
{
    constexpr std::size_t kCrowd = 128;
    if (match.units.size() <= kCrowd || match.info.allChecks || rules.spotting.spotters == SpotterUse::Alternate)
        return kInfinity;
    return std::max(furthestSpot(match.info.mode, rules), rules.spotting.intervals.back().distance) + 1;
}

/// A unit that has changed sides checks its new enemies at once, and they it. Says if any has.
bool Schedule::dropNewAllies(const TickState& moment)
{
    bool any = false;
    for (UnitIndex unit = 0; unit < m_rows.size(); ++unit) {
        Row& own = m_rows[unit];
        if (const TeamIndex before = std::exchange(own.team, moment.teams->ofUnit[unit]);
            before == own.team || before == kNoTeam)
            continue;
        any = true;
        own.pairs.clear();
        own.looksSince = own.checkableSince = moment.tick;
        for (const UnitIndex ally : moment.teams->members[own.team])
            std::erase_if(m_rows[ally].pairs, [&](const Pair& pair) { return pair.target == unit; });
    }
    return any;
}

/// A pair is checked on the first tick on which it can be, also after an absence or a sleep. Says if any unit came.
bool Schedule::restartReturned(const TickState& moment)
{
    bool any = dropNewAllies(moment);
    for (const UnitIndex unit : moment.spawned)
        m_rows[unit].presence = Presence::Destroyed;
    for (UnitIndex unit = 0; unit < m_rows.size(); ++unit) {
        Row& own = m_rows[unit];
        const UnitState& state = moment.unitStates[unit];
        const Presence before = std::exchange(own.presence, state.presence);
        if (before == state.presence)
            continue;
        if (state.canCheck()) {
            any = true;
            own.earliest = 0;
            own.looksSince = moment.tick;
            for (Pair& pair : own.pairs)
                pair.due = 0;
        }
        if (!state.canBeChecked() || isCheckable(before))
            continue;
        any = true;
        own.checkableSince = moment.tick;
        for (Row& row : m_rows) {
            if (const auto pair = findTarget(row.pairs, unit); pair != row.pairs.end() && pair->target == unit)
                row.earliest = pair->due = 0;
        }
    }
    return any;
}

/// A pair that was not listed has been checked at the longest distance's interval since it first could be.
Schedule::Pair& Schedule::introduce(UnitIndex observer, UnitIndex target, Tick tick, Tick farInterval)
{
    Row& row = m_rows[observer];
    const auto place = findTarget(row.pairs, target);
    if (place != row.pairs.end() && place->target == target)
        return *place;
    const Tick since = std::max(row.looksSince, m_rows[target].checkableSince);
    row.earliest = 0;
    return *row.pairs.insert(place, {target, since + (tick - since + farInterval - 1) / farInterval * farInterval});
}

void Schedule::introduceNeighbours(const TickState& moment, double listed, Tick farInterval)
{
    const double reach = listed + kSkin;
    std::vector<std::tuple<double, double, UnitIndex>> places; // By strip of the map, then from west to east.
    for (UnitIndex unit = 0; unit < m_rows.size(); ++unit) {
        const Vec3& place = m_rows[unit].anchor = moment.unitStates[unit].pose.position;
        if (isCheckable(m_rows[unit].presence))
            places.emplace_back(std::floor(place.y / reach), place.x, unit);
    }
    std::ranges::sort(places);
    for (const auto& [strip, x, observer] : places) {
        for (int shift = -1; shift <= 1 && m_rows[observer].presence == Presence::Active; ++shift) {
            const auto end = std::ranges::upper_bound(places, std::tuple(strip + shift, x + reach, kNoUnit));
            for (auto other = std::ranges::lower_bound(places, std::tuple(strip + shift, x - reach, UnitIndex{0}));
                other != end; ++other) {
                const UnitIndex target = std::get<2>(*other);
                if (!moment.teams->allied(observer, target)
                    && distance(m_rows[observer].anchor, m_rows[target].anchor) <= reach)
                    introduce(observer, target, moment.tick, farInterval);
            }
        }
    }
}

std::vector<DueCheck> Schedule::recorded(const TickState& moment)
{
    std::vector<DueCheck> checks;
    for (const Claim& claim : moment.claims) {
        if (claim.means == ClaimKind::Check && !moment.teams->allied(claim.observer, claim.target)
            && moment.unitStates[claim.observer].canCheck() && moment.unitStates[claim.target].canBeChecked())
            checks.push_back({claim.observer, claim.target, 0, distanceBetween(claim.observer, claim.target, moment)});
    }
    const auto pairOf = [](const DueCheck& check) { return std::pair(check.observer, check.target); };
    std::ranges::sort(checks, {}, pairOf);
    checks.erase(std::ranges::unique(checks, {}, pairOf).begin(), checks.end());
    for (DueCheck& check : checks)
        check.turn = introduce(check.observer, check.target, moment.tick, 1).turn++;
    return checks;
}

void Schedule::listRow(UnitIndex observer, const TickState& moment, const SpottingRules& rules, const Clock& clock,
    std::vector<DueCheck>& checks)
{
    Row& row = m_rows[observer];
    // Few pairs are due, and which ones cannot be foreseen, so they are picked out without a branch.
    std::array<Pair*, limits::kUnits> picked;
    std::size_t count = 0;
    Tick earliest = kNever;
    const Tick tick = moment.tick;
    const Tick latestPicked = moment.smokeDeployed ? kNever : tick;
    for (Pair& pair : row.pairs) {
        picked[count] = &pair;
        count += pair.due <= latestPicked ? 1 : 0;
        earliest = std::min(earliest, pair.due | (-static_cast<Tick>(pair.due <= tick) & kNever));
    }
    for (Pair* pair : std::span(picked).first(count)) {
        const bool due = pair->due <= tick;
        if (!isCheckable(m_rows[pair->target].presence)) {
            pair->due = due ? kNever : pair->due;
            continue;
        }
        const double apart = distanceBetween(observer, pair->target, moment);
        checks.push_back({observer, pair->target, pair->turn++, apart});
        if (due)
            pair->due = tick + checkInterval(apart, rules, clock);
        earliest = std::min(earliest, pair->due);
    }
    row.earliest = earliest;
}

Tick Schedule::nextDue() const
{
    Tick next = kNever;
    for (const Row& row : m_rows)
        next = row.presence == Presence::Active ? std::min(next, row.earliest) : next;
    return next;
}

void Schedule::advance(const TickState& moment, double reach, const SpottingRules& rules, const Clock& clock,
    std::vector<DueCheck>& checks)
{
    m_rows.resize(moment.unitStates.size());
    bool stale = moment.presenceChanged && restartReturned(moment);
    if (rules.schedule == ScheduleSource::Recorded) {
        checks = recorded(moment);
        return;
    }
    for (UnitIndex unit = 0; unit < m_rows.size() && reach < kInfinity && !stale; ++unit) {
        const Vec3 moved = moment.unitStates[unit].pose.position - m_rows[unit].anchor;
        stale = dot(moved, moved) > kSkin * kSkin / 4;
    }
    if (stale)
        introduceNeighbours(moment, reach, checkInterval(kInfinity, rules, clock));

    checks.clear();
    for (UnitIndex observer = 0; observer < m_rows.size(); ++observer) {
        const Row& row = m_rows[observer];
        if (row.presence == Presence::Active && (moment.tick >= row.earliest || moment.smokeDeployed))
            listRow(observer, moment, rules, clock, checks);
    }
}

} // namespace sightline
