#include "core/tools/generate/gunnery.h"

namespace sightline {
namespace {

constexpr double kGunRange = 480;

Vec3 turretOf(const Bot& bot, const Field& field)
{
    return PlacedBody(field.statsOf(bot.unit).body, bot.vehicle.pose()).gunPivot;
}

bool isClear(const Segment& line, const Field& field)
{
    return !field.world().trace({line, field.tick(), Channel::Shell, false, true}).blocker;
}

UnitIndex nearestTarget(const Bot& bot, Field& field, Director& director)
{
    UnitIndex nearest = kNoUnit;
    double least = kGunRange;
    for (const Bot& enemy : field.bots()) {
        if (!enemy.alive() || !field.isKnownTo(bot, enemy.unit))
            continue;
        const Segment line{turretOf(bot, field), turretOf(enemy, field)};
        const double range = length(line.step()) * (enemy.unit == bot.target ? 0.8 : 1); // It sticks to its choice.
        if (range < least && director.willFight(bot, enemy, field) && isClear(line, field)) {
            least = range;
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

/// A magazine's shots come quickly, and each does less.
double damageOf(const Weapon& weapon)
{
    return weapon.kind == WeaponKind::Autocannon ? 0.1 : weapon.magazine > 1 ? 0.35 : 0.8;
}

/// Marks the enemy, and shifts the aim up to its turret if the ground hides its middle.
void acquire(const Bot& bot, const Bot& enemy, Field& field)
{
    if (!field.gunOf(bot.unit).tracker.marks.empty())
        field.order(bot.unit, GunnerAction::Clear);
    if (field.gunOf(bot.unit).zoom == 1)
        field.order(bot.unit, GunnerAction::Zoom, "8");
    const Vec3 own = turretOf(bot, field);
    const Vec3 turret = turretOf(enemy, field);
    const Vec3 middle = middleOf(field.statsOf(enemy.unit).body, enemy.vehicle.pose());
    field.aim(bot.unit, reticleOn(turret, own, field.context().rules->fcs.sightOffset));
    field.order(bot.unit, GunnerAction::Mark);
    if (!isClear({own, middle}, field))
        field.nudge(
            bot.unit, 0, std::round((turret.z - middle.z) / distance(own, turret) / field.context().rules->fcs.nudge));
}

} // namespace

bool fight(Bot& bot, Field& field, Director& director)
{
    const MatchContext& context = field.context();
    const bool thinks = (field.tick() + static_cast<Tick>(bot.unit)) % std::max(1, context.clock().ticks(0.5)) == 0;
    if (thinks)
        bot.target = nearestTarget(bot, field, director);
    if (bot.target == kNoUnit || !field.bots()[bot.target].alive() || !field.isKnownTo(bot, bot.target))
        return false;

    const Bot& enemy = field.bots()[bot.target];
    const Gun& gun = field.gunOf(bot.unit);
    bot.gaze = normalized(flat(enemy.vehicle.position() - bot.vehicle.position()));
    if (bot.errand.holdsFire && !field.knowledge().indicatorLit(bot.unit))
        return false; // A laser would give it away.
    if (!gun.tracker.tracking || gun.tracker.current != enemy.unit) {
        if (thinks)
            acquire(bot, enemy, field);
        return true;
    }
    constexpr double kReaction = 1;
    const bool midBurst = gun.breech.firedFromMagazine > 0;
    if (field.tick()
        < std::max(gun.tracker.since, midBurst ? 0 : gun.breech.loadedAt) + context.clock().ticks(kReaction))
        return true;
    // Each halt is followed by a longer drive, so that no duel pins a bot for good.
    if (bot.errand.haltsToFire && field.tick() >= bot.haltsUntil + context.clock().ticks(5))
        bot.haltsUntil = field.after(3);
    const bool steady = bot.vehicle.speed() == 0 || field.tick() >= bot.haltsUntil;
    if (steady && gun.lit == enemy.unit && gun.gates(field.actorOf(bot.unit), *context.rules, field.tick()).empty())
        field.order(bot.unit, GunnerAction::Trigger);
    return true;
}

void look(Bot& bot, Field& field, const Vec3& direction)
{
    constexpr double kNearEnough = 20;
    const Gun& gun = field.gunOf(bot.unit);
    const bool engaged = gun.mode == FcsMode::Auto;
    if (!gun.tracker.marks.empty())
        field.order(bot.unit, GunnerAction::Clear);
    if (engaged)
        field.order(bot.unit, GunnerAction::Mode, R"("semi")");
    if (engaged || std::abs(turnBetween(gun.reticle.bearing, bearingOf(direction))) > kNearEnough)
        field.aim(bot.unit, {std::round(bearingOf(direction)), std::round(elevationOf(direction))});
}

void takeHits(Field& field)
{
    constexpr double kPenetration = 0.6;
    for (const Landing& landing : field.landings()) {
        const UnitIndex struck = landing.surface.unit();
        if (struck == kNoUnit || !field.bots()[struck].alive() || field.teams().allied(struck, landing.shooter))
            continue;
        Bot& victim = field.bots()[struck];
        if (!victim.random.chance(kPenetration))
            continue;
        const double damage = damageOf(field.match().units[landing.shooter].weapon);
        field.happen(Hit{struck, landing.shooter});
        victim.wasHit = true;
        victim.hitBy = landing.shooter;
        wound(victim, field, damage, landing.shooter);
        if (victim.alive() && victim.burnsUntil == kNever && victim.random.chance(0.08 * damage)) {
            victim.burnsUntil = field.after(8);
            field.happen(Burning{struck, true});
        }
    }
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
