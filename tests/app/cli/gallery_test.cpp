#include "tests/app/cli/program.h"

namespace sightline {
namespace {

TEST(Gallery, EachEntryShowsWhatItPromisesAndAllAreSmall)
{
    const auto gallery = nlohmann::json::parse(contentOf(projectFile("replays/gallery.json")));
    ASSERT_GE(gallery.size(), 7);
    std::uintmax_t bytes = 0;
    for (const auto& entry : gallery) {
        const Path file = projectFile("replays") / entry["file"].get<std::string>();
        const auto answer = entry.contains("shooter")
            ? runProgram({"shots", file, "--at", entry["at"], "--shooter", entry["shooter"], "--json"})
                  .json()["shots"][0]
            : runProgram({"explain", file, "--at", entry["at"], "--observer", entry.value("observer", ""), "--target",
                             entry["target"], "--json"})
                  .json();
        EXPECT_THAT(
            answer.value("meter", answer)["summary"].get<std::string>(), HasSubstr(entry["says"].get<std::string>()))
            << file;
        bytes += std::filesystem::file_size(file);
    }
    EXPECT_LT(bytes, 10'000'000);
}

TEST(Gallery, EachStagedDisputeTurnsOnItsOneRule)
{
    const auto storyOf = [](const std::string& name, const std::string& setting) {
        std::string story;
        const auto events
            = runProgram({"events", projectFile("replays/" + name + ".slr"), "--set", setting, "--json"}).json();
        for (const auto& event : events["events"]) {
            if (event.value("team", "") == "blue")
                story += event["kind"].get<std::string>() + " ";
        }
        return story;
    };
    const std::string asRecorded = "spotting.fade=1";
    EXPECT_EQ(storyOf("barrel", asRecorded), "spotted ");
    EXPECT_EQ(storyOf("barrel", "class.td.barrel=3"), "");
    EXPECT_EQ(storyOf("shot", asRecorded), "spotted lingering fading hidden ");
    EXPECT_EQ(storyOf("shot", "foliage.firing_loss=0"), "");
    EXPECT_EQ(storyOf("eleventh-bush", asRecorded), "spotted ");
    EXPECT_EQ(storyOf("eleventh-bush", "foliage.past_limit=unlimited"), "");
    EXPECT_EQ(storyOf("smoke", asRecorded), "spotted hidden spotted ");
    EXPECT_EQ(storyOf("dash", asRecorded), "");
    EXPECT_THAT(storyOf("dash", "spotting.intervals=[[50,0.1],[500,0.8]]"), testing::StartsWith("spotted "));
    EXPECT_EQ(storyOf("proximity", asRecorded), "spotted ");
    EXPECT_EQ(storyOf("proximity", "spotting.proximity=0"), "");
}

TEST(Generate, WritesAReplayThatTheOtherCommandsRead)
{
    const Scratch scratch;
    ASSERT_EQ(runProgram({"generate", "--seed", "3", "--scenario", "Town", "--units", "4", "--duration", "0:05",
                             "--rules", "wot", "-o", scratch / "g.slr"})
                  .status,
        0);
    const auto info = runProgram({"info", scratch / "g.slr", "--json"}).json();
    EXPECT_EQ(info["duration"], 5);
    EXPECT_EQ(info["units"].size(), 4);
    EXPECT_EQ(info["rules"], "wot");
    const ProgramResult bad = runProgram({"generate", "--scenario", "forrest", "-o", scratch / "h.slr"});
    EXPECT_EQ(bad.status, 2);
    EXPECT_THAT(bad.err, HasSubstr("did you mean \"forest\"?"));
}

} // namespace
} // namespace sightline
