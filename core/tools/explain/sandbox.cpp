#include "core/tools/explain/sandbox.h"

#include "core/tools/explain/what_if.h"

namespace sightline {
namespace {

void shift(Vec3& position, const Alterations::Move& move, const World& world, Tick tick)
{
    const Vec3 offset{move.east, move.north, 0};
    position = slidOver(world, position, offset, tick).value_or(position + offset);
}

} // namespace

void alterUnits(Snapshot& snapshot, const Alterations& alterations, const World& world)
{
    for (const auto& [unit, move] : alterations.units) {
        Pose& pose = snapshot.conditions[unit].pose;
        shift(pose.position, move, world, snapshot.tick);
        if (move.turret != 0)
            pose.turret = pose.turret.value_or(0) + move.turret;
    }
}

Stage alteredStage(const Stage& stage, const Alterations& alterations, Tick tick)
{
    if (alterations.foliage.empty())
        return stage;
    const auto match = std::make_shared<Match>();
    match->info = stage.match->info;
    match->map = stage.match->map;
    match->units = stage.match->units;
    match->tracks.resize(match->units.size());
    match->happenings = stage.match->happenings;
    match->end = stage.match->end;
    for (const auto& [index, move] : alterations.foliage)
        shift(match->map.foliage[index].box.center, move, *stage.world, tick);
    return {match, stage.rules};
}

} // namespace sightline
