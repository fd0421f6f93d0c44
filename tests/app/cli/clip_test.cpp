#include "tests/app/cli/program.h"

namespace sightline {
namespace {

class ClipCommand : public testing::Test {
protected:
    ProgramResult clip(const std::string& name, Words flags) const
    {
        flags.insert(flags.begin(), {"clip", match, "-o", scratch / name, "--json"});
        return runProgram(flags);
    }

    nlohmann::json probe(const std::string& name) const
    {
        return runTool("ffprobe", {"-v", "error", "-count_frames", "-show_streams", "-of", "json", scratch / name})
            .json()["streams"][0];
    }

    std::size_t fileCount() const { return std::distance(std::filesystem::directory_iterator(scratch / "."), {}); }

    const Scratch scratch;
    const Path match = scratch.write("m.jsonl", contentOf(projectFile("tests/samples/dispute.jsonl")));
};

TEST_F(ClipCommand, EachFormatHasItsCodecSizeAndEveryFrame)
{
    for (const auto& [name, codec] :
        {std::pair("c.mp4", "h264"), {"c.webm", "vp9"}, {"c.gif", "gif"}, {"c.png", "png"}}) {
        ASSERT_EQ(
            clip(name, {"--from", "9", "--to", "11", "--fps", "10", "--size", "320x180", "--layout", "map"}).err, "");
        const auto stream = probe(name);
        EXPECT_EQ(stream["codec_name"], codec);
        EXPECT_EQ(stream["width"], 320);
        EXPECT_EQ(stream["nb_read_frames"], stream["codec_name"] == "png" ? "1" : "20") << name;
    }
    EXPECT_EQ(probe("c.mp4")["pix_fmt"], "yuv420p");
    for (const char* name : {"c.mp4", "c.webm"}) {
        const auto stream = probe(name);
        for (const char* tag : {"color_space", "color_primaries", "color_transfer"})
            EXPECT_EQ(stream[tag], "bt709") << name << ' ' << tag;
    }
    const std::string bytes = contentOf(scratch / "c.mp4");
    EXPECT_LT(bytes.find("moov"), bytes.find("mdat")); // So that a browser can begin before it has all of it.
}

TEST_F(ClipCommand, AnMp4StaysWithinTheLevelThatWindowsPlays)
{
    const auto with = [&](const char* size, const char* rate) {
        return clip("c.mp4", {"--from", "9", "--to", "9.1", "--layout", "map", "--size", size, "--fps", rate}).err;
    };
    EXPECT_THAT(with("3840x2160", "31"), HasSubstr("from 1 to 30 for a .mp4"));
    EXPECT_THAT(with("4096x2320", "1"), HasSubstr(".webm"));
    with("3840x2160", "30");
    EXPECT_EQ(probe("c.mp4")["level"], 51);
}

TEST_F(ClipCommand, TheEncoderMayBeNamedByARelativePath)
{
    std::filesystem::permissions(
        scratch.write("encoder", "#!/bin/sh\nexec ffmpeg \"$@\"\n"), std::filesystem::perms::owner_all);
    const ProgramResult result = runTool("env",
        {"-C", scratch / ".", "SIGHTLINE_FFMPEG=./encoder", SIGHTLINE_PROGRAM, "clip", match, "--from", "9", "--to",
            "10", "--fps", "2", "--size", "320x180", "--layout", "map", "-o", "c.mp4"});
    ASSERT_EQ(result.status, 0) << result.err;
    EXPECT_EQ(probe("c.mp4")["nb_read_frames"], "2");
}

TEST_F(ClipCommand, AnEventAloneGivesARangeASlowDownAndAHoldWithNoDisplay)
{
    const auto made
        = clip("c.mp4", {"--observer", "a", "--target", "b", "--at", "10", "--fps", "5", "--size", "320x180"}).json();
    EXPECT_EQ(made["from"], 7);
    EXPECT_EQ(made["to"], 12);
    EXPECT_THAT(made["summary"].get<std::string>(), HasSubstr("Spotted by Scout-3"));
    EXPECT_EQ(probe("c.mp4")["nb_read_frames"], "49"); // 4.4 s, 0.6 s at a quarter speed, and 3 s held.
}

TEST_F(ClipCommand, EachShotCanBeDroppedOrGivenALength)
{
    const auto with = [&](const std::string& shots) {
        return clip("c.mp4",
            {"--observer", "a", "--target", "b", "--at", "10", "--fps", "5", "--size", "320x180", "--layout", "map",
                "--shots", shots});
    };
    const auto made = with("cause=1, Evidence=2:map").json();
    EXPECT_EQ(made["from"], 9);
    EXPECT_EQ(made["to"], 10);
    EXPECT_EQ(made["frames"], 24); // 0.4 s, 0.6 s at a quarter speed, and 2 s held.
    EXPECT_THAT(with("evidense").err, HasSubstr("did you mean \"evidence\"?"));
}

TEST_F(ClipCommand, KeepsToASizeLimitOrLeavesNothing)
{
    const Words flags{"clip", projectFile("replays/battle.slr"), "--from", "60", "--to", "63", "--layout", "map",
        "--size", "480x270", "--fps", "10", "-o", scratch / "c.mp4", "--json", "--max-size"};
    const auto within = [&](const std::string& limit) {
        Words all = flags;
        all.push_back(limit);
        return runProgram(all);
    };
    EXPECT_THAT(within("1kB").err, HasSubstr("does not fit in 1 kB"));
    EXPECT_EQ(fileCount(), 1);
    EXPECT_EQ(within("20 kB").json()["squeezed"], true);
    EXPECT_LE(std::filesystem::file_size(scratch / "c.mp4"), 20'000);
    EXPECT_EQ(probe("c.mp4")["nb_read_frames"], "30");
}

TEST_F(ClipCommand, AMissingOrDyingEncoderHarmsNoEarlierClip)
{
    scratch.write("c.mp4", "earlier");
    // It passes the check, which sends one small frame, and dies in the first real one.
    const Path dying = scratch.write(
        "dying", "#!/bin/sh\n[ \"$(head -c 20000 | wc -c)\" -lt 20000 ] || { echo 'No space' >&2; exit 1; }\n");
    std::filesystem::permissions(dying, std::filesystem::perms::owner_all);
    for (const auto& [encoder, words] : {std::pair(scratch / "none", "needs FFmpeg"), {dying, "No space"}}) {
        const ProgramResult result = runTool("env",
            {"SIGHTLINE_FFMPEG=" + encoder.string(), SIGHTLINE_PROGRAM, "clip", match, "--layout", "map", "-o",
                scratch / "c.mp4"});
        EXPECT_EQ(result.status, 2);
        EXPECT_THAT(result.err, HasSubstr(words));
    }
    EXPECT_EQ(contentOf(scratch / "c.mp4"), "earlier");
    EXPECT_EQ(fileCount(), 3);
}

TEST_F(ClipCommand, AnEncoderThatLacksTheCodecIsKilledOrStopsEarlyLeavesNoClip)
{
    for (const auto& [script, words] :
        {std::pair("echo 'Unknown encoder' >&2; exit 1", "cannot make a .mp4: FFmpeg failed: Unknown encoder"),
            {"kill -9 $$", "it was stopped"}, {"head -c 20000 >/dev/null", "before the last frame"}}) {
        const Path encoder = scratch.write("encoder", fmt::format("#!/bin/sh\n{}\n", script));
        std::filesystem::permissions(encoder, std::filesystem::perms::owner_all);
        EXPECT_THAT(runTool("env",
                        {"SIGHTLINE_FFMPEG=" + encoder.string(), SIGHTLINE_PROGRAM, "clip", match, "--layout", "map",
                            "-o", scratch / "c.mp4"})
                        .err,
            HasSubstr(words));
        EXPECT_EQ(fileCount(), 2);
    }
}

TEST_F(ClipCommand, DisputesAndDifferencesGetAFolderAndAReportHoldsAClip)
{
    const auto disputes = clip(
        "d", {"--all-disputes", "--set", "spotting.distance=view_range * 0.1", "--layout", "map", "--format", "png"})
                              .json();
    ASSERT_EQ(disputes["clips"].size(), 1);
    EXPECT_EQ(disputes["clips"][0]["decidedAt"], 10);
    EXPECT_THAT(
        contentOf(scratch / "d/index.html"), AllOf(HasSubstr("src=\"dispute-001.png\""), Not(HasSubstr("<b>Hider"))));
    EXPECT_EQ(clip("t", {"--top-differences", "1", "--set-b", "foliage.bush=0.1", "--layout", "map", "--format", "png"})
                  .json()["clips"]
                  .size(),
        1);

    ASSERT_EQ(runProgram({"report", match, "--clip", scratch / "d/dispute-001.png", "-o", scratch / "r.html"}).err, "");
    EXPECT_THAT(contentOf(scratch / "r.html"), HasSubstr("src=\"data:image/png;base64,iVBORw0KGgo"));
}

TEST_F(ClipCommand, NotesTravelWithASliceAndNameItsRange)
{
    scratch.write("m.jsonl.notes.json", contentOf(projectFile("tests/samples/format-1/every-kind.notes.json")));
    ASSERT_EQ(runProgram({"slice", match, "--from", "8", "--to", "13", "-o", scratch / "s.slr"}).status, 0);
    EXPECT_THAT(contentOf(scratch / "s.slr.notes.json"), AllOf(HasSubstr("the hedge"), Not(HasSubstr("later"))));
    const auto made = runProgram({"clip", scratch / "s.slr", "--range", "the SHOT", "--layout", "map", "--fps", "2",
        "--size", "320x180", "-o", scratch / "c.webm", "--json"});
    EXPECT_EQ(made.json()["frames"], 14);
}

} // namespace

} // namespace sightline
