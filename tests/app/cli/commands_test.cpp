#include "core/data/rules/rule_file.h"
#include "tests/app/cli/program.h"
#include "tests/support/scenario.h"

namespace sightline {
namespace {

class Commands : public testing::Test {
protected:
    const Scratch scratch;
    const Path log
        = scratch.write("match.jsonl", Scenario{}.oneRay().observer(R"("name":"Scout-3")").bush(190).fires({2}).log());
};

TEST_F(Commands, InfoCountsTheRecords)
{
    const auto info = runProgram({"info", log, "--json"}).json();
    EXPECT_EQ(info["duration"], 30);
    EXPECT_EQ(info["tickRate"], 30);
    EXPECT_EQ(info["complete"], true);
    EXPECT_EQ(info["units"][0]["name"], "Scout-3");
    for (const auto& [name, count] :
        {std::pair("poses", 2), {"shots", 1}, {"claims", 0}, {"solids", 0}, {"foliage", 1}})
        EXPECT_EQ(info["counts"][name], count) << name;
}

TEST_F(Commands, ExplainGivesTheWholeWorking)
{
    const auto check
        = runProgram({"explain", log, "--at", "0:02", "--observer", "Scout-3", "--target", "target", "--json"}).json();
    EXPECT_EQ(check["spotted"], true);
    EXPECT_EQ(check["reason"], "seen");
    EXPECT_EQ(check["distance"], 200);
    EXPECT_EQ(check["camouflage"]["terms"]["firing"], 0.25);
    EXPECT_NEAR(check["spottingDistance"], 50 + 350 * (1 - 0.12 - 0.102), 1e-9);
    EXPECT_EQ(check["rays"][0]["open"], true);
    EXPECT_EQ(check["rays"][0]["foliage"][0]["id"], "bush-1");
    EXPECT_NEAR(check["rays"][0]["foliage"][0]["value"], 0.102, 1e-9);
    EXPECT_THAT(runProgram({"explain", log, "--at", "#59", "--target", "target", "--json"}).json()["summary"],
        testing::StartsWith("target is hidden from team blue. Not spotted by Scout-3"));
}

TEST_F(Commands, EventsAndStateAgree)
{
    const auto spot = runProgram({"events", log, "--json"}).json()["events"][1];
    EXPECT_EQ(spot,
        nlohmann::json::parse(
            R"({"t":2,"tick":60,"kind":"spotted","team":"blue","target":"target","observer":"observer","distance":200})"));
    const auto unit = runProgram({"state", log, "--at", "8", "--json"}).json()["units"]["target"];
    EXPECT_EQ(unit["visibility"]["blue"], "lingering");
    EXPECT_EQ(unit["pos"], nlohmann::json({0, 200, 0}));
}

TEST_F(Commands, ImportKeepsTheRulesInForceAndExportGivesTheSameDigest)
{
    const auto digest = [](const Path& file) { return runProgram({"events", file, "--json"}).json()["digest"]; };
    ASSERT_EQ(runProgram({"import", log, "--set", "spotting.linger=2", "-o", scratch / "a.slr"}).status, 0);
    ASSERT_EQ(runProgram({"export", scratch / "a.slr", "-o", scratch / "b.jsonl"}).status, 0);
    ASSERT_EQ(runProgram({"import", scratch / "b.jsonl", "-o", scratch / "c.slr"}).status, 0);
    EXPECT_NE(digest(scratch / "a.slr"), digest(log));
    EXPECT_EQ(digest(scratch / "c.slr"), digest(scratch / "a.slr"));
    EXPECT_EQ(contentOf(scratch / "c.slr"), contentOf(scratch / "a.slr"));
}

TEST_F(Commands, RulesListsAndPrintsAFileThatWorks)
{
    EXPECT_EQ(runProgram({"rules", "--json"}).json()["presets"].size(), presetNames().size());
    const Path printed = scratch.write("mine.toml", runProgram({"rules", "print", "wot"}).out);
    EXPECT_EQ(runProgram({"rules", "print", printed, "--json"}).json()["rules"]["foliage.bush"]["value"], 0.5);
}

TEST_F(Commands, BadInputGetsOneLineAndStatus2)
{
    const std::string before = contentOf(log);
    std::vector<std::pair<Words, std::string>> cases{{{"info", scratch / "none.slr"}, "no such file"},
        {{"info", scratch / ""}, "is a folder"},
        {{"info", scratch.write("x.slr", "GIF89a")}, "is not a Sightline replay"},
        {{"info", scratch.write("e.jsonl", "")}, "is empty"}, {{"state", log, "--at", "31"}, "after the end"},
        {{"explain", log, "--at", "1", "--target", "nobody"}, "no unit is named"},
        {{"events", log, "--set", "foliage.bush=30"}, "write 0.30"}, {{"export", log, "-o", log}, "is also an input"},
        {{"import", log, "-o", scratch / "no/x.slr"}, "cannot write"}, {{"evnets", log}, "did you mean \"events\"?"},
        {{"state", log}, "--at is required"}};
    if (!kOnWindows)
        cases.emplace_back(Words{"open", log}, "no display");
    for (const auto& [arguments, cause] : cases) {
        const ProgramResult result = runProgram(arguments);
        EXPECT_EQ(result.status, 2) << cause;
        EXPECT_EQ(result.out, "");
        EXPECT_THAT(result.err, HasSubstr(cause));
        EXPECT_EQ(std::ranges::count(result.err, '\n'), 1) << result.err;
    }
    EXPECT_EQ(contentOf(log), before);
}

TEST_F(Commands, ACutLogWarnsOnStandardErrorAndStillGivesJson)
{
    const std::string text = contentOf(log);
    const ProgramResult result
        = runProgram({"info", scratch.write("cut.jsonl", text.substr(0, text.size() - 5)), "--json"});
    EXPECT_EQ(result.status, 0);
    EXPECT_EQ(result.json()["complete"], false);
    EXPECT_THAT(result.err, HasSubstr("cut.jsonl:9: the log is cut"));
}

} // namespace
} // namespace sightline
