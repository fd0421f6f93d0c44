#include "core/data/replay/resemblance.h"
#include "core/systems/evaluation.h"

/// The values of the names that formulas know.
namespace sightline {

namespace {

constexpr double kVeryLarge = 1e9;

} // namespace

UnitIndex Evaluation::unitOf(Party party) const
{
    return party == Party::World ? kNoUnit : party == Party::Observer ? m_pair.observerIndex : m_pair.targetIndex;
}

Tick Evaluation::lastCheck() const
{
    return m_memory.checked == SenseMemory::kNotYet ? m_pair.now.tick - 1 : m_memory.checked;
}

const Doubt* Evaluation::doubtOn(const FormulaNode& leaf) const
{
    using enum Builtin;
    const DoubtIndex& doubts = m_pair.context.doubts();
    if (doubts.onFormulas().empty())
        return nullptr;
    const Tick tick = m_pair.now.tick;
    const UnitIndex unit = unitOf(leaf.party);
    if (leaf.is(OffLook) || leaf.is(Loudness))
        return leaf.is(OffLook) ? doubts.onFormula(Doubted::Look, unit, tick, tick)
                                : doubts.onFormula(Doubted::Sounds, unit, lastCheck() + 1, tick);
    if (leaf.is(ViewRange) || leaf.is(Camo) || leaf.is(RadarRange) || leaf.is(SonarRange) || leaf.is(Alertness))
        return doubts.onFormula(Doubted::Figures, unit, tick, tick);
    if (leaf.kind == FormulaNode::Kind::Builtin)
        return nullptr;
    const auto bears = [&](const DoubtIndex::Entry& entry) {
        const Touch& touch = *entry.touch;
        if (leaf.kind != FormulaNode::Kind::Has)
            return touch.value == Doubted::Variables && touch.unit == unit && touch.from <= tick
                && (touch.name.empty() || touch.name == m_pair.context.program().variablesOf(unit)[leaf.index].name);
        const bool ofIt = touch.value == Doubted::Figures ? touch.name.empty() || resembles(touch.name, leaf.word)
                                                          : touch.value == Doubted::Tagging && touch.name.empty();
        return ofIt && touch.isFor(unit) && touch.overlaps(tick, tick);
    };
    const auto found = std::ranges::find_if(doubts.onFormulas(), bears);
    return found == doubts.onFormulas().end() ? nullptr : found->doubt;
}

Bearing& Evaluation::bearingOf(Party party)
{
    std::optional<Bearing>& kept
        = m_bearings.empty() ? m_own[static_cast<std::size_t>(party)] : m_bearings[unitOf(party)];
    if (!kept) {
        const Body& body = actorOf(party).stats.body;
        const Pose& pose = actorOf(party).state.pose;
        const PlacedBody placed(body, pose);
        Vec3 sum;
        for (const BodyPoint& point : body.spotters)
            sum = sum + (placed.at(point) - placed.position);
        kept = {placed.position + sum / static_cast<double>(body.spotters.size()), middleOf(body, placed),
            pose.look ? pose.gaze() : placed.gun.forward};
    }
    return *kept;
}

double Evaluation::ofPair(Builtin name)
{
    using enum Builtin;
    const Vec3 way = m_pair.target.position() - m_pair.observer.position();
    const auto ofRays = [&](double RayFigures::* figure) { return m_rays ? (*m_rays).*figure : std::nan(""); };
    switch (name) {

    case GroundDistance: return length(flat(way));
    case Height: return way.z;
    case OffBody:
        return flat(way) == Vec3{}
            ? 0
            : std::abs(turnBetween(m_pair.observer.state.pose.hull.yaw, sightline::bearingOf(way)));
    case OffLook: {
        const Bearing& own = bearingOf(Party::Observer);
        const Vec3 line = bearingOf(Party::Target).middle - own.eyes;
        return angleOf(length(cross(own.gaze, line)), dot(own.gaze, line));
    }
    case Light: {
        if (const auto& recorded = m_pair.target.state.pose.light)
            return std::min(1.0, *recorded);
        Bearing& target = bearingOf(Party::Target);
        if (!target.light)
            target.light = lightAt(target.middle, m_pair.now.illumination(m_pair.context), m_pair.surroundings);
        return *target.light;
    }
    case Time: return m_pair.context.clock().seconds(m_pair.now.tick);
    case Rays: return ofRays(&RayFigures::cast);
    case OpenRays: return ofRays(&RayFigures::open);
    case Cover: return ofRays(&RayFigures::cover);
    case SmokeDepth: return ofRays(&RayFigures::smokeDepth);
    case FoliageDepth: return ofRays(&RayFigures::foliageDepth);
    case WasDetected: return m_memory.outcome == Outcome::Unknown ? std::nan("") : m_memory.outcome == Outcome::Passed;
    default:
        if (m_memory.detected == SenseMemory::kNotYet)
            return kVeryLarge;
        const auto then = m_pair.context.match->tracks[m_pair.targetIndex].poseAt(m_memory.detected);
        return then ? distance(then->position, m_pair.target.position()) : std::nan("");
    }
}

double Evaluation::ofUnit(Builtin name, Party party) const
{
    using enum Builtin;
    const Unit& record = *actorOf(party).stats.record;
    const UnitState& state = actorOf(party).state;
    switch (name) {
    case ViewRange: return record.viewRange.value_or(std::nan(""));
    case Camo: return record.camo.value_or(std::nan(""));
    case RadarRange: return record.radarRange.value_or(0);
    case SonarRange: return record.sonarRange.value_or(0);
    case Alertness: return record.alertness;
    case Speed: return state.speed;
    case Class: return codeOf(nameOf(record.unitClass));
    case Team: return codeOf(m_pair.context.teamName(m_pair.now.teams->ofUnit[unitOf(party)]));
    case Burning: return state.burning;
    case SinceFired:
        return state.hasFired ? m_pair.context.clock().seconds(m_pair.now.tick - state.lastShot) : kVeryLarge;
    default: return state.silent ? 0 : m_pair.context.changes().loudest(unitOf(party), lastCheck(), m_pair.now.tick);
    }
}

double Evaluation::has(const FormulaNode& node) const
{
    const Unit& record = *actorOf(node.party).stats.record;
    if (record.carries(node.word) || hasTag(record.tags, node.word))
        return 1;
    return doubtOn(node) != nullptr ? std::nan("") : 0;
}

double Evaluation::isInRange(const FormulaNode& node) const
{
    const TickState& now = m_pair.now;
    double found = 0;
    for (const UnitIndex member : now.teams->members[now.teams->ofUnit[unitOf(node.party)]]) {
        const UnitState& state = member == m_pair.observerIndex ? m_pair.observer.state
            : member == m_pair.targetIndex                      ? m_pair.target.state
                                                                : now.unitStates[member];
        const double range = now.variables->at(member, node.index);
        const bool unplaced
            = state.presence == Presence::Absent || m_pair.context.doubts().mayBeAnywhere(state.presence);
        if (range <= 0 || !(unplaced || state.canBeChecked()))
            continue;
        if (unplaced || std::isnan(range))
            found = std::nan("");
        else if (atMost(groundDistance(state.pose.position, actorOf(node.near).position()), range))
            return 1;
    }
    return found;
}

} // namespace sightline
