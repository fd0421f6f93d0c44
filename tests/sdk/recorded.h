#pragma once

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

/// "seen", "blocked", "unknown" or another reason, for the units "eye" and "mark".
inline std::string reasonIn(const std::string& log, double time)
{
    return runProgram({"explain", log, "--at", fmt::to_string(time), "--observer", "eye", "--target", "mark", "--json"})
        .json()["reason"];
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
