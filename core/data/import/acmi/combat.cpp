#include "core/data/import/acmi/combat.h"

namespace sightline::acmi {
namespace {

/// Frames are up to a fifth of a second apart, in which a shell flies 200 m.
constexpr double kMuzzleReach = 300;
constexpr double kBlastReach = 150;
constexpr double kCollisionReach = 50;
constexpr double kSecondsApart = 2;

} // namespace

UnitIndex Combat::launch(Tick tick, const Vec3& position, const std::string& team, const std::vector<Sighted>& units)
{
    std::vector<std::pair<double, UnitIndex>> near;
    for (const Sighted& unit : units) {
        if (const double away = distance(unit.position, position);
            away <= kMuzzleReach && (team.empty() || team == unit.team))
            near.emplace_back(away, unit.unit);
    }
    if (near.empty()) {
        ++m_strays;
        return kNoUnit;
    }
    std::ranges::sort(near);
    for (std::size_t index = 0; near.size() > 1 && near[1].first < 1.5 * near[0].first && index < 2; ++index) {
        std::vector<Touch>& touches = m_unsureShots[near[index].second];
        if (touches.empty() || touches.back().until + m_intake.match().clock().ticks(kSecondsApart) < tick)
            touches.push_back({Doubted::Shots, near[index].second, tick});
        touches.back().until = tick + 1;
    }
    ++m_shots;
    m_intake.add(InputEvent{tick, Fire{near[0].second, position, {}, {}, {"id"}}});
    return near[0].second;
}

void Combat::blast(Tick tick, const Vec3& position, UnitIndex by)
{
    m_blasts.push_back({tick, {by, position, {}}});
}

void Combat::vanish(Tick tick, const Sighted& unit)
{
    m_vanished.push_back({tick, unit});
}

void Combat::judge(const Ending& vanished)
{
    const Match& match = m_intake.match();
    const Sighted& victim = vanished.where;
    const auto flies = [&](const Sighted& one) { return match.units[one.unit].unitClass == UnitClass::Aircraft; };
    bool died = flies(victim) && std::ranges::any_of(m_vanished, [&](const Ending& other) {
        return other.tick == vanished.tick && other.where.team != victim.team && flies(other.where)
            && distance(other.where.position, victim.position) <= kCollisionReach;
    });
    std::pair nearest(kBlastReach, kNoUnit);
    for (const auto& [tick, blast] : m_blasts) {
        const double away = distance(blast.position, victim.position);
        if (blast.unit == victim.unit || away > kBlastReach
            || std::abs(tick - vanished.tick) > match.clock().ticks(kSecondsApart))
            continue;
        died = true;
        nearest = blast.unit != kNoUnit ? std::min(nearest, {away, blast.unit}) : nearest;
    }
    if (!died || m_accounted.contains(victim.unit))
        return;
    // Had it only left the recording, it could still be looking.
    m_deaths.push_back({Doubted::Team, victim.unit, vanished.tick});
    Destroyed death{victim.unit, nearest.second, {"t"}};
    if (death.by != kNoUnit)
        death.assumed.emplace_back("by");
    m_intake.add(InputEvent{vanished.tick, death});
}

void Combat::settle(Tick tick)
{
    const Tick apart = m_intake.match().clock().ticks(kSecondsApart);
    const auto open
        = std::ranges::find_if(m_vanished, [&](const Ending& vanished) { return vanished.tick + apart >= tick; });
    std::for_each(m_vanished.begin(), open, [&](const Ending& vanished) { judge(vanished); });
    m_vanished.erase(m_vanished.begin(), open);
    while (!m_blasts.empty() && m_blasts.front().tick + 2 * apart < tick)
        m_blasts.pop_front();
}

void Combat::noteDoubts(Doubts& doubts) const
{
    if (m_shots > 0)
        doubts.push_back(storedDoubt("input",
            fmt::format("{} assumed, from where weapons appear", counted(m_shots, "shooter is", "shooters are")),
            "record each weapon's Parent"));
    if (!m_deaths.empty())
        doubts.push_back(storedDoubt("input",
            fmt::format("{} assumed, of units that vanish and may only have left",
                counted(m_deaths.size(), "death is", "deaths are")),
            "record Destroyed events", m_deaths));
    if (m_strays > 0)
        doubts.push_back(storedDoubt("input",
            fmt::format(
                "{} far from every unit, and so no shot", counted(m_strays, "weapon appears", "weapons appear"))));
    for (const auto& entry : m_unsureShots)
        addDoubt(doubts,
            storedDoubt("input", "a weapon appears about as near to one unit as to another",
                "record each weapon's Parent", entry.second));
}

} // namespace sightline::acmi
