#include "core/tools/map_survey/duel.h"

#include "core/engine/simulation.h"
#include "core/engine/system_list.h"

namespace sightline {
namespace {

MatchContext duelContext(const MatchContext& setting, const Unit& unit)
{
    const auto match = std::make_shared<Match>();
    match->info = setting.match->info;
    match->info.recorder = kNoUnit;
    match->info.allPoses = true;
    match->info.allChecks = false;
    match->map = setting.match->map;
    match->end = setting.match->end;
    std::ranges::copy_if(setting.match->inputEvents, std::back_inserter(match->inputEvents),
        [](const InputEvent& event) { return !event.object().empty(); });
    for (Doubt doubt : setting.match->doubts) {
        std::erase_if(doubt.touches, std::not_fn(isOfTheMap));
        if (!doubt.touches.empty())
            match->doubts.push_back(std::move(doubt));
    }
    for (const char* side : {"unit", "enemy"}) {
        Unit& added = match->units[match->addUnit(unit)];
        added.id = added.team = side;
        added.vars.erase("team");
    }
    const auto rules = std::make_shared<Rules>(*setting.rules);
    rules->spotting.schedule = ScheduleSource::Rules;
    return {match, rules, setting.world};
}

std::shared_ptr<const SightSystem> sightOfDuel(const MatchContext& context)
{
    const Systems systems = systemsFor(context);
    return *std::ranges::find_if(
        systems, [&](const auto& system) { return system->runsFor(context.declaredStats(0)); });
}

} // namespace

bool isOfTheMap(const Touch& touch)
{
    using enum Doubted;
    return touch.unit == kNoUnit
        && std::ranges::count(std::array{Obstacle, Map, Foliage, Light, Tagging}, touch.value) > 0;
}

Unit ableToSee(const MatchContext& setting, Unit unit)
{
    if (const MatchContext context = duelContext(setting, unit);
        sightOfDuel(context)->furthestSight(context) == 0 && unit.mind.empty() && unit.viewRange != 0.0)
        unit.mind = "guard";
    return unit;
}

Duel::Duel(const MatchContext& setting, const Unit& unit, const TickState* moment)
    : m_context(duelContext(setting, unit))
    , m_sight(sightOfDuel(m_context))
    , m_floors(setting.match->map, *setting.world, Walker::of(unit.unitClass, m_context.declaredStats(0).body.dims),
          moment != nullptr ? moment->tick : 0)
{
    for (const Posture posture : allOf<Posture>())
        m_states[posture] = stateIn(posture, moment);
}

/// The engine plays the run-up, so that each posture is what the rules make of it.
TickState Duel::stateIn(Posture posture, const TickState* moment) const
{
    const MovementRules& movement = m_context.rules->movement;
    const Clock& clock = m_context.clock();
    const Tick last = posture == Posture::Moving ? clock.ticks(movement.ramp + movement.speedWindow) + 2 : 0;
    const std::array shot{InputEvent{0, Fire{0, {}, {}}}};
    std::vector<std::optional<Pose>> poses(2, Pose{{}, {}, 0.0, 0.0, {}});
    Simulation simulation;
    TickState now;
    for (Tick tick = 0; tick <= last; ++tick) {
        poses[0]->position.y = movement.fullSpeed * clock.seconds(tick);
        simulation.advance({tick, poses, std::span(shot).first(posture == Posture::Fired ? 1 : 0), {}}, m_context, now);
    }
    now.tick = moment != nullptr ? moment->tick : 0;
    for (UnitState& state : now.unitStates) {
        state.presence = Presence::Active;
        state.lastShot = now.tick;
    }
    if (moment == nullptr)
        return now;
    now.smoke = moment->smoke;
    now.lampsOff = moment->lampsOff;
    now.ambientLight = moment->ambientLight;
    const auto variables = std::make_shared<TickVariables>(*now.variables);
    variables->ofWorld = moment->variables->ofWorld;
    now.variables = variables;
    return now;
}

Duel::Trial::Trial(const Duel& duel, Posture posture, std::optional<double> facing)
    : m_duel(&duel)
    , m_now(duel.m_states[posture])
    , m_facing(facing)
{
}

void Duel::Trial::place(const Vec3& unit, const Vec3& enemy)
{
    // As finely as a recording keeps them, so that a saved scene gives the same verdict.
    const auto kept = [](double value) { return std::round(value * 1000) / 1000; };
    const double bearing = bearingOf(enemy - unit);
    const auto put = [&](Pose& pose, const Vec3& place, double yaw) {
        pose.position = {kept(place.x), kept(place.y), kept(place.z)};
        pose.hull.yaw = kept(yaw);
    };
    put(m_now.unitStates[0].pose, unit, m_facing ? compassAngle(*m_facing) : bearing);
    put(m_now.unitStates[1].pose, enemy, compassAngle(bearing + 180));
}

/// It would be seen sooner or later, so any one of the observer's turns will do.
Outcome Duel::Trial::look(UnitIndex observer, std::string_view without) const
{
    const SightSystem& sight = *m_duel->m_sight;
    Pairing pair = Pairing::of(m_duel->m_context, m_now, observer, 1 - observer);
    pair.surroundings.without = without;
    Outcome best = Outcome::Failed;
    for (const std::uint32_t turns = sight.turnsOf(pair.observer.stats, pair.surroundings.rules);
        pair.turn < turns && best != Outcome::Passed; ++pair.turn)
        best = betterOf(best, sight.judge(pair));
    return best;
}

std::vector<std::string> Duel::Trial::objects() const
{
    std::vector<std::string> ids;
    for (const UnitIndex observer : {1, 0}) {
        for (std::string& id :
            m_duel->m_sight->examineLook(Pairing::of(m_duel->m_context, m_now, observer, 1 - observer)).objects) {
            if (std::ranges::count(ids, id) == 0)
                ids.push_back(std::move(id));
        }
    }
    return ids;
}

} // namespace sightline
