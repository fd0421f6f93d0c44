#include "core/systems/warzone/tile_lights.h"

#include "core/systems/warzone/wavecast.h"

namespace sightline {
namespace {

bool isFoundByAir(const Actor& observer, const Actor& target)
{
    return (observer.stats.flies || target.stats.flies)
        && below(length(flat(target.position() - observer.position())), warzoneRangeOf(observer).value_or(0));
}

} // namespace

std::optional<double> warzoneRangeOf(const Actor& actor)
{
    return actor.stats.viewRange ? std::optional(actor.viewRangeFrom(*actor.stats.viewRange)) : std::nullopt;
}

TileLights::TileLights(const MatchContext& context, const TickState& now, const Surroundings& surroundings,
    const Lattice& lattice, const HeldEyes& eyes, UnitReader reader)
    : m_context(context)
    , m_now(now)
    , m_world(surroundings.world)
    , m_rules(surroundings.rules.own<WarzoneRules>())
    , m_lattice(lattice)
    , m_eyes(eyes)
    , m_reader(std::move(reader))
{
}

double TileLights::eyeHeightOf(UnitIndex unit)
{
    return std::max(m_rules.leastEyeHeight, m_reader.value(unit, WarzoneVariable::EyeHeight));
}

double TileLights::reachOf(UnitIndex unit) const
{
    const Actor actor = m_now.actor(m_context, unit);
    const double range = std::max(
        warzoneRangeOf(actor).value_or(kInfinity), warzoneRangeOf(m_reader.earlier(unit, actor)).value_or(kInfinity));
    return range + 3 * m_rules.tile;
}

bool TileLights::mayLight(UnitIndex unit, const Vec3& place) const
{
    return m_now.unitStates[unit].looksWithin(0, m_now.tick) && m_now.stats(m_context, unit).mind != Mind::Guard
        && length(flat(place - m_now.position(unit))) <= reachOf(unit);
}

Lighting TileLights::lightingOf(UnitIndex unit, const Actor& actor, const Vec3& place)
{
    const double side = m_rules.tile;
    const Cell own = m_lattice.cellAt(actor.position(), side);
    auto held = m_eyes.of(unit, m_now.tick, m_context, m_lattice, m_context.rules->own<WarzoneRules>().tile);
    if (!held || m_lattice.cellAt(held->value, side) != own)
        held = {m_now.tick, actor.position()}; // Flips have put it on another tile.
    const Cell tile = m_lattice.cellAt(place, side);
    Lighting lighting{.side = side,
        .range = warzoneRangeOf(held->tick == m_now.tick ? actor : m_reader.earlier(unit, actor)),
        .eye = {own, m_lattice.placeOf(own, side, 0.5, held->value.z + eyeHeightOf(unit))},
        .end = {tile, m_lattice.placeOf(tile, side, 0, place.z)}};
    castWave(lighting, m_rules.hover, m_lattice, held->tick);
    if (lighting.inRange)
        lighting.heedDoubts(m_world);
    return lighting;
}

WarzoneLook TileLights::lookAt(const Pairing& pair)
{
    const Vec3& place = pair.target.position();
    const auto range = warzoneRangeOf(pair.observer);
    WarzoneLook look;
    look.byAir = isFoundByAir(pair.observer, pair.target);
    look.withinRange = atMost(length(flat(place - pair.observer.position())), range.value_or(kInfinity));
    look.litBy = pair.observerIndex;
    Lighting best = lightingOf(pair.observerIndex, pair.observer, place);
    for (const UnitIndex member : m_now.teams->members[m_now.teams->ofUnit[pair.observerIndex]]) {
        if (!look.withinRange || look.byAir || best.outcome == Outcome::Passed)
            break;
        if (member == pair.observerIndex || !mayLight(member, place))
            continue;
        if (const Lighting other = lightingOf(member, m_now.actor(m_context, member), place);
            rankOf(other.outcome) > rankOf(best.outcome))
            std::tie(best, look.litBy) = std::pair(other, member);
    }
    look.takeVerdictFrom(best);
    const auto conclude = [&](Visibility visibility, Reason reason) {
        look.visibility = visibility;
        look.reason = reason;
    };
    look.unknown = m_reader.unknown();
    if (look.byAir)
        conclude(Visibility::Spotted, Reason::Seen);
    else if (!look.withinRange)
        conclude(Visibility::Hidden, Reason::TooFar);
    else if (!look.unknown.empty()
        || (!range && (best.outcome != Outcome::Failed || pair.observer.stats.flies || pair.target.stats.flies)))
        conclude(Visibility::Unknown, Reason::Unknown);
    return look;
}

UnitIndex TileLights::jammerOf(TeamIndex team, UnitIndex target)
{
    const Vec3& place = m_now.position(target);
    const auto lightingBy = [&](UnitIndex unit) {
        return mayLight(unit, place) ? lightingOf(unit, m_now.actor(m_context, unit), place) : Lighting{};
    };
    UnitIndex jammer = kNoUnit;
    for (UnitIndex unit = 0; unit < m_context.unitCount() && jammer == kNoUnit; ++unit) {
        if (m_now.teams->ofUnit[unit] != team && m_reader.value(unit, WarzoneVariable::Jammer) != 0
            && lightingBy(unit).outcome == Outcome::Passed)
            jammer = unit;
    }
    const auto burnsThrough = [&](UnitIndex member) {
        if (m_now.unitStates[member].canCheck()
            && isFoundByAir(m_now.actor(m_context, member), m_now.actor(m_context, target)))
            return true;
        const Lighting lighting = lightingBy(member);
        const double across = lighting.end.cell.column - lighting.eye.cell.column;
        const double along = lighting.end.cell.row - lighting.eye.cell.row;
        return lighting.outcome == Outcome::Passed
            && across * across + along * along < m_rules.burnThrough * m_rules.burnThrough;
    };
    return jammer == kNoUnit || std::ranges::any_of(m_now.teams->members[team], burnsThrough) ? kNoUnit : jammer;
}

} // namespace sightline
