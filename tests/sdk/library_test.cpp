#include "tests/app/cli/program.h"

#include <cstdlib>
#include <future>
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

TEST(Library, AuditsComparesAndAnswersATicketAsTheCommandsDo)
{
    using nlohmann::json;
    const std::string file = projectFile("tests/samples/dispute.jsonl").string();
    EXPECT_EQ(json::parse(Replay(file).audit())["agreement"], 1);
    const std::string blind = "spotting.max_distance=100";
    const json disputed = json::parse(Replay(file, {}, {}, {blind}).audit());
    EXPECT_GT(disputed["counts"]["disagrees"], 0);
    EXPECT_EQ(disputed, runProgram({"audit", file, "--set", blind, "--json"}).json());

    const Replay replay(file);
    const json compared = json::parse(replay.compare({}, {blind}));
    EXPECT_GT(compared["differenceCount"], 0);
    EXPECT_EQ(compared, runProgram({"compare", file, "--set-b", blind, "--json"}).json());
    EXPECT_THROW(replay.compare({}), Error);
    EXPECT_THROW(replay.compare("no such rules"), Error);

    const json answered = json::parse(replay.ticket("b", "0:11"));
    EXPECT_EQ(answered["spotted by"], "Scout-3");
    EXPECT_THAT(answered["reply"].get<std::string>(), HasSubstr("You fired"));
    const Scratch scratch;
    const Path table = scratch.write("t.csv", fmt::format("replay,player,time\n\"{}\",b,0:11\n", file));
    const json row = runProgram({"explain", "--tickets", table, "--json"}).json()["tickets"][0];
    for (const char* column : {"state", "spotted at", "spotted by", "answer", "reply"})
        EXPECT_EQ(answered.at(column), row.at(column));
    EXPECT_THROW(replay.ticket("nobody", "0:11"), Error);
    EXPECT_THROW(replay.ticket("b", "0:11", "why"), Error);
}

TEST(Library, MayBeUsedFromThreadsThatEnd)
{
    const auto digest = [] { return Replay(projectFile("replays/thermal.slr")).digest(); };
    for (int thread = 0; thread < 3; ++thread)
        EXPECT_EQ(std::async(std::launch::async, digest).get(), digest());
}

TEST(LibraryDeathTest, AServerThatCrashesLeavesALogThatOpens)
{
    const Scratch scratch;
    const auto crash = [&] {
        ReplayWriter writer(scratch / "m.slr");
        writer.record(R"({"type":"unit","id":"a","team":"blue"})");
        for (const double seconds : {0, 20})
            writer.pose(seconds, "a", {seconds, 0, 0}, {0, 0, 0, 1});
        std::_Exit(9); // No destructor runs, and no buffer is written.
    };
    EXPECT_EXIT(crash(), testing::ExitedWithCode(9), "");
    EXPECT_EQ(Replay(scratch / "m.slr.unfinished.jsonl").duration(), 20);
}

} // namespace

} // namespace sightline
