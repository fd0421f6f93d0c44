#include "core/foundation/png.h"
#include "tests/app/cli/program.h"
#include "tests/support/scenario.h"

namespace sightline {
namespace {

class Outputs : public testing::Test {
protected:
    void expectRefused(const Words& command, const Path& input) const
    {
        const std::string before = contentOf(input);
        const ProgramResult result = runProgram(command);
        EXPECT_EQ(result.status, 2) << command.front();
        EXPECT_THAT(result.err, HasSubstr("is also an input")) << command.front();
        EXPECT_EQ(contentOf(input), before) << command.front();
    }

    const Scratch scratch;
    const Path log = scratch.write("m.jsonl", Scenario{}.log());
    const Path poses = scratch.write("poses.csv", "t,id,team,x,y,z\n0,a,1,0,0,0\n0,b,2,0,100,0\n5,a,1,0,0,0\n");
};

#ifndef _WIN32
// The match would take many minutes. It is stopped once it has said how far it is.
TEST_F(Outputs, LongWorkReportsProgressAndLeavesNothingWhenStopped)
{
    const char* script
        = R"(set -m; cd "$1"; "$2" generate --scenario rts --units 4000 --duration 150 -o long.slr 2>err &
        until grep -q '% done' err || ! kill -0 $!; do sleep 0.1; done; kill -INT $!; wait $!; echo $?; cat err; ls -A)";
    const Scratch empty;
    const ProgramResult result = runTool("bash", {"-c", script, "bash", empty / "", SIGHTLINE_PROGRAM});
    EXPECT_THAT(result.out, testing::StartsWith("130\n"));
    EXPECT_THAT(result.out, testing::ContainsRegex("Generating: [0-9]+ % done after [0-9]+ s"));
    EXPECT_THAT(result.out, testing::EndsWith("stops it.\nerr\n"));
}

TEST_F(Outputs, AGeneratedMatchIsTheSameWithAGpuOrForWantOfOne)
{
    const auto generated = [&](const std::string& vendors, Words flags, const char* says) {
        flags.insert(flags.begin(),
            {vendors, SIGHTLINE_PROGRAM, "generate", "--units", "2", "--duration", "2", "-o", scratch / "made.slr"});
        EXPECT_THAT(runTool("env", flags).err, HasSubstr(says));
        return contentOf(scratch / "made.slr");
    };
    const std::string plain = generated("UNUSED=", {}, "");
    EXPECT_TRUE(generated("__EGL_VENDOR_LIBRARY_FILENAMES=none", {"--gpu"}, "computed on the CPU") == plain);
#ifdef SIGHTLINE_GPU
    EXPECT_TRUE(generated("UNUSED=", {"--gpu"}, "The land's heights are computed on") == plain);
#endif
}
#endif

TEST_F(Outputs, ReplaceNoRecordingByAnyPathOrLink)
{
    if (!kOnWindows)
        std::filesystem::create_symlink(poses, scratch / "soft.csv");
    std::filesystem::create_hard_link(poses, scratch / "hard.csv");
    const Path tickets = scratch.write("t.csv", "replay,player,time\nposes.csv,b,1\n");
    for (const Path& output : {poses, scratch / (kOnWindows ? "./POSES.csv" : "./soft.csv"), scratch / "hard.csv"}) {
        expectRefused({"compare", poses, "--set-b", "spotting.linger=1", "-o", output}, poses);
        expectRefused({"sweep", poses, "--key", "spotting.linger", "--values", "1,2", "-o", output}, poses);
        expectRefused({"explain", "--tickets", tickets, "-o", output}, poses);
    }
}

TEST_F(Outputs, ReplaceNoFileThatALogRefersTo)
{
    const Path heights = scratch / "valley.png";
    savePng({2, 2, {0, 0, 0, 9}}, heights);
    const Path valley = scratch.write(
        "valley.jsonl", R"({"type":"terrain","file":"valley.png","origin":[0,0],"cell":32,"heights":[0,10]})");
    expectRefused({"viewshed", "--map", valley, "--from", "1,1", "-o", heights}, heights);
}

TEST_F(Outputs, ReplaceNoNotes)
{
    const Path notes = scratch.write("m.jsonl.notes.json", R"({"notes":[]})");
    EXPECT_EQ(runProgram({"compare", log, "--set-b", "foliage.bush=0", "-o", notes}).status, 2);
    EXPECT_EQ(contentOf(notes), R"({"notes":[]})");
}

TEST_F(Outputs, KeepTheModeOfWhatTheyReplace)
{
    using std::filesystem::perms;
    const Path page = scratch.write("r.html", "old");
    std::filesystem::permissions(page, perms::owner_read | perms::owner_write | perms::group_read);
    ASSERT_EQ(runProgram({"report", log, "-o", page}).status, 0);
    EXPECT_EQ(std::filesystem::status(page).permissions(), perms::owner_read | perms::owner_write | perms::group_read);
}

} // namespace

} // namespace sightline
