#include "tests/support/random_match.h"

#include "core/world/rays/world.h"

namespace sightline {
namespace {

void addWanderer(Match& match, const World& world, Dice& dice)
{
    const auto index = static_cast<UnitIndex>(match.units.size());
    Unit unit;
    unit.id = fmt::format("u{}", index);
    unit.team = fmt::format("team{}", index % 3);
    unit.unitClass = static_cast<UnitClass>(index % 5);
    unit.weapon.magazine = index % 2 == 0 ? 1 : 4;
    unit.viewRange = index == 4 ? std::nullopt : std::optional(dice.between(150, 400));
    unit.camo = index == 5 ? std::nullopt : std::optional(dice.between(0.05, 0.4));
    unit.equipment = {index % 2 == 0 ? "thermal" : "adaptiv", "recon"};
    match.addUnit(unit);

    Vec3 place{dice.between(20, 380), dice.between(20, 340), 0};
    for (Tick tick = static_cast<Tick>(dice.between(0, 60)); tick < 1800;
        tick += static_cast<Tick>(dice.between(1, 40))) {
        place = place + dice.within(dice.chance(0.3) ? 0 : 6);
        place.z = std::fmax(world.groundAt(place.x, place.y).value_or(0), 0);
        const Pose pose{place, {dice.between(0, 360), dice.between(-9, 9), dice.between(-9, 9)},
            dice.between(-180, 180), dice.between(-5, 15), {}};
        match.tracks[index].samples.push_back(
            dice.chance(0.02) ? PoseSample::absentFrom(tick) : PoseSample::of(tick, pose));
        if (dice.chance(0.1))
            match.inputEvents.push_back({tick, Fire{index, {}, {}}});
        if (dice.chance(0.01))
            match.inputEvents.push_back({tick, Smoke{place + dice.within(8), 14, 6}});
        if (dice.chance(0.02))
            match.inputEvents.push_back({tick, Burning{index, dice.chance(0.5)}});
        if (dice.chance(0.003))
            match.inputEvents.push_back({tick, Destroyed{index}});
    }
}

} // namespace

Map randomMap(Dice& dice, const Vec3& origin)
{
    HeightGrid grid{41, 37, {}};
    for (std::uint32_t sample = 0; sample < grid.columns * grid.rows; ++sample)
        grid.values.push_back(
            dice.chance(0.002) ? std::nan("") : origin.z + dice.between(0, dice.chance(0.02) ? 8 : 1.5));
    Map map;
    map.terrain.push_back({{"ground", 0, {}}, flat(origin), 10, std::make_shared<HeightGrid>(grid), {}});
    const auto randomBox = [&](double size) {
        const Vec3 center = origin + Vec3{dice.between(-20, 420), dice.between(-20, 380), dice.between(0, 5)};
        return Box{center,
            {Vec3{size, 0, 0} + dice.within(size / 2), Vec3{0, size, 0} + dice.within(size / 2),
                Vec3{0, 0, size} + dice.within(size / 3)}};
    };
    for (int index = 0; index < 60; ++index) {
        Solid& solid = map.solids.emplace_back();
        solid.id = fmt::format("solid-{}", index);
        solid.appears = index % 7 == 0 ? 900 : 0;
        solid.box = randomBox(4);
        solid.approximate = index % 5 == 0;
        if (index % 3 == 0) {
            const Box& box = solid.box;
            solid.mesh = std::make_shared<Mesh>(
                Mesh{{box.at({-2, -2, -1}), box.at({2, -2, -1}), box.at({0, 2, -1}), box.at({0, 0, 2})},
                    {{0, 1, 3}, {1, 2, 3}, {2, 0, 3}}});
        }
    }
    for (int index = 0; index < 400; ++index)
        map.foliage.push_back({{fmt::format("bush-{}", index), 0, {}}, static_cast<FoliageKind>(index % 4),
            static_cast<FoliageShape>(index % 2), randomBox(4), {}});
    return map;
}

Match randomMatch(std::uint64_t seed)
{
    Dice dice(seed);
    Match match;
    match.map = randomMap(dice);
    const World world(match.map);
    for (int unit = 0; unit < 9; ++unit)
        addWanderer(match, world, dice);
    match.inputEvents.push_back({600, Remove{"solid-1"}});
    match.inputEvents.push_back({1000, Gap{1030}});
    match.settle(1800);
    return match;
}

} // namespace sightline
