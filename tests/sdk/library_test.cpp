#include "tests/app/cli/program.h"

#include <csignal>
#include <sightline/sightline.h>

namespace sightline {
namespace {

TEST(Library, WritesAReplayThatItAndTheCommandsReadAlike)
{
    const Scratch scratch;
    const Path file = scratch / "written.slr";
    ReplayWriter writer(file);
    writer.record(R"({"type":"match","axes":"unreal"})");
    writer.record(R"({"type":"terrain","origin":[-50000,-50000],"cell":100000,"heights":[[0,0],[0,0]]})");
    writer.record(R"({"type":"unit","id":"a","team":"blue","viewRange":40000,"camo":0.1})");
    writer.record(R"({"type":"unit","id":"b","team":"red","viewRange":40000,"camo":0.1})");
    EXPECT_THROW(writer.pose(0, "nobody", {0, 0, 0}, {0, 0, 0, 1}), Error);
    EXPECT_THROW(writer.record("{"), Error);
    for (const double seconds : {0, 20}) {
        writer.pose(seconds, "a", {0, 0, 0}, {0, 0, 0, 1});
        writer.pose(seconds, "b", {49000 - 2000 * seconds, 0, 0}, {0, 0, 0, 1}, 45);
    }
    EXPECT_FALSE(std::filesystem::exists(file));
    writer.finish();
    EXPECT_FALSE(std::filesystem::exists(scratch / "written.slr.unfinished.jsonl"));
    EXPECT_THROW(writer.record(R"({"type":"end","t":30})"), Error);

    const Replay replay(file);
    EXPECT_EQ(replay.duration(), 20);
    EXPECT_EQ(nlohmann::json::parse(replay.explain(0, "a", "b"))["reason"], "too-far");
    EXPECT_EQ(nlohmann::json::parse(replay.explain(20, "a", "b"))["distance"], 90);
    const auto printed = runProgram({"events", file.string(), "--json"}).json();
    EXPECT_EQ(printed["digest"], replay.digest());
    EXPECT_EQ(printed["events"], nlohmann::json::parse(replay.events()));
    EXPECT_THROW(replay.state(99), Error);
    EXPECT_THROW(Replay(scratch / "missing.slr"), Error);
}

TEST(LibraryDeathTest, AServerThatCrashesLeavesALogThatOpens)
{
    const Scratch scratch;
    const auto crash = [&] {
        ReplayWriter writer(scratch / "m.slr");
        writer.record(R"({"type":"unit","id":"a","team":"blue"})");
        for (const double seconds : {0, 20})
            writer.pose(seconds, "a", {seconds, 0, 0}, {0, 0, 0, 1});
        std::raise(SIGKILL);
    };
    EXPECT_EXIT(crash(), testing::KilledBySignal(SIGKILL), "");
    EXPECT_EQ(Replay(scratch / "m.slr.unfinished.jsonl").duration(), 20);
}

} // namespace

} // namespace sightline
