#include "core/world/fire_control/gun.h"

namespace sightline {

Laying Laying::toward(const Vec3& direction, const Basis& hull)
{
    const Vec3 own{dot(direction, hull.right), dot(direction, hull.forward), dot(direction, hull.up)};
    const auto [turret, elevation] = anglesOf<2>({own.x, own.z}, {own.y, length(flat(own))});
    return {turret, elevation};
}

void Breech::reload(const Weapon& weapon, const Battlefield& field)
{
    const LoadingRules& rules = field.rules().loading;
    const double byHand = loaderOut ? rules.commander : reloads < rules.bustleRounds ? rules.bustle : rules.hull;
    atLoadingAngle = weapon.loader == Loader::Auto;
    loadingSince = field.tick();
    loadedAt = field.after(atLoadingAngle ? rules.autoloader : byHand);
    firedFromMagazine = 0;
    ++reloads;
}

void Breech::fire(Round round, const Weapon& weapon, const Battlefield& field)
{
    const LoadingRules& rules = field.rules().loading;
    if (!isMainGun(round)) {
        machineGunAt = field.after(rules.machineGun);
    } else if (++firedFromMagazine >= weapon.magazine) {
        reload(weapon, field);
    } else {
        atLoadingAngle = false;
        loadingSince = field.tick();
        loadedAt = field.after(weapon.kind == WeaponKind::Autocannon ? rules.autocannon : rules.magazine);
    }
}

void Gun::suffer(DamagedPart part)
{
    resting = false;
    gunnerOut = gunnerOut || part == DamagedPart::Gunner;
    breech.loaderOut = breech.loaderOut || part == DamagedPart::Loader;
    if (part != DamagedPart::Sight)
        return;
    sightBroken = true;
    mode = FcsMode::Manual;
    tracker.letGo();
}

bool Gun::countShot(Lone own, Lone other, const Battlefield& field)
{
    const std::optional<Tick> waiting = std::exchange(this->*other, std::nullopt);
    if (waiting && field.tick() - *waiting <= field.match.clock().ticks(field.rules().fcs.sameShot))
        return true;
    this->*own = field.tick();
    ++shots;
    return false;
}

static bool dipsIntoHull(const Body& body, const Laying& laying)
{
    const Dims& dims = body.dims;
    const Vec3 pivot{0, 0, body.gunHeight()};
    const Bounds hull{{-dims.width / 2, -dims.length / 2, 0}, {dims.width / 2, dims.length / 2, dims.hullHeight}};
    Span span;
    return pivot.z > dims.hullHeight
        && hull.padded(-kTolerance).clip({pivot, pivot + laying.direction({}) * dims.barrel}, span);
}

std::vector<Gate> Gun::gates(const Actor& vehicle, const Rules& rules, Tick tick) const
{
    std::vector<Gate> closed;
    if (!isLaid(rules))
        closed.push_back(Gate::NotLaid);
    if (!breech.isReady(round, tick))
        closed.push_back(Gate::NotLoaded);
    if (gunnerOut || vehicle.state.presence == Presence::Destroyed)
        closed.push_back(Gate::NoCrew);
    if (round != Round::Roof && dipsIntoHull(vehicle.stats.body, commanded))
        closed.push_back(Gate::Hull);
    return closed;
}

} // namespace sightline
