#include "tests/app/cli/program.h"
#include "tests/support/scenario.h"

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

TEST(Godot, WritesVariablesLooksMovesAndRaysInItsOwnAxes)
{
    const Scratch scratch;
    std::filesystem::copy(projectFile("sdk/godot"), scratch / "game", std::filesystem::copy_options::recursive);
    scratch.write("game/records.gd", R"(extends SceneTree
func _idle(_delta):
	var recorder = load("res://addons/sightline/recorder.gd").new()
	var head = Spatial.new()
	root.add_child(head)
	head.translation = Vector3(1, 2, -3)
	head.rotation_degrees = Vector3(10, -90, 0)
	recorder.start("res://records.jsonl")
	recorder.write("solid", {"id": "door", "center": Vector3(), "size": Vector3(1, 1, 1)})
	for id in ["a", "b"]:
		recorder.add_unit(id, id)
		recorder.add_pose(0, id, head, {"look": recorder.look_of(head)})
	recorder.set_vars(1, "a", {"checkPoints": [Vector3(0, 1, -2)]})
	recorder.add_move(2, "door", head)
	recorder.add_sound(3, "a", 18)
	recorder.add_spawn(3, "b")
	recorder.add_share(3, "a", "b")
	recorder.add_check(4, "a", "b", true, null, [{"from": Vector3(), "to": Vector3(0, 0, -9), "open": true}])
	recorder.finish(5)
	quit()
)");
    runTool("env",
        {"HOME=" + (scratch / ".").string(), "timeout", "60", "godot3-server", "--path", (scratch / "game").string(),
            "-s", "records.gd"});
    const Match match = matchFromLog(contentOf(scratch / "game/records.jsonl"));
    ASSERT_EQ(match.inputEvents.size(), 5);
    EXPECT_EQ(match.tracks[0].samples[0].pose().look, (Look{90, 10}));
    EXPECT_EQ(match.inputEvents[0].as<SetVars>()->vars, (Vars{{"checkPoints", std::vector<Vec3>{{0, 2, 1}}}}));
    EXPECT_EQ(match.inputEvents[1].as<Move>()->center, (Vec3{1, 3, 2}));
    EXPECT_EQ(match.claims[0].rays[0].to, (Vec3{0, 9, 0}));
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
