#include "tests/sdk/recorded.h"

#include <fstream>

namespace sightline {
namespace {

/// Runs the add-ons in Godot itself. Debian 12 has only Godot 3, so SIGHTLINE_GODOT4 names the other.
class Godot : public testing::TestWithParam<int> {
protected:
    void SetUp() override
    {
        const char* program = GetParam() == 3 ? "godot3-server" : std::getenv("SIGHTLINE_GODOT4");
        if (program == nullptr)
            GTEST_SKIP() << "scripts/engines runs the tests in Godot 4";
        m_program = program;
        std::filesystem::copy(projectFile(GetParam() == 3 ? "sdk/godot" : "sdk/godot4"), game(),
            std::filesystem::copy_options::recursive);
    }

    Path game() const { return m_scratch / "game"; }

    std::string playedWith(const std::string& bug)
    {
        std::string log = (m_scratch / "match.jsonl").string();
        play({"--log=" + log, "--bug=" + bug});
        return log;
    }

    /// Puts a script of tests/sdk/godot in place of the example's, and gives the log that it writes.
    Path run(const std::string& name, const std::string& extra = {})
    {
        std::ofstream(game() / "example/game.gd") << contentOf(projectFile("tests/sdk/godot/" + name + ".gd"));
        play({}, extra);
        return game() / (name + ".jsonl");
    }

private:
    void play(const Words& options, const std::string& extra = {})
    {
        // After a mistake in a script, Godot runs on for ever.
        Words words{"HOME=" + (m_scratch / ".").string(), "EXTRA=" + extra, "timeout", "300", m_program, "--path",
            game(), "--fixed-fps", "30"};
        if (GetParam() == 4)
            words.insert(words.end(), {"--headless", "--"});
        words.insert(words.end(), options.begin(), options.end());
        const ProgramResult result = runTool("env", words);
        EXPECT_EQ(result.status, 0) << result.err;
        EXPECT_THAT(result.err, Not(HasSubstr("SCRIPT ERROR")));
    }

    Scratch m_scratch;
    std::string m_program;
};

INSTANTIATE_TEST_SUITE_P(Sdk, Godot, testing::Values(3, 4), testing::PrintToStringParamName());

TEST_P(Godot, AgreesOnEveryClaimThatIsNotBorderlineAndOnEveryProbe)
{
    const std::string log = playedWith("none");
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

TEST_P(Godot, ABuildingThatTheGamesRaysIgnoreIsDiagnosed)
{
    const auto best = runProgram({"audit", playedWith("barn"), "--json"}).json()["diagnoses"][0];
    EXPECT_EQ(best["kind"], "occluder");
    EXPECT_EQ(best["value"], "barn");
}

TEST_P(Godot, AWrongFiringPenaltyIsDiagnosed)
{
    const auto best = runProgram({"audit", playedWith("firing"), "--json"}).json()["diagnoses"][0];
    EXPECT_EQ(best["kind"], "term");
    EXPECT_EQ(best["value"], "firing");
}

TEST_P(Godot, WritesRecordsInItsOwnAxesAndDoubtsThoseWithABadNumber)
{
    const Match match = matchFromLog(contentOf(run("records")));
    EXPECT_EQ(match.info.seed, 9007199254740993);
    EXPECT_EQ(match.info.name, "ab\nc");
    ASSERT_EQ(match.inputEvents.size(), 5);
    EXPECT_EQ(match.tracks[0].samples[0].pose().look, (Look{90, 10}));
    EXPECT_EQ(match.inputEvents[0].as<SetVars>()->vars,
        (Vars{{"checkPoints", std::vector<Vec3>{{0, 2, 1}}}, {"heat", VarValue()}}));
    EXPECT_EQ(match.inputEvents[1].as<Move>()->center, (Vec3{1, 3, 2}));
    EXPECT_EQ(match.claims[0].rays[0].to, (Vec3{0, 9, 0}));
    EXPECT_FALSE(match.tracks[0].poseAt(120));
    ASSERT_EQ(match.doubts.size(), 1);
    EXPECT_THAT(match.doubts[0].touches, ElementsAre(Touch{Doubted::Sounds, kNoUnit, 120}));
    expectInsideSolidToBeSet(game());
}

TEST_P(Godot, TakesEveryKindOfCollider)
{
    const Path log = run("lanes");
    expectLanes(log,
        {"blocked", "blocked", "blocked", "blocked", "blocked", "unknown", "blocked", "unknown", "blocked", "seen",
            "seen", "blocked", "seen", "blocked", "blocked"});
    expectWhatMovesToBeFollowed(log);

    const Match match = matchFromLog(contentOf(log));
    expectSolidWithin(match, "csg", {-3, -0.5, 0}, {3, 0.5, 4});
    EXPECT_NEAR(volumeOfMesh(match, "csg"), 6 * 4 - 2 * 2, 0.01);
    expectSolidWithin(match, "grid/0,0,-1", {19.75, 0, 0}, {20.25, 2, 2});
    expectSolidWithin(match, "scaled", {37, 1, 0}, {43, 3, 2});
    expectSolidWithin(match, "flat", {58.5, 0, 0}, {62.5, 0, 4});
    expectSolidWithin(match, "capsule", {79, -1, 0}, {81, 1, 4});
    EXPECT_NEAR(volumeOfMesh(match, "capsule"), std::numbers::pi * (2 + 4.0 / 3), 0.25);
    EXPECT_NEAR(volumeOfMesh(match, "mirrored"), 8, 0.01);
    expectSolidWithin(match, "ball@2", {139, -1, 0}, {141, 1, 2});
    expectSolidWithin(match, "grown@2", {219, -0.5, 0}, {227, 0.5, 2});
    expectSolidWithin(match, "floor", {-5000, -5000, 0}, {5000, 5000, 0});
    ASSERT_EQ(match.map.foliage.size(), 1);
    EXPECT_TRUE(match.map.foliage[0].approximate);

    // Godot's own rays are a second opinion on those figures.
    EXPECT_GT(std::ranges::count(match.map.probes, true, &Probe::blocked), 30);
    EXPECT_THAT(runProgram({"validate", log}).out, AllOf(HasSubstr("\"egg\""), Not(HasSubstr("probe"))));
}

TEST_P(Godot, AChangeThatIsSeenLateIsDoubted)
{
    expectALateLookToBeDoubted(run("lanes", "crowd"));
}

TEST_P(Godot, AColliderOfUnknownSizeLeavesNoRayCertainlyOpen)
{
    const Path log = run("lanes", "soft");
    EXPECT_EQ(reasonIn(log, 0.2), "blocked");
    EXPECT_EQ(reasonIn(log, 12.2), "unknown");
}

} // namespace

} // namespace sightline
