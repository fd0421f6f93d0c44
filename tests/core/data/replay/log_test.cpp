#include "core/data/replay/log.h"
#include "tests/support/scenario.h"

#include <sstream>

namespace sightline {
namespace {

/// The error for a record that follows two units and their poses, on line 7.
std::string errorFor(const std::string& line)
{
    std::string log = Scenario{}.log();
    log.insert(log.rfind("{\"type\":\"end\""), line + "\n");
    return refusalOf([&] { matchFromLog(log); });
}

std::string readOn(GrowingLog& log, const std::string& text, const NamedMapReader& readMapFile = {})
{
    std::istringstream stream(text);
    return logOf(log.read(stream, "match.jsonl", readMapFile, {}));
}

TEST(GrowingLog, GivesWhatReadingTheWholeLinesDoesWhereverItIsCut)
{
    const std::string whole = Scenario{}
                                  .wall(100)
                                  .pose(5, "observer", {9, 0, 0})
                                  .record("unit", R"("id":"late","team":"green")")
                                  .pose(6, "late", {1, 2, 0})
                                  .fires({7})
                                  .pose(2, "target", {0, 210, 0})
                                  .log();
    for (const std::size_t stride : {1, 7, 90}) {
        GrowingLog log;
        for (std::size_t size = whole.find('\n'); size < whole.size() + stride; size += stride) {
            const std::string text = whole.substr(0, size);
            const std::size_t lines = size >= whole.size() || whole[size] == '\n' ? text.size() : text.rfind('\n');
            ASSERT_EQ(readOn(log, text), logOf(matchFromLog(text.substr(0, lines)))) << size;
        }
    }
}

TEST(GrowingLog, ReadsEachLineOnceAndStartsAgainWhereItMust)
{
    const std::string units = "{\"type\":\"unit\",\"id\":\"a\",\"team\":\"x\"}\n"
                              "{\"type\":\"pose\",\"t\":1,\"id\":\"a\",\"pos\":[1,2,3]}\n";
    GrowingLog log;
    readOn(log, units);
    const std::string clocked = units + "{\"type\":\"match\",\"tickRate\":10,\"axes\":\"unity\"}\n";
    EXPECT_EQ(readOn(log, clocked), logOf(matchFromLog(clocked)));
    EXPECT_THAT(refusalOf([&] { readOn(log, clocked + "{\"type\":}\n"); }), HasSubstr("match.jsonl:4:"));
    const std::string replaced = Scenario{}.log();
    EXPECT_EQ(readOn(log, replaced), logOf(matchFromLog(replaced)));

    // A line that is spoilt far behind the end is not met again.
    std::string padded
        = units + std::string(70'000, '\n') + "{\"type\":\"fire\",\"t\":2,\"id\":\"a\"}\n" + std::string(70'000, '\n');
    const std::string before = readOn(log, padded);
    padded[padded.find("fire") - 1] = '?';
    EXPECT_EQ(readOn(log, padded), before);
}

Pose poseIn(const std::string& axes, const Fields& pose)
{
    return *matchFromLog(fmt::format(R"({{"type":"unit","id":1,"team":1}}
{{"type":"pose","t":0,"id":1,{}}}
{{"type":"match","axes":"{}"}})",
                             pose, axes))
                .tracks[0]
                .poseAt(0);
}

TEST(Log, EveryRecordAndUnknownFieldComesBackAsItWasWritten)
{
    const std::string log = contentOf(projectFile("tests/samples/format-1/every-record.jsonl"));
    EXPECT_EQ(logOf(matchFromLog(log)), log);
    EXPECT_EQ(logOf(matchFromReplay(replayOf(matchFromLog(log)))), log);
}

TEST(Log, ReadsTheSameInAnyOrderCaseOrLineEnding)
{
    const std::string clean = R"({"type":"match","tickRate":10}
{"type":"unit","id":"a","team":"x","class":"lt"}
{"type":"pose","t":0,"id":"a","pos":[0,0,0]}
{"type":"pose","t":1,"id":"a","pos":[1,0,0]}
)";
    const std::string messy
        = "\xEF\xBB\xBF# exported by hand\r\n{\"Type\":\"POSE\",\"t\":1,\"ID\":\"a\",\"pos\":[1,0,0]}\r\n\r\n"
          "  {\"t\":0,\"id\":\"a\",\"pos\":[0,0,0],\"gun\":null,\"type\":\"pose\"}\r\n"
          "{\"type\":\"Unit\",\"id\":\"a\",\"team\":\"x\",\"class\":\"LT\"}\r\n{\"type\":\"match\",\"tickrate\":10}";
    EXPECT_EQ(logOf(matchFromLog(messy)), logOf(matchFromLog(clean)));
}

