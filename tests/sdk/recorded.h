#pragma once

#include "core/data/rules/rule_file.h"
#include "tests/app/cli/program.h"
#include "tests/support/scenario.h"

namespace sightline {

/// The log holds just what every-call.jsonl does.
inline void expectEveryCall(const std::string& log)
{
    Match match = matchFromLog(log);
    EXPECT_EQ(std::exchange(match.info.extraAxes, {}), "unity");
    EXPECT_EQ(logOf(match), logOf(matchFromLog(contentOf(projectFile("tests/sdk/every-call.jsonl")))));
}

/// Every pose is as played, but for one stretch that the log owns up to.
inline void expectOneGapAndNoOtherLoss(const Match& match, Tick ticks)
{
    const auto isGap = [](const InputEvent& inputEvent) { return inputEvent.as<Gap>() != nullptr; };
    ASSERT_EQ(std::ranges::count_if(match.inputEvents, isGap), 1);
    const InputEvent& gap = *std::ranges::find_if(match.inputEvents, isGap);
    EXPECT_LT(gap.as<Gap>()->until, ticks);
    for (const Track& track : match.tracks) {
        for (Tick tick = 0; tick < ticks; ++tick) {
            if (tick >= gap.tick && tick < gap.as<Gap>()->until)
                continue;
            ASSERT_EQ(between(track.samples, tick, tick).size(), 1) << tick;
            ASSERT_EQ(track.poseAt(tick)->position.x, tick * 0.25);
        }
    }
}

/// "seen", "blocked", "unknown" or another reason, for the units "eye" and "mark".
inline std::string reasonIn(const Path& log, double time)
{
    return runProgram({"explain", log, "--at", fmt::to_string(time), "--observer", "eye", "--target", "mark", "--json"})
        .json()["reason"];
}

/// Of a scene in which those two look past another kind of collider in each second.
inline void expectLanes(const Path& log, const std::vector<std::string>& reasons)
{
    for (std::size_t lane = 0; lane < reasons.size(); ++lane)
        EXPECT_EQ(reasonIn(log, static_cast<double>(lane) + 0.2), reasons[lane]) << "in lane " << lane;
}

/// In each such scene a door swings shut, a ball rolls and comes to rest, and walls are built, fall and are enabled.
inline void expectWhatMovesToBeFollowed(const Path& log)
{
    EXPECT_EQ(reasonIn(log, 7.95), "blocked");
    const Match match = matchFromLog(contentOf(log));
    std::vector<std::tuple<Tick, double, double>> moves;
    for (const InputEvent& inputEvent : match.inputEvents) {
        if (const auto* move = inputEvent.as<Move>(); move != nullptr && inputEvent.tick % 15 == 0)
            moves.emplace_back(inputEvent.tick, std::round(move->center->x * 1000), std::round(*move->yaw * 100));
    }
    EXPECT_THAT(
        moves, ElementsAre(std::tuple(60, 126000, -3000), std::tuple(75, 123000, -1500), std::tuple(90, 120000, 0)));
    const auto door = std::ranges::find(match.map.solids, "door", &Solid::id);
    ASSERT_NE(door, match.map.solids.end());
    EXPECT_NEAR(bearingOf(door->box.axes[1]), 330, 0.01);
    for (const auto& [id, tick] : {std::pair{"built", 235}, {"shutter", 400}}) {
        const auto solid = std::ranges::find(match.map.solids, id, &Solid::id);
        ASSERT_NE(solid, match.map.solids.end()) << id;
        EXPECT_EQ(solid->appears, tick);
    }
    for (const char* unit : {"eye", "mark"})
        EXPECT_EQ(std::ranges::count(match.map.solids, unit, &Solid::id), 0);
}

/// The same scene, with more colliders than are looked at in a tick. Until the fall is seen, the wall is in doubt.
inline void expectALateLookToBeDoubted(const Path& log)
{
    const Match match = matchFromLog(contentOf(log));
    const auto doubt = std::ranges::find(match.doubts, "\"fallen\" changed between two looks at it", &Doubt::cause);
    ASSERT_NE(doubt, match.doubts.end());
    const auto removal = std::ranges::find_if(match.inputEvents,
        [](const InputEvent& event) { return event.as<Remove>() != nullptr && event.object() == "fallen"; });
    ASSERT_NE(removal, match.inputEvents.end());
    ASSERT_EQ(doubt->touches.size(), 1);
    EXPECT_EQ(doubt->touches[0].value, Doubted::Map);
    EXPECT_LT(doubt->touches[0].from, 265);
    EXPECT_EQ(doubt->touches[0].until, removal->tick);
    EXPECT_EQ(reasonIn(log, 9.9), "seen");
}

/// Of the eight ways in which the fixtures give a match its rules.
inline void expectInsideSolidToBeSet(const Path& folder)
{
    const auto infoOf
        = [&](int number) { return matchFromLog(contentOf(folder / fmt::format("rules{}.jsonl", number))).info; };
    const std::array lingers{5, 10, 7, 7, 7, 5, 5};
    for (int number = 0; number < std::ssize(lingers); ++number) {
        const Rules rules = parseRules(infoOf(number).rulesToml, "embedded");
        EXPECT_EQ(rules.spotting.insideSolid, number < 6 ? InsideSolid::Ignore : InsideSolid::Block) << number;
        EXPECT_EQ(rules.spotting.linger, lingers[number]) << number;
    }
    EXPECT_EQ(infoOf(7).rules, "mine.toml");
    EXPECT_EQ(infoOf(7).rulesToml, "");
}

inline void expectSolidWithin(const Match& match, const std::string& id, const Vec3& low, const Vec3& high)
{
    const auto solid = std::ranges::find(match.map.solids, id, &Solid::id);
    ASSERT_NE(solid, match.map.solids.end()) << id;
    const Bounds bounds = solid->bounds();
    EXPECT_LT(std::max(distance(bounds.low, low), distance(bounds.high, high)), 0.003)
        << fmt::format("{} is from {}, {}, {} to {}, {}, {}", id, bounds.low.x, bounds.low.y, bounds.low.z,
               bounds.high.x, bounds.high.y, bounds.high.z);
}

/// It is negative for a mesh that faces inward.
inline double volumeOfMesh(const Match& match, const std::string& id)
{
    const auto solid = std::ranges::find(match.map.solids, id, &Solid::id);
    if (solid == match.map.solids.end() || !solid->mesh)
        return std::nan("");
    const std::vector<Vec3>& vertices = solid->mesh->vertices;
    double volume = 0;
    for (const auto& [a, b, c] : solid->mesh->triangles)
        volume += dot(vertices[a], cross(vertices[b], vertices[c])) / 6;
    return volume;
}

} // namespace sightline
