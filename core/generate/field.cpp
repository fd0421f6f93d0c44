#include "core/generate/field.h"

#include "core/generate/roster.h"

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
    , m_stage(m_match, std::move(rules))
    , m_origin(origin)
    , m_navMesh(origin)
{
}

bool Field::isAwake(UnitIndex unit) const
{
    const std::vector<Condition>& conditions = m_state.course.conditions();
    return unit < conditions.size() && conditions[unit].canCheck();
}

void Field::addMap(Map map)
{
    map.retime([this](Tick) { return m_tick; });
    m_match->map.append(map);
    m_stage.world = std::make_shared<World>(world().grownTo(m_match->map));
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

Bot& Field::addBot(Unit unit, const Vec3& place, const Vec3& front, double health)
{
    const Vehicle vehicle(place, bearingOf(front), topSpeedOf(unit.unitClass), world());
    const UnitIndex index = m_match->addUnit(std::move(unit));
    m_stage.teams = Teams(m_match->units);
    m_stage.profiles.emplace_back(m_match->units.back(), m_match->info, *m_stage.rules);
    m_poses.emplace_back();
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

/// The engine is given the pose as the file will give it back. While a unit stands still only the two ends of that
/// stretch are kept, between which interpolation is exact.
void Field::recordPose(const Bot& bot)
{
    std::vector<PoseSample>& samples = m_match->tracks[bot.unit].samples;
    if (!samples.empty() && !isAwake(bot.unit))
        return;
    const PoseSample sample = PoseSample::of(m_tick, bot.vehicle.pose());
    if (!samples.empty()) {
        PoseSample held = samples.back();
        held.tick = m_tick;
        if (held == sample)
            return;
        if (--held.tick > samples.back().tick)
            samples.push_back(held);
    }
    samples.push_back(sample);
    m_poses[bot.unit] = sample.pose();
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
        for (const DueCheck& check : result.moment.checks)
            add(ClaimKind::Check, check.target, check.outcome == Outcome::Passed).observer = check.observer;
    }
    for (const VisibilityChange& change : result.news.changes) {
        const bool shown = isShown(change.visibility);
        if (std::exchange(m_claimedShown[{change.team, change.target}], shown) != shown)
            add(ClaimKind::Team, change.target, shown).team = stage().teams.names[change.team];
    }
}

void Field::playTick()
{
    for (const Bot& bot : m_bots)
        recordPose(bot);
    TickResult result = step(m_state, {m_tick, m_poses, between(m_match->happenings, m_tick, m_tick), {}}, m_stage);
    claim(result);
    m_smoke = std::move(result.moment.smoke);
    ++m_tick;
}

Match Field::finish()
{
    m_match->settle(m_tick - 1);
    return std::move(*m_match);
}

} // namespace sightline