TEST(Log, ErrorsNameTheFileTheLineAndTheCause)
{
    const std::vector<std::pair<std::string, std::string>> cases{
        {R"({"type":"fire","t":1,"id":"targte"})",
            R"(unknown unit "targte": no "unit" record has that id; did you mean "target"?)"},
        {R"({"type":"pose","t":1,"id":"target","pos":[NaN,0,0]})", "NaN"},
        {R"({"type":"pose","t":1,"id":"target","pos":[1e300,0,0]})", "\"pos\" is 1e+300"},
        {R"({"type":"pose","t":1,"id":"target","pos":[1,null,0]})", "\"pos\" must hold a number"},
        {R"({"type":"pose","t":1,"id":"target","pos":[1,0]})", "a list of 3 numbers"},
        {R"({"type":"pose","t":1766620800,"id":"target","pos":[1,0,0]})", "seconds since the match began"},
        {R"({"type":"pose","t":1,"id":"target","poss":[1,0,0]})", "is \"poss\" a slip"},
        {R"({"type":"fire","t":1 "id":"target"})", "bad JSON"}, {R"({"type":"fire","t":1,"id":"tar)", "bad JSON"},
        {R"({"type":"unit","id":"target","team":"red"})", "declared twice"},
        {R"({"type":"unit","id":"c","team":"red","camo":37})", "for 37 % write 0.37"},
        {R"({"type":"terrain","cell":1,"heights":[[0,0],[0]]})", "row 2 of \"heights\" has 1 values"},
        {R"({"type":"solid","center":[0,0,0],"size":[1,0,1]})", "no volume"},
        {R"({"type":"solid","vertices":[[0,0,0]],"triangles":[[0,0,5]]})", "names vertex 5"},
        {R"({"type":"claim","t":1,"means":"team","team":"green","target":"target","spotted":true})", "unknown team"},
        {R"({"type":"match"})", "a second \"match\""}, {R"([1,2])", "one whole object"}};
    for (const auto& [line, cause] : cases)
        EXPECT_THAT(errorFor(line), AllOf(testing::StartsWith("match.jsonl:7: "), HasSubstr(cause))) << line;
}

TEST(Log, CutAtAnyByteOpensUpToItsLastWholeLine)
{
    const std::string log = Scenario{}.fires({1, 2}).log();
    for (std::size_t size = log.find('\n'); size < log.size(); ++size) {
        const Match match = matchFromLog(log.substr(0, size));
        // Before its first unit it could be a whole map log. After that, only the last line says that it is whole.
        const bool whole
            = size + 1 == log.size() || (match.units.empty() && (log[size] == '\n' || log[size - 1] == '\n'));
        EXPECT_EQ(match.info.complete, whole) << size;
        EXPECT_EQ(match.doubts.size(), whole ? 0 : 1) << size;
    }
    const Match cut = matchFromLog(log.substr(0, log.rfind("\"fire\"")));
    EXPECT_EQ(cut.shotCount(), 1);
    EXPECT_EQ(cut.end, 30);
    EXPECT_FALSE(matchFromReplay(replayOf(cut)).info.complete);
}

// Each body stands 1 m east, 2 m north and 3 m up, and is turned a quarter to the right.
// Unreal: X forward, Y right, Z up, centimetres, left-handed. Unity: Y up, Z forward, left-handed. Godot: Y up, −Z
// forward.
TEST(Log, ConvertsEachEnginesAxes)
{
    for (const Pose& pose : {poseIn("unreal", R"("pos":[200,100,300],"rot":[0,0,0.70710678,0.70710678])"),
             poseIn("unity", R"("pos":[1,3,2],"rot":[0,0.70710678,0,0.70710678])"),
             poseIn("godot", R"("pos":[1,3,-2],"rot":[0,-0.70710678,0,0.70710678])")}) {
        EXPECT_EQ(pose.position, (Vec3{1, 2, 3}));
        EXPECT_EQ(pose.hull, (Attitude{90, 0, 0}));
    }
    // 30° about the engine's right axis lowers the nose in Unity and raises it in Godot.
    EXPECT_EQ(poseIn("unity", R"("pos":[0,0,0],"rot":[0.25881905,0,0,0.96592583])").hull.pitch, -30);
    EXPECT_EQ(poseIn("godot", R"("pos":[0,0,0],"rot":[0.25881905,0,0,0.96592583])").hull.pitch, 30);
}

} // namespace
} // namespace sightline
