#include "core/generate/gunnery.h"

namespace sightline {
namespace {

constexpr double kGunRange = 480;

Vec3 turretOf(const Bot& bot, const Field& field)
{
    return bot.vehicle.position() + Vec3{0, 0, field.stage().profiles[bot.unit].body.gunHeight()};
}

UnitIndex nearestTarget(const Bot& bot, Field& field, Director& director)
{
    UnitIndex nearest = kNoUnit;
    double least = kGunRange;
    for (const Bot& enemy : field.bots()) {
        if (!enemy.alive() || !field.isKnownTo(bot, enemy.unit))
            continue;
        const Segment line{turretOf(bot, field), turretOf(enemy, field)};
        if (length(line.step()) < least && director.willFight(bot, enemy, field)
            && !field.world().trace({line, field.tick(), Channel::Shell, false, true}).blocker) {
            least = length(line.step());
            nearest = enemy.unit;
        }
    }
    return nearest;
}

void wound(Bot& victim, Field& field, double damage, UnitIndex by)
{
    victim.health -= damage;
    if (victim.alive())
        return;
    field.happen(Destroyed{victim.unit, by});
    field.endGuide(victim.pathGuide);
    Guide wreck;
    wreck.layer = "interest";
    wreck.label = "destroyed tank";
    wreck.position = PoseSample::of(0, victim.vehicle.pose()).pose().position;
    field.addGuide(std::move(wreck));
}

struct Cadence {
    double withinMagazine;
    double reload;
    double damage;
};

Cadence cadenceOf(const Weapon& weapon)
{
    if (weapon.kind == WeaponKind::Autocannon)
        return {0.4, 12, 0.15};
    if (weapon.kind == WeaponKind::Atgm)
        return {0, 14, 1.4};
    return weapon.magazine > 1 ? Cadence{2.2, 22, 0.7} : Cadence{0, 9, 1};
}

void shoot(Bot& bot, Bot& enemy, Field& field)
{
    const Weapon& weapon = field.match().units[bot.unit].weapon;
    const Cadence cadence = cadenceOf(weapon);
    field.happen(Fire{bot.unit, {}, {}});
    bot.loadedAt = field.after(++bot.roundsFired % weapon.magazine == 0 ? cadence.reload : cadence.withinMagazine);

    const double range = distance(bot.vehicle.position(), enemy.vehicle.position());
    if (!bot.random.chance((0.85 - 0.6 * range / kGunRange) * (bot.vehicle.speed() > 1 ? 0.5 : 1)))
        return;
    field.happen(Hit{enemy.unit, bot.unit});
    enemy.wasHit = true;
    enemy.hitBy = bot.unit;
    wound(enemy, field, cadence.damage, bot.unit);
    if (enemy.alive() && enemy.burnsUntil == kNever && bot.random.chance(0.08 * cadence.damage)) {
        enemy.burnsUntil = field.after(8);
        field.happen(Burning{enemy.unit, true});
    }
}

} // namespace

bool fight(Bot& bot, Field& field, Director& director, double seconds)
{
    const Tick thinksEvery = std::max(1, field.stage().clock().ticks(0.5));
    if ((field.tick() + static_cast<Tick>(bot.unit)) % thinksEvery == 0)
        bot.target = nearestTarget(bot, field, director);
    if (bot.target == kNoUnit || !field.bots()[bot.target].alive() || !field.isKnownTo(bot, bot.target))
        return false;

    Bot& enemy = field.bots()[bot.target];
    const Vec3 toward = turretOf(enemy, field) - turretOf(bot, field);
    bot.gaze = normalized(flat(toward));
    const bool laid = bot.vehicle.aim(toward, seconds);
    if (field.tick() < bot.loadedAt || (bot.errand.holdsFire && !field.knowledge().indicatorLit(bot.unit)))
        return true;
    // Each halt is followed by a longer drive, so that no duel pins a bot for good.
    if (bot.errand.haltsToFire && field.tick() >= bot.haltsUntil + field.stage().clock().ticks(5))
        bot.haltsUntil = field.after(3);
    if (laid && (bot.vehicle.speed() == 0 || field.tick() >= bot.haltsUntil))
        shoot(bot, enemy, field);
    return true;
}

void burn(Bot& bot, Field& field, double seconds)
{
    constexpr double kDamageEachSecond = 0.1;
    if (bot.burnsUntil == kNever)
        return;
    wound(bot, field, kDamageEachSecond * seconds, bot.hitBy);
    if (field.tick() >= bot.burnsUntil) {
        bot.burnsUntil = kNever;
        field.happen(Burning{bot.unit, false});
    }
}

} // namespace sightline
