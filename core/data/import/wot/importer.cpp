#include "core/data/import/wot/importer.h"

#include "core/data/import/wot/results.h"
#include "core/data/import/wot/roster.h"
#include "core/data/import/wot/sightings.h"
#include "core/foundation/files.h"

namespace sightline::wot {
namespace {

/// The players' clock starts after the countdown. Only a random battle's length is known.
void readTimeLimit(Battle& battle)
{
    constexpr double kRandomBattleSeconds = 15 * 60;
    const Clock& clock = battle.match.clock();
    if (const auto start = battle.startOf(3);
        battle.isRandomBattle && start && clock.seconds(*start) + kRandomBattleSeconds < limits::kSeconds)
        battle.match.info.timeLimit = *start + clock.ticks(kRandomBattleSeconds);
}

void readBattle(Battle& battle)
{
    // Vehicles are drawn within 565 m, and were once within a square that reached 500 m.
    constexpr double kWellInsideDrawDistance = 490;
    addUnlistedVehicles(battle);
    readMovement(battle);
    const std::vector<Call> calls = avatarCalls(battle);
    readCombat(battle, calls);
    readTimeLimit(battle);
    if (battle.match.info.recorder == kNoUnit)
        return;
    readOwnSight(battle, calls);
    claimTeamSpots(battle, kWellInsideDrawDistance);
}

} // namespace

Match importRoster(const Path& path)
{
    const std::string bytes = readFile(path, limits::kInflatedBytes);
    Battle battle;
    at(path.string(), [&] { readRoster(battle, openContainer(bytes, true)); });
    return std::move(battle.match);
}

Match importReplay(const Path& path, const Progress& progress)
{
    const std::string bytes = readFile(path, limits::kInflatedBytes);
    return at(path.string(), [&] {
        const Container container = openContainer(bytes);
        report(progress, 0.5);
        Battle battle;
        readRoster(battle, container);
        Packets packets = splitPackets(container.stream, container.damaged);
        battle.packets = std::move(packets.list);
        readBattle(battle);

        Match& match = battle.match;
        const char* const fault = container.damaged ? "damaged" : "cut";
        if (match.poseCount() == 0 && packets.complete)
            refuse("the replay holds no vehicle positions");
        if (match.poseCount() == 0)
            refuse("the replay is {} before the battle begins, so nothing can be read", fault);
        match.settle(battle.tickOf(std::ranges::max(battle.packets, {}, &Packet::clock)));
        settleGuns(battle);
        if (packets.complete)
            checkAgainstResults(battle, resultsPart(container, 0));
        else
            match.markCut(
                fmt::format("{}: the replay is {} after {}", path.string(), fault, match.clock().format(match.end)));
        return std::move(match);
    });
}

} // namespace sightline::wot
