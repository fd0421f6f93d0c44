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
    for (const auto& [key, value] : alterations.variables)
        snapshot.variables = snapshot.variables->with(key.first, key.second, value);
    for (const auto& [unit, move] : alterations.units) {
        Pose& pose = snapshot.unitStates[unit].pose;
        shift(pose.position, move, world, snapshot.tick);
        if (move.turret != 0)
            pose.turret = pose.turret.value_or(0) + move.turret;
    }
}

MatchContext alteredContext(const MatchContext& context, const Alterations& alterations, Tick tick)
{
    if (alterations.foliage.empty())
        return context;
    const auto match = std::make_shared<Match>();
    match->info = context.match->info;
    match->map = context.match->map;
    match->units = context.match->units;
    match->tracks.resize(match->units.size());
    match->inputEvents = context.match->inputEvents;
    match->end = context.match->end;
    match->doubts = context.match->doubts;
    for (const auto& [index, move] : alterations.foliage) {
        Foliage& foliage = match->map.foliage[index];
        foliage.box = context.world->boxOf(foliage, index, tick);
        shift(foliage.box.center, move, *context.world, tick);
        std::erase_if(match->inputEvents, [&](const InputEvent& inputEvent) {
            return inputEvent.as<Move>() != nullptr && inputEvent.as<Move>()->object == foliage.id;
        });
    }
    return {match, context.rules};
}

} // namespace sightline
