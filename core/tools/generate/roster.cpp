#include "core/tools/generate/roster.h"

namespace sightline {
namespace {

struct ClassSheet {
    const char* callsign;
    std::array<double, 2> viewRange;
    std::array<double, 2> camo;
    double topSpeed;
    std::array<const char*, 4> equipment;
};

const ClassSheet& sheetOf(UnitClass unitClass)
{
    static constexpr std::array<ClassSheet, 5> kSheets{{
        {"Anvil", {355, 385}, {0.08, 0.12}, 11, {"thermal", "optics", "paint", "vigilant"}},
        {"Lynx", {415, 460}, {0.19, 0.25}, 15, {"optics", "starter", "paint", "keen-eye"}},
        {"Scout", {430, 460}, {0.35, 0.37}, 16, {"recon", "blend-in", "absorbing-paint", "adaptiv"}},
        {"Viper", {388, 410}, {0.22, 0.28}, 13, {"lenses", "absorbing-paint", "paint", "thermal"}},
        {"Mortar", {320, 345}, {0.08, 0.12}, 10, {"paint", "blend-in", "vigilant", "lenses"}},
    }};
    return kSheets[static_cast<std::size_t>(unitClass)];
}

} // namespace

Unit makeUnit(std::size_t slot, UnitIndex number, const std::string& team, Random& random)
{
    using enum UnitClass;
    constexpr std::array kLineUp{Mbt, Afv, Td, Lt, Mbt, Mbt, Afv, Td, Lt, Spg, Mbt, Afv, Td, Lt, Mbt};
    Unit unit;
    unit.unitClass = kLineUp[slot % kLineUp.size()];
    const ClassSheet& sheet = sheetOf(unit.unitClass);
    unit.id = fmt::format("u{}", number + 1);
    unit.name = fmt::format("{}-{}", sheet.callsign, number + 1);
    unit.vehicleType = fmt::format("generated {}", nameOf(unit.unitClass));
    unit.team = team;
    unit.viewRange = std::round(random.between(sheet.viewRange[0], sheet.viewRange[1]));
    unit.camo = std::round(random.between(sheet.camo[0], sheet.camo[1]) * 100) / 100;
    for (const char* item : sheet.equipment) {
        if (random.chance(0.35))
            unit.equipment.emplace_back(item);
    }
    if (unit.unitClass == Afv)
        unit.weapon.kind = random.chance(0.7) ? WeaponKind::Autocannon : WeaponKind::Atgm;
    else if (unit.unitClass == Td && random.chance(0.3))
        unit.weapon.kind = WeaponKind::Atgm;
    if (unit.weapon.kind == WeaponKind::Autocannon)
        unit.weapon.magazine = 8;
    else if (unit.weapon.kind == WeaponKind::Cannon && (unit.unitClass == Lt || unit.unitClass == Td)
        && random.chance(0.5))
        unit.weapon.magazine = 4;
    return unit;
}

double topSpeedOf(UnitClass unitClass)
{
    constexpr double kOnFoot = 1.4;
    return unitClass <= UnitClass::Spg ? sheetOf(unitClass).topSpeed : kOnFoot;
}

} // namespace sightline
