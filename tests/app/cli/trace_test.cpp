#include "tests/app/cli/program.h"

namespace sightline {
namespace {

TEST(TraceCommand, GivesEachTickAsExplainDoesInJsonAndCsv)
{
    const Scratch scratch;
    const Path match = projectFile("replays/shot.slr");
    const auto ticks = runProgram({"trace", match, "--observer", "scout", "--target", "viper", "--from", "5.9", "--to",
                                      "6.1", "--json", "-o", scratch / "t.csv"})
                           .json()["ticks"];
    ASSERT_EQ(ticks.size(), 7);
    for (const auto& tick : ticks) {
        const auto explained = runProgram(
            {"explain", match, "--observer", "scout", "--target", "viper", "--at", "#" + tick["tick"].dump(), "--json"})
                                   .json();
        for (const char* field : {"t", "spotted", "distance", "spottingDistance"})
            EXPECT_EQ(tick[field], explained[field]) << field;
        for (const auto& [name, value] : explained["camouflage"]["terms"].items())
            EXPECT_EQ(tick[name], value) << name;
    }
    EXPECT_EQ(ticks[2]["spotted"], false);
    EXPECT_EQ(ticks[3]["spotted"], true);
    const std::string csv = contentOf(scratch / "t.csv");
    EXPECT_EQ(std::ranges::count(csv, '\n'), 8);
    EXPECT_THAT(csv, testing::StartsWith(R"("t","tick","spotted","distance","base")"));
}

TEST(TraceCommand, GivesAGunnersFieldsAndAGuardsMeter)
{
    const Path range = projectFile("replays/stale-range.slr");
    const auto gun
        = runProgram({"trace", range, "--shooter", "anvil", "--from", "9", "--to", "9", "--json"}).json()["ticks"][0];
    const auto state = runProgram({"state", range, "--at", "9", "--json"}).json();
    for (const auto& [name, value] : state["units"]["anvil"]["fcs"].items())
        EXPECT_EQ(gun[name], value) << name;
    EXPECT_EQ(gun["fired"], true);
    EXPECT_THAT(runProgram({"trace", range, "--shooter", "anvil"}).out, HasSubstr("\"barn\""));

    const Path guard = projectFile("replays/far-guard.slr");
    EXPECT_EQ(runProgram({"trace", guard, "--observer", "guard", "--target", "shade", "--from", "6", "--json"})
                  .json()["ticks"][0]["meter"],
        runProgram({"explain", guard, "--observer", "guard", "--target", "shade", "--at", "6", "--json"})
            .json()["meter"]["value"]);
    EXPECT_THAT(
        runProgram({"trace", guard, "--observer", "guard", "--target", "shade", "--from", "6", "--to", "2"}).err,
        HasSubstr("before it begins"));
}

} // namespace
} // namespace sightline
