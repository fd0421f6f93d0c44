#include "core/tools/generate/battle.h"

namespace sightline {
namespace {

/// Just behind one of the bushes near a place, from where a crew sees through it.
std::optional<Vec3> hideNear(const Vec3& place, Bot& bot, Field& field)
{
    constexpr double kSearch = 70;
    constexpr double kOwnBush = 12;
    std::vector<Vec3> hides;
    for (const Foliage& foliage : field.match().map.foliage) {
        const Vec3& center = foliage.box.center;
        if (foliage.kind != FoliageKind::Bush || groundDistance(center, place) > kSearch)
            continue;
        if (std::ranges::none_of(
                field.bots(), [&](const Bot& other) { return groundDistance(other.errand.goal, center) < kOwnBush; }))
            hides.push_back(center - bot.front * 4);
    }
    return hides.empty() ? std::nullopt : std::optional(bot.random.oneOf(hides));
}

const Bot* nearestKnownEnemy(const Bot& bot, Field& field)
{
    const Bot* nearest = nullptr;
    const auto away = [&](const Bot& other) { return distance(other.vehicle.position(), bot.vehicle.position()); };
    for (const Bot& enemy : field.bots()) {
        if (enemy.alive() && field.isKnownTo(bot, enemy.unit) && (nearest == nullptr || away(enemy) < away(*nearest)))
            nearest = &enemy;
    }
    return nearest;
}

} // namespace

Vec3 BattleDirector::placeAhead(Bot& bot, double share) const
{
    constexpr double kMargin = 25;
    const Vec3 across = cross(bot.front, {0, 0, 1});
    const Vec3 ahead = bot.home + bot.front * (m_depth * (share + bot.random.between(-0.06, 0.06)));
    const Vec3 place
        = ahead + across * (dot(bot.vehicle.position() - bot.home, across) * 0.7 + bot.random.between(-130, 130));
    return {std::clamp(place.x, m_area.low.x + kMargin, m_area.high.x - kMargin),
        std::clamp(place.y, m_area.low.y + kMargin, m_area.high.y - kMargin), 0};
}

Errand BattleDirector::nextErrand(Bot& bot, Field& field)
{
    const double late = static_cast<double>(field.tick()) / m_end;
    const UnitClass unitClass = field.match().units[bot.unit].unitClass;
    const bool scouts = unitClass == UnitClass::Afv || unitClass == UnitClass::Lt;
    const bool ambushes = unitClass == UnitClass::Td || unitClass == UnitClass::Spg;

    const Bot* enemy = nearestKnownEnemy(bot, field);
    if (enemy != nullptr && !ambushes && bot.random.chance(late - 0.2)) {
        const Vec3 flank
            = directionOf(bearingOf(bot.vehicle.position() - enemy->vehicle.position()) + bot.random.between(-50, 50));
        return {"hunt " + field.context().label(enemy->unit),
            enemy->vehicle.position() + flank * bot.random.between(60, 160), bot.random.between(2, 8)};
    }
    const double reach = (scouts ? 0.28 : ambushes ? 0.1 : 0.2) + late * (ambushes ? 0.3 : 0.45);
    const bool fallsBack = scouts && field.knowledge().indicatorLit(bot.unit);
    const Vec3 place = placeAhead(bot, fallsBack ? reach - 0.15 : reach);
    if (fallsBack)
        return {"break contact", place, bot.random.between(4, 10), false, false};
    if (const auto hide = scouts || ambushes ? hideNear(place, bot, field) : std::nullopt)
        return {scouts ? "scout from a bush" : "wait in a bush", *hide, bot.random.between(20, 45),
            scouts && late < 0.5, !scouts};
    return {scouts ? "scout" : "advance", place, bot.random.between(6, 22), false, !scouts};
}

} // namespace sightline
