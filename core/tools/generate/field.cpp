#include "core/tools/generate/field.h"

#include "core/engine/system_list.h"
#include "core/tools/generate/roster.h"

namespace sightline {
namespace {

std::shared_ptr<Match> blankMatch(MatchInfo info)
{
    auto match = std::make_shared<Match>();
    match->info = std::move(info);
    return match;
}

} // namespace

Field::Field(MatchInfo info, std::shared_ptr<const Rules> rules, const Vec3& origin)
    : m_match(blankMatch(std::move(info)))
    , m_context(m_match, std::move(rules))
    , m_origin(origin)
    , m_navMesh(origin)
{
}

bool Field::isAwake(UnitIndex unit) const
{
    const std::vector<UnitState>& unitStates = m_state.simulation.unitStates();
    return unit < unitStates.size() && unitStates[unit].canCheck();
}

void Field::addMap(Map map)
{
    map.retime([this](Tick) { return m_tick; });
    m_match->map.append(map);
    m_context.world = std::make_shared<World>(world().grownTo(m_match->map));
    m_systems.clear();
}

void Field::addNavigation(const TileKey& key, const DryGround& ground, std::span<const Solid> solids, bool record)
{
    const Vec3 corner = m_origin + Vec3{key.east * kTileSide, key.north * kTileSide, 0};
    Guide guide;
    guide.layer = "navmesh";
    guide.lines = m_navMesh.add(key, DrivableGrid(corner, ground, solids));
    for (Vec3& point : guide.lines)
        point.z = std::ceil(std::fmax(world().groundAt(point.x, point.y).value_or(0), -1e4) * 4) / 4;
    if (record)
        addGuide(std::move(guide));
}

void Field::playOn(const Map& map, UnitClass unitClass, double side, const std::optional<Vec3>& center)
{
    addMap(map);
    Unit walker;
    walker.unitClass = unitClass;
    m_level.emplace(Floors(map, world(), Walker::of(unitClass, Body(walker, *m_context.rules).dims)), side, center);
}

Bot& Field::addBot(Unit unit, const Vec3& place, const Vec3& front, double health)
{
    const Vehicle vehicle(place, bearingOf(front), topSpeedOf(unit.unitClass), world());
    const UnitIndex index = m_match->addUnit(std::move(unit));
    m_context.addNewUnits();
    m_systems.clear();
    m_poses.emplace_back();
    m_recorded.emplace_back();
    m_manned.push_back(false);
    return m_bots.emplace_back(Bot{index, Random(m_match->info.seed, 'b', index), vehicle, place, front, health});
}

std::size_t Field::addGuide(Guide guide)
{
    guide.tick = m_tick;
    m_match->map.guides.push_back(std::move(guide));
    return m_match->map.guides.size() - 1;
}

void Field::endGuide(std::optional<std::size_t>& index)
{
    if (index)
        m_match->map.guides[*index].until = m_tick;
    index.reset();
}

void Field::aim(UnitIndex unit, const Reticle& reticle)
{
    const auto kept = [](double degrees) { return std::round(degrees * 1000) / 1000; };
    happen(GunnerInput{unit, GunnerAction::Aim, kept(reticle.bearing), kept(reticle.elevation), {}, {}, {}});
}

/// While a unit stands still only the two ends of that stretch are kept, between which interpolation is exact.
void Field::recordPose(UnitIndex unit, Pose pose)
{
    if (std::exchange(m_recorded[unit], pose) == pose)
        return;
    std::vector<PoseSample>& samples = m_match->tracks[unit].samples;
    pose.turret = pose.turret.value_or(0);
    pose.gun = pose.gun.value_or(0);
    const PoseSample sample = PoseSample::of(m_tick, pose);
    if (!samples.empty()) {
        PoseSample held = samples.back();
        held.tick = m_tick;
        if (held == sample)
            return;
        if (--held.tick > samples.back().tick)
            samples.push_back(held);
    }
    samples.push_back(sample);
}

void Field::claim(const TickResult& result)
{
    const auto add = [&](ClaimKind means, UnitIndex target, bool spotted) -> Claim& {
        Claim& made = m_match->claims.emplace_back();
        made.tick = m_tick;
        made.means = means;
        made.target = target;
        made.spotted = spotted;
        return made;
    };
    if (m_match->info.allChecks) {
        for (const DueCheck& check : result.verdicts.checks)
            add(ClaimKind::Check, check.target, check.verdict.outcome == Outcome::Passed).observer = check.observer;
    }
    for (const Landing& landing : result.now.guns.landings) {
        if (landing.surface.kind == Surface::Kind::Nothing)
            continue;
        Claim& impact = add(ClaimKind::Impact, kNoUnit, true);
        impact.observer = landing.shooter;
        impact.position = PoseSample::of(0, {landing.position, {}, {}, {}, {}}).pose().position;
    }
    for (const auto& [guard, target, meter, ofState] : result.events.suspicion.meters) {
        if (!ofState)
            continue;
        Claim& alert = add(ClaimKind::Alert, target, true);
        alert.observer = guard;
        alert.state = nameOf(meter.state);
    }
    for (const VisibilityChange& change : result.events.sight.visibility) {
        const bool shown = isShown(change.visibility);
        if (std::exchange(m_claimedShown[{change.team, change.target}], shown) != shown)
            add(ClaimKind::Team, change.target, shown).team = context().teamName(change.team);
    }
}

void Field::playTick()
{
    // The engine is given each hull as the file will give it back, and turns a turret once it has a gunner.
    const auto inputEvents = between(m_match->inputEvents, m_tick, m_tick);
    for (const InputEvent& inputEvent : inputEvents) {
        if (const auto* input = inputEvent.as<GunnerInput>())
            m_manned[input->unit] = true;
    }
    std::vector<UnitIndex> moved;
    for (UnitIndex unit = 0; unit < m_bots.size(); ++unit) {
        if (!m_poses[unit] || isAwake(unit))
            m_poses[unit] = PoseSample::of(m_tick, m_bots[unit].vehicle.pose()).pose();
        else if (!m_manned[unit])
            continue;
        m_poses[unit]->turret = m_manned[unit] ? std::nullopt : std::optional(0.0);
        moved.push_back(unit);
    }
    if (m_systems.empty())
        m_systems = systemsFor(m_context);
    TickResult result = step(m_state, {m_tick, m_poses, inputEvents, {}, {}, {}, moved}, m_context, m_systems);
    for (const UnitIndex unit : moved)
        recordPose(unit, result.now.unitStates[unit].pose);
    for (const Shot& shot : result.now.guns.shots) {
        if (!shot.refused())
            happen(Fire{shot.shooter, {}, {}});
    }
    claim(result);
    m_landings = std::move(result.now.guns.landings);
    m_smoke = std::move(result.now.smoke);
    ++m_tick;
}

Match Field::finish()
{
    m_match->settle(m_tick - 1);
    return std::move(*m_match);
}

} // namespace sightline
