#include "core/engine/timeline.h"

#include "core/base/bytes.h"

namespace sightline {

Timeline::Timeline(const Stage& stage)
    : m_units(stage.unitCount())
{
}

void Timeline::appendPresence(const Moment& moment)
{
    for (UnitIndex unit = 0; unit < m_units.size(); ++unit) {
        std::vector<Timed<Presence>>& history = m_units[unit].presence;
        const Presence before = history.empty() ? Presence::NotYet : history.back().value;
        const Presence now = moment.conditions[unit].presence;
        if (now == before)
            continue;
        history.push_back({moment.tick, now});
        if (now == Presence::Asleep || (before == Presence::Asleep && now == Presence::Active))
            m_events.push_back({moment.tick, now == Presence::Asleep ? EventKind::Asleep : EventKind::Awake, unit});
    }
}

void Timeline::append(const TickResult& result, std::span<const Happening> happenings)
{
    const Moment& moment = result.moment;
    for (const Happening& happening : happenings) {
        if (const auto* fire = happening.as<Fire>())
            m_events.push_back({moment.tick, EventKind::Shot, fire->unit});
        else if (const auto* hit = happening.as<Hit>())
            m_events.push_back({moment.tick, EventKind::Hit, hit->unit, hit->by});
        else if (const auto* destroyed = happening.as<Destroyed>())
            m_events.push_back({moment.tick, EventKind::Destroyed, destroyed->unit, destroyed->by});
    }
    appendPresence(moment);

    m_checkCount += moment.checks.size();
    for (const DueCheck& check : moment.checks) {
        auto& byTarget = m_units[check.observer].checks;
        m_units[check.observer].raysCast += check.rays;
        byTarget.resize(m_units.size());
        byTarget[check.target].push_back({moment.tick, check.outcome});
    }
    for (const VisibilityChange& change : result.news.changes) {
        m_units[change.target].visibility[change.team].push_back({moment.tick, change.visibility});
        Event event{moment.tick, static_cast<EventKind>(change.visibility), change.target, change.observer, change.team,
            {}, change.bySmoke};
        if (change.visibility == Visibility::Spotted)
            event.distance = distance(
                moment.conditions[change.observer].pose.position, moment.conditions[change.target].pose.position);
        m_events.push_back(event);
    }
    for (const UnitIndex target : result.news.indicatorsLit)
        m_events.push_back({moment.tick, EventKind::Indicator, target});
}

std::span<const Timed<Outcome>> Timeline::checks(UnitIndex observer, UnitIndex target) const
{
    const auto& byTarget = m_units[observer].checks;
    return byTarget.empty() ? std::span<const Timed<Outcome>>{} : byTarget[target];
}

std::span<const Timed<Visibility>> Timeline::visibility(TeamIndex team, UnitIndex target) const
{
    const auto found = m_units[target].visibility.find(team);
    return found == m_units[target].visibility.end() ? std::span<const Timed<Visibility>>{} : found->second;
}

Visibility Timeline::visibilityAt(TeamIndex team, UnitIndex target, Tick tick) const
{
    const auto* entry = latestOf(visibility(team, target), tick);
    return entry != nullptr ? entry->value : Visibility::Hidden;
}

bool Timeline::isShownAt(UnitIndex target, Tick tick) const
{
    return std::ranges::any_of(
        m_units[target].visibility, [&](const auto& team) { return isShown(visibilityAt(team.first, target, tick)); });
}

bool Timeline::isHiddenAt(UnitIndex target, Tick tick) const
{
    return std::ranges::all_of(m_units[target].visibility,
        [&](const auto& team) { return visibilityAt(team.first, target, tick) == Visibility::Hidden; });
}

Presence Timeline::presenceAt(UnitIndex unit, Tick tick) const
{
    const auto* entry = latestOf(presence(unit), tick);
    return entry != nullptr ? entry->value : Presence::NotYet;
}

std::string Timeline::digest(const Stage& stage) const
{
    // Ids and kinds go in as text, so that neither display names nor the numbering of enumerations can change it.
    std::string bytes;
    const auto addText = [&](std::string_view text) {
        appendBytes(bytes, static_cast<std::uint32_t>(text.size()));
        bytes += text;
    };
    for (const Event& event : m_events) {
        appendBytes(bytes, stage.clock().seconds(event.tick));
        addText(nameOf(event.kind));
        for (const UnitIndex unit : {event.unit, event.other})
            addText(unit == kNoUnit ? std::string_view{} : stage.match->units[unit].id);
        addText(event.team == kNoTeam ? std::string_view{} : stage.teams.names[event.team]);
        appendBytes(bytes, event.distance.value_or(-1));
        appendBytes(bytes, event.bySmoke);
    }
    return hashOf(bytes);
}

} // namespace sightline
