#include "core/world/knowledge/timeline.h"

#include "core/foundation/bytes.h"

#include <tbb/parallel_for_each.h>

namespace sightline {

Timeline::Timeline(const MatchContext& context, bool logsChecks)
    : m_units(context.unitCount())
    , m_logsChecks(logsChecks)
{
    const std::vector<CompiledSense>& senses = context.program().senses;
    if (!senses.empty())
        m_senseLog = std::make_shared<SenseLog>(m_units.size(), senses.size());
    for (std::size_t sense = 0; sense < senses.size(); ++sense) {
        if (senses[sense].spots())
            m_spottingSenses.push_back(sense);
    }
}

std::optional<Timed<Outcome>> Timeline::standing(UnitIndex observer, UnitIndex target, Tick tick) const
{
    const auto* check = latestOf(checks(observer, target), tick);
    std::optional<Timed<Outcome>> best = check != nullptr ? std::optional(*check) : std::nullopt;
    for (const std::size_t sense : m_spottingSenses) {
        if (const auto own = m_senseLog->latest(observer, target, sense, tick);
            own && (!best || betterOf(best->value, own->value) != best->value))
            best = own;
    }
    return best;
}

std::vector<Timed<Outcome>> Timeline::allChecks(UnitIndex observer, UnitIndex target, Tick first, Tick last) const
{
    const auto made = checks(observer, target);
    std::vector<Timed<Outcome>> all(std::ranges::lower_bound(made, first, {}, &Timed<Outcome>::tick),
        std::ranges::upper_bound(made, std::max(first - 1, last), {}, &Timed<Outcome>::tick));
    if (m_spottingSenses.empty())
        return all;
    for (const std::size_t sense : m_spottingSenses) {
        for (const SenseLog::Run& run : m_senseLog->runs(observer, target, sense)) {
            for (Tick tick = run.tick + std::max(0, first - run.tick + run.step - 1) / run.step * run.step;
                tick <= std::min(run.last, last); tick += run.step)
                all.push_back({tick, run.value});
        }
    }
    std::ranges::sort(all, {}, &Timed<Outcome>::tick);
    all.erase(std::ranges::unique(all, {}, &Timed<Outcome>::tick).begin(), all.end());
    for (Timed<Outcome>& check : all)
        check.value = standing(observer, target, check.tick)->value;
    return all;
}

Tick Timeline::firstPass(UnitIndex observer, UnitIndex target, Tick from, Tick until) const
{
    const auto made = checks(observer, target);
    const auto end = std::ranges::lower_bound(made, until, {}, &Timed<Outcome>::tick);
    const auto pass = std::ranges::find(std::ranges::lower_bound(made.begin(), end, from, {}, &Timed<Outcome>::tick),
        end, Outcome::Passed, &Timed<Outcome>::value);
    Tick first = pass == end ? kNever : pass->tick;
    for (const std::size_t sense : m_spottingSenses) {
        for (const SenseLog::Run& run : m_senseLog->runs(observer, target, sense)) {
            if (run.value == Outcome::Passed && run.last >= from && run.tick < until)
                first = std::min(first, std::max(run.tick, from));
        }
    }
    return first;
}

void Timeline::appendPresence(const TickState& moment)
{
    for (UnitIndex unit = 0; unit < m_units.size(); ++unit) {
        std::vector<Timed<Presence>>& history = m_units[unit].presence;
        const Presence before = history.empty() ? Presence::NotYet : history.back().value;
        const Presence now = moment.unitStates[unit].presence;
        if (now == before)
            continue;
        history.push_back({moment.tick, now});
        if (now == Presence::Asleep || (before == Presence::Asleep && now == Presence::Active))
            m_events.push_back({moment.tick, now == Presence::Asleep ? EventKind::Asleep : EventKind::Awake, unit});
    }
}

void Timeline::appendGuns(const TickState& moment, const Match& match)
{
    const GunTick& news = moment.guns;
    const auto add = [&](EventKind kind, UnitIndex unit, UnitIndex other, std::string detail) -> Event& {
        return m_events.emplace_back(Event{moment.tick, kind, unit, other, kNoTeam, {}, false, std::move(detail)});
    };
    const auto findShot = [&](UnitIndex shooter, int number) {
        const auto found = std::find_if(m_shots.rbegin(), m_shots.rend(),
            [&](const Shot& shot) { return shot.shooter == shooter && !shot.refused() && shot.number <= number; });
        return found != m_shots.rend() && found->number == number ? std::prev(found.base()) : m_shots.end();
    };
    for (const Landing& landing : news.landings) {
        Shot& shot = *findShot(landing.shooter, landing.number);
        shot.landing = landing;
        if (shot.gun && landing.surface.kind != Surface::Kind::Nothing)
            add(EventKind::Impact, landing.shooter, landing.surface.unit(), landing.surface.id(match)).position
                = landing.position;
    }
    for (const GunNotice& notice : news.notices) {
        const auto kind = static_cast<EventKind>(static_cast<int>(EventKind::Lased) + static_cast<int>(notice.kind));
        add(kind, notice.unit, notice.other, notice.detail).bearing = notice.bearing;
    }
    for (const Shot& shot : news.shots) {
        std::vector<std::string_view> gates;
        for (const Gate gate : shot.refusals)
            gates.push_back(nameOf(gate));
        if (shot.refused())
            add(EventKind::Refused, shot.shooter, kNoUnit, fmt::to_string(fmt::join(gates, " ")));
        else if (const auto recorded = findShot(shot.shooter, shot.number); recorded != m_shots.end())
            m_shots.erase(recorded);
        m_shots.push_back(shot);
    }
    for (const UnitIndex unit : news.fired)
        add(EventKind::Shot, unit, kNoUnit, {});
}

/// A check has its own distance, because a tick that is replayed from the cache has no positions.
static double distanceOfSpot(const VisibilityChange& spot, const TickState& moment, const TickVerdicts& verdicts)
{
    const auto pairOf = [](const auto& check) { return std::pair(check.observer, check.target); };
    const auto check = std::ranges::lower_bound(verdicts.checks, pairOf(spot), {}, pairOf);
    return check != verdicts.checks.end() && pairOf(*check) == pairOf(spot)
        ? check->distance
        : distance(moment.unitStates[spot.observer].pose.position, moment.unitStates[spot.target].pose.position);
}

void Timeline::assumeShot(UnitIndex shooter, Tick tick)
{
    for (auto event = m_events.rbegin(); event != m_events.rend() && event->tick == tick; ++event) {
        if (event->kind == EventKind::Shot && event->unit == shooter && !std::exchange(event->assumed, true))
            return;
    }
}

void Timeline::finish()
{
    tbb::parallel_for_each(m_units, [&](UnitHistory& unit) { unit.checks.sortByTarget(m_units.size()); });
}

void Timeline::append(
    const TickState& moment, const TickVerdicts& verdicts, const TickEvents& events, const Match& match)
{
    if (m_teams.empty() || m_teams.back().value != moment.teams)
        m_teams.push_back({moment.tick, moment.teams});
    appendGuns(moment, match);
    std::span<const InputEvent> unread = std::span(match.inputEvents).subspan(m_inputEventsRead);
    for (const InputEvent& inputEvent : takeThrough(unread, moment.tick)) {
        ++m_inputEventsRead;
        if (const auto* hit = inputEvent.as<Hit>())
            m_events.push_back({moment.tick, EventKind::Hit, hit->unit, hit->by});
        else if (const auto* destroyed = inputEvent.as<Destroyed>())
            m_events.push_back({.tick = moment.tick,
                .kind = EventKind::Destroyed,
                .unit = destroyed->unit,
                .other = destroyed->by,
                .assumed = !destroyed->assumed.empty()});
        else if (const auto* fire = inputEvent.as<Fire>(); fire != nullptr && !fire->assumed.empty())
            assumeShot(fire->unit, moment.tick);
    }
    for (const UnitIndex unit : moment.spawned)
        m_events.push_back({moment.tick, EventKind::Spawned, unit});
    if (moment.presenceChanged)
        appendPresence(moment);

    m_checkCount += verdicts.checks.size() + verdicts.senses.size();
    for (const SenseCheck& check : verdicts.senses)
        m_senseLog->add(moment.tick, check);
    for (const DueCheck& check : m_logsChecks ? std::span(verdicts.checks) : std::span<const DueCheck>{}) {
        UnitHistory& history = m_units[check.observer];
        history.raysCast += check.verdict.rays;
        history.checks.add(moment.tick, check.target, check.verdict.outcome);
    }
    for (const VisibilityChange& change : events.sight.visibility) {
        m_units[change.target].visibility[change.team].push_back({moment.tick, change.visibility});
        Event event{moment.tick, static_cast<EventKind>(change.visibility), change.target, change.observer, change.team,
            {}, change.bySmoke};
        if (change.visibility == Visibility::Spotted)
            event.distance = distanceOfSpot(change, moment, verdicts);
        m_events.push_back(event);
    }
    for (const UnitIndex target : events.sight.indicatorsLit)
        m_events.push_back({moment.tick, EventKind::Indicator, target});
    for (const auto& [guard, target] : events.suspicion.barks)
        m_events.push_back({moment.tick, EventKind::Bark, target, guard});
    for (const auto& [guard, target, meter, ofState] : events.suspicion.meters) {
        m_units[guard].meters[target].push_back({moment.tick, meter});
        if (ofState)
            m_events.push_back(
                {moment.tick, EventKind::Alert, target, guard, kNoTeam, {}, false, std::string(meter.stateName())});
    }
}

std::span<const Timed<Meter>> Timeline::meter(UnitIndex guard, UnitIndex target) const
{
    const auto found = m_units[guard].meters.find(target);
    return found == m_units[guard].meters.end() ? std::span<const Timed<Meter>>{} : found->second;
}

std::uint32_t Timeline::turnAt(UnitIndex observer, UnitIndex target, Tick tick) const
{
    const auto made = checks(observer, target);
    return static_cast<std::uint32_t>(std::ranges::lower_bound(made, tick, {}, &Timed<Outcome>::tick) - made.begin());
}

Meter Timeline::meterAt(UnitIndex guard, UnitIndex target, Tick tick) const
{
    const auto* entry = latestOf(meter(guard, target), tick);
    return entry != nullptr ? entry->value : Meter{};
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
    return std::ranges::all_of(
        m_units[target].visibility, [&](const auto& team) { return isUnseen(visibilityAt(team.first, target, tick)); });
}

Presence Timeline::presenceAt(UnitIndex unit, Tick tick) const
{
    const auto* entry = latestOf(presence(unit), tick);
    return entry != nullptr ? entry->value : Presence::NotYet;
}

std::string Timeline::digest(const MatchContext& context) const
{
    // Ids and kinds go in as text, so that neither display names nor the numbering of enumerations can change it.
    std::string bytes;
    const auto addText = [&](std::string_view text) {
        appendBytes(bytes, static_cast<std::uint32_t>(text.size()));
        bytes += text;
    };
    for (const Event& event : m_events) {
        if (event.kind == EventKind::NoReturn)
            continue; // It changes nothing, and so keeps the digests of logs that have one.
        appendBytes(bytes, context.clock().seconds(event.tick));
        addText(nameOf(event.kind));
        for (const UnitIndex unit : {event.unit, event.other})
            addText(unit == kNoUnit ? std::string_view{} : context.match->units[unit].id);
        addText(event.team == kNoTeam ? std::string_view{} : context.teamName(event.team));
        appendBytes(bytes, event.distance.value_or(-1));
        appendBytes(bytes, event.bySmoke);
        addText(event.detail);
        const Vec3 position = event.position.value_or(Vec3{});
        for (const double value : {position.x, position.y, position.z, event.bearing.value_or(-1)})
            appendBytes(bytes, value);
    }
    return hashOf(bytes);
}

} // namespace sightline
