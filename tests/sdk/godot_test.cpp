#include "tests/app/cli/program.h"

namespace sightline {
namespace {

/// Plays the example game in Godot itself.
std::string playedInGodot(const Scratch& scratch, const std::string& bug)
{
    std::filesystem::copy(projectFile("sdk/godot"), scratch / "game", std::filesystem::copy_options::recursive);
    const std::string log = (scratch / "match.jsonl").string();
    const ProgramResult game = runTool("env",
        {"HOME=" + (scratch / ".").string(), "godot3-server", "--path", (scratch / "game").string(), "--fixed-fps",
            "30", "--log=" + log, "--bug=" + bug});
    EXPECT_EQ(game.status, 0) << game.err;
    return log;
}

TEST(Godot, AgreesOnEveryClaimThatIsNotBorderlineAndOnEveryProbe)
{
    const Scratch scratch;
    const std::string log = playedInGodot(scratch, "none");
    const auto validation = runProgram({"validate", log, "--json"}).json();
    EXPECT_THAT(validation["problems"], IsEmpty());
    EXPECT_EQ(validation["step"]["number"], 4);

    const auto audit = runProgram({"audit", log, "--json"}).json();
    std::array<int, 2> agreed{};
    for (const auto& claim : audit["claims"]) {
        if (claim["status"] == "agrees")
            ++agreed[claim["spotted"].get<bool>() ? 1 : 0];
        else
            EXPECT_EQ(runProgram({"explain", log, "--at", claim["t"].dump(), "--observer", claim["observer"],
                                     "--target", claim["target"], "--json"})
                          .json()["borderline"],
                true)
                << claim;
    }
    EXPECT_GT(std::ranges::min(agreed), 500);
}

TEST(Godot, ABuildingThatTheGamesRaysIgnoreIsDiagnosed)
{
    const Scratch scratch;
    const auto best = runProgram({"audit", playedInGodot(scratch, "barn"), "--json"}).json()["diagnoses"][0];
    EXPECT_EQ(best["kind"], "occluder");
    EXPECT_EQ(best["value"], "barn");
}

TEST(Godot, AWrongFiringPenaltyIsDiagnosed)
{
    const Scratch scratch;
    const auto best = runProgram({"audit", playedInGodot(scratch, "firing"), "--json"}).json()["diagnoses"][0];
    EXPECT_EQ(best["kind"], "term");
    EXPECT_EQ(best["value"], "firing");
}

} // namespace

} // namespace sightline
