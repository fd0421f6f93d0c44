#include "core/spotting/schedule.h"

namespace sightline {

Tick checkInterval(double distance, const SpottingRules& rules, const Clock& clock)
{
    const std::vector<IntervalRow>& rows = rules.intervals;
    const auto far = std::ranges::find_if(rows, [&](const IntervalRow& row) { return atMost(distance, row.distance); });
    double seconds = far == rows.end() ? rows.back().seconds : far->seconds;
    if (rules.intervalShape == IntervalShape::Linear && far != rows.begin() && far != rows.end()) {
        const IntervalRow& near = *(far - 1);
        seconds = near.seconds
            + (far->seconds - near.seconds) * (distance - near.distance) / (far->distance - near.distance);
    }
    return std::max(1, clock.ticks(seconds));
}

/// A pair is checked on the first tick on which it can be, also after an absence or a sleep.
void Schedule::restartReturned(std::span<const Condition> conditions)
{
    m_rows.resize(conditions.size());
    for (UnitIndex unit = 0; unit < conditions.size(); ++unit) {
        Row& own = m_rows[unit];
        const Presence before = std::exchange(own.presence, conditions[unit].presence);
        if (conditions[unit].canCheck() && before != Presence::Active) {
            own.earliest = 0;
            for (Pair& pair : own.pairs)
                pair.due = 0;
        }
        if (conditions[unit].canBeChecked() && !isCheckable(before)) {
            for (Row& row : m_rows) {
                row.earliest = 0;
                if (unit < row.pairs.size())
                    row.pairs[unit].due = 0;
            }
        }
    }
}

std::vector<DueCheck> Schedule::recorded(const Moment& moment, const Teams& teams)
{
    std::vector<DueCheck> checks;
    for (const Claim& claim : moment.claims) {
        if (claim.means == ClaimKind::Check && !teams.allied(claim.observer, claim.target)
            && moment.conditions[claim.observer].canCheck() && moment.conditions[claim.target].canBeChecked())
            checks.push_back({claim.observer, claim.target});
    }
    const auto pairOf = [](const DueCheck& check) { return std::pair(check.observer, check.target); };
    std::ranges::sort(checks, {}, pairOf);
    checks.erase(std::ranges::unique(checks, {}, pairOf).begin(), checks.end());
    for (DueCheck& check : checks) {
        std::vector<Pair>& pairs = m_rows[check.observer].pairs;
        pairs.resize(m_rows.size());
        check.turn = pairs[check.target].turn++;
    }
    return checks;
}

std::vector<DueCheck> Schedule::advance(
    const Moment& moment, const Teams& teams, const SpottingRules& rules, const Clock& clock)
{
    restartReturned(moment.conditions);
    if (rules.schedule == ScheduleSource::Recorded)
        return recorded(moment, teams);

    std::vector<DueCheck> checks;
    for (UnitIndex observer = 0; observer < m_rows.size(); ++observer) {
        Row& row = m_rows[observer];
        if (row.presence != Presence::Active || (moment.tick < row.earliest && !moment.smokeDeployed))
            continue;
        row.pairs.resize(m_rows.size());
        row.earliest = kNever;
        for (UnitIndex target = 0; target < m_rows.size(); ++target) {
            if (teams.allied(observer, target) || !isCheckable(m_rows[target].presence))
                continue;
            Pair& pair = row.pairs[target];
            if (pair.due <= moment.tick || moment.smokeDeployed)
                checks.push_back({observer, target, pair.turn++});
            if (pair.due <= moment.tick) {
                const double apart
                    = distance(moment.conditions[observer].pose.position, moment.conditions[target].pose.position);
                pair.due = moment.tick + checkInterval(apart, rules, clock);
            }
            row.earliest = std::min(row.earliest, pair.due);
        }
    }
    return checks;
}

std::uint32_t Schedule::turnOf(UnitIndex observer, UnitIndex target) const
{
    return observer < m_rows.size() && target < m_rows[observer].pairs.size() ? m_rows[observer].pairs[target].turn : 0;
}

} // namespace sightline
