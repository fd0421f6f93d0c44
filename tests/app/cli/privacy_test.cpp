#include "core/data/import/source.h"
#include "core/foundation/text.h"
#include "tests/app/cli/program.h"
#include "tests/support/scenario.h"

#include <regex>

namespace sightline {
namespace {

/// A match in which every text that people can write holds the word "secret", or else an account number.
class Leaks : public testing::Test {
protected:
    Leaks()
    {
        std::filesystem::create_directories(scratch / "secret-folder");
        std::filesystem::create_directory(out);
        scratch.write("secret-folder/secret.toml",
            "name = \"secret rules\"\ndescription = \"secret\"\nequipment.secret-foes-flag.camouflage = 0\n");
        scratch.write("secret-folder/secret.jsonl",
            R"({"type":"match","name":"secret game","rules":"secret.toml","startedAt":"secret","host":"secret","mapName":"secret-clan home"}
{"type":"terrain","id":"ground","origin":[-500,-500],"cell":1000,"heights":[[0,0],[0,0]],"by":"secret"}
{"type":"foliage","id":"bush of Secret_Heron","center":[0,190,1],"size":[12,12,12]}
{"type":"unit","id":"77001234","name":"Secret_Heron","team":"secret-clan","viewRange":420,"camo":0.1,"mind":"secret","weapon":{"owner":"secret"}}
{"type":"unit","id":"secret@mail","team":"secret-foes","viewRange":300,"camo":0.1,"vehicleType":"secret@mail's tank","equipment":["secret-foes flag"]}
{"type":"pose","t":0,"id":"77001234","pos":[0,0,0],"chat":"secret"}
{"type":"pose","t":0,"id":"secret@mail","pos":[0,200,0]}
{"type":"guide","layer":"secret","pos":[0,0,0]}
{"type":"chat","text":"secret"}
{"type":"claim","t":1,"means":"team","team":"secret-clan","target":"secret@mail","spotted":false,"state":"secret","terms":{"who":"secret"}}
{"type":"expect","t":1,"observer":"77001234","target":"secret@mail","spotted":true,"note":"secret"}
{"type":"end","t":4,"why":"secret"}
)");
        scratch.write("secret-folder/secret.jsonl.notes.json", R"({"author":"secret","notes":[ // secret
            {"kind":"bookmark","from":1,"text":"SECRET_HERON: ban pending"},
            {"kind":"range","from":1,"to":2,"text":"secret@mail"},
            {"kind":"circle","from":0,"to":3,"at":"77001234","by":"secret"}]})");
    }

    /// Runs a command on the match, and holds all that it printed and wrote to have no secret.
    ProgramResult anonymously(const std::string& command, const std::string& output, Words flags = {}) const
    {
        flags.insert(flags.begin(), {command, log, "--anonymise", "-o", out / output});
        ProgramResult result = runProgram(flags);
        EXPECT_LE(result.status, 1) << result.err;
        EXPECT_TRUE(std::filesystem::exists(out / output));
        std::string bytes = result.out;
        for (const auto& file : std::filesystem::recursive_directory_iterator(out)) {
            if (file.is_regular_file() && !file.path().filename().string().starts_with("private-"))
                bytes += extensionOf(file) == ".slr" ? logOf(readRecording(file)) : contentOf(file);
        }
        EXPECT_THAT(lowerAscii(bytes), AllOf(Not(HasSubstr("secret")), Not(HasSubstr("77001234")))) << command;
        return result;
    }

    const Scratch scratch;
    const Path log = scratch / "secret-folder/secret.jsonl";
    const Path out = scratch / "out";
};

TEST_F(Leaks, NoAnonymisedOutputHoldsANameIdTeamNoteOrPath)
{
    anonymously("import", "i.slr");
    anonymously("export", "e.jsonl");
    anonymously("slice", "s.slr", {"--from", "0", "--to", "3", "--units", "secret@mail"});
    anonymously("pin", "p.jsonl", {"--target", "secret@mail", "--note", "secret"});
    anonymously("report", "r.html");
    for (const char* output : {"c.html", "c.json", "c.csv"})
        anonymously("compare", output,
            {"--against", scratch / "secret-folder/secret.toml", "--set-b", "spotting.max_distance=100"});
    anonymously("sweep", "w.html", {"--key", "foliage.bush", "--values", "0,0.5"});
    EXPECT_THAT(contentOf(out / "e.jsonl.notes.json"), AllOf(HasSubstr("unit-1"), Not(HasSubstr("ban pending"))));
}

TEST_F(Leaks, EquipmentThatNamesATeamIsRenamedAndStillWorks)
{
    const Path match = scratch.write("m.jsonl", Scenario{}.target(R"("equipment":["Red-net"])").log());
    const std::string setting = "equipment.red-net.camouflage=0.5";
    EXPECT_EQ(runProgram({"compare", match, "--set", "equipment.red-net.camouflage=0", "--set-b", setting,
                             "--anonymise", "--json"})
                  .json()["differenceCount"],
        1);

    ASSERT_EQ(runProgram({"export", match, "--set", setting, "--anonymise", "-o", out / "e.jsonl"}).status, 0);
    EXPECT_THAT(lowerAscii(contentOf(out / "e.jsonl")), Not(HasSubstr("red-net")));
    EXPECT_EQ(
        runProgram({"explain", out / "e.jsonl", "--at", "0", "--observer", "unit-1", "--target", "unit-2", "--json"})
            .json()["camouflage"]["terms"]["equipment"],
        0.5);
}

TEST_F(Leaks, ATableThatASettingNamesIsNotNamed)
{
    const Path drag = scratch.write("secret-folder/secret.csv", "mach,cd\n0,0.1\n");
    anonymously(
        "compare", "c.html", {"--set-b", "round.heat.drag=" + drag.string(), "--set-b", "spotting.max_distance=100"});
}

TEST_F(Leaks, TheSenderAloneLearnsWhichIsWhich)
{
    const std::string key = anonymously("export", "e.jsonl").err;
    EXPECT_TRUE(std::regex_search(key, std::regex("Player 1 +unit-1 +Secret_Heron +77001234[^]*team 2 +secret-foes")))
        << key;
}

TEST_F(Leaks, TextStaysOnRequestWithItsNamesReplaced)
{
    ASSERT_EQ(runProgram({"export", log, "--anonymise", "--keep-text", "-o", out / "e.jsonl"}).status, 0);
    EXPECT_THAT(contentOf(out / "e.jsonl.notes.json"),
        AllOf(HasSubstr("Player 1: ban pending"), HasSubstr("\"Player 2\""), Not(HasSubstr("author"))));
}

TEST_F(Leaks, TheNotesOfAnOlderFileAreSetAsideAndNotInherited)
{
    scratch.write("out/s.slr.notes.json", R"({"notes":[{"kind":"bookmark","from":1,"text":"another secret"}]})");
    anonymously("slice", "s.slr", {"--from", "0", "--to", "3"});
    EXPECT_THAT(contentOf(out / "private-notes-of-s.json"), HasSubstr("another secret"));
}

TEST_F(Leaks, APlainCopyKeepsAllOfTheNotes)
{
    ASSERT_EQ(runProgram({"import", log, "-o", out / "i.slr"}).status, 0);
    EXPECT_THAT(contentOf(out / "i.slr.notes.json"),
        AllOf(HasSubstr("author"), HasSubstr("// secret"), HasSubstr("ban pending")));
}

TEST_F(Leaks, AStudysPageNamesNoFolderAndItsResultsAreTheUsersAlone)
{
    scratch.write("secret-folder/broken.slr", "x");
    runProgram({"compare", scratch / "secret-folder", "--against", scratch / "secret-folder/secret.toml", "--set-b",
        "spotting.max_distance=100", "--work", scratch / "work", "-o", out / "c.html"});
    EXPECT_THAT(contentOf(out / "c.html"),
        AllOf(HasSubstr("sightline open secret.jsonl"), HasSubstr("broken.slr: is not"),
            Not(HasSubstr("secret-folder"))));
    if (kOnWindows)
        return;
    using std::filesystem::perms;
    EXPECT_EQ(std::filesystem::status(scratch / "work").permissions(), perms::owner_all);
    EXPECT_EQ(std::filesystem::directory_iterator(scratch / "work")->status().permissions(),
        perms::owner_read | perms::owner_write);
}

TEST_F(Leaks, ALogNamesOnlyFilesInItsOwnFolderOrAmongTheMaps)
{
    const Path mesh = scratch.write("secret-folder/level.obj", "v 0 0 0\nv 1 0 0\nv 0 1 1\nf 1 2 3\n");
    std::vector<std::string> records{R"({"type":"solid","file":"../secret-folder/level.obj"})",
        fmt::format(R"({{"type":"solid","file":"{}"}})", mesh.generic_string()),
        R"({"type":"match","rules":"../secret-folder/secret.toml"})"};
    if (kOnWindows) {
        records.emplace_back(R"({"type":"solid","file":"..\\secret-folder\\level.obj"})");
    } else {
        std::filesystem::create_symlink(mesh, out / "link.obj");
        records.emplace_back(R"({"type":"solid","file":"link.obj"})");
    }
    for (const std::string& record : records) {
        const Path ticket = scratch.write("out/ticket.jsonl", record + "\n");
        const ProgramResult refused = runProgram({"info", ticket});
        EXPECT_EQ(refused.status, 2) << record;
        EXPECT_THAT(refused.err, HasSubstr("--maps"));
        EXPECT_EQ(runProgram({"info", ticket, "--maps", scratch / "secret-folder"}).status, 0) << record;
    }
}

TEST_F(Leaks, ANicknameCannotSteerTheTerminal)
{
    const Path match = scratch.write("m.jsonl", Scenario{}.observer(R"("name":"a\u001b[2J\u009b\u202eb")").log());
    const Path tickets = scratch.write("t.csv", "replay,player,time,\x1b[2J\nm.jsonl,target,1,\x1b[2J\n");
    for (const Words& command : {Words{"info", match}, {"events", match}, {"info", match, "--json"},
             {"explain", match, "--target", "target", "--at", "1"}, {"explain", "--tickets", tickets},
             {"explain", match, "--target", "\x1b[2J?"}}) {
        const ProgramResult result = runProgram(command);
        EXPECT_THAT(result.out + result.err,
            AllOf(HasSubstr("[2J"), Not(HasSubstr("\x1b")), Not(HasSubstr("\xC2\x9B")),
                Not(HasSubstr(std::string{'\xE2', '\x80', '\xAE'}))));
    }
}

TEST_F(Leaks, ClipsAreAnonymousAndAnAnonymousPageHoldsNoOther)
{
    if (!std::filesystem::exists(
            Path(SIGHTLINE_PROGRAM).replace_filename(kOnWindows ? "sightline-clip.exe" : "sightline-clip")))
        GTEST_SKIP() << "clips need the workbench";
    for (const std::string name : {"c.png", "c.gif", "c.mp4", "c.webm"}) {
        anonymously("clip", name,
            {"--layout", "map", "--size", "160x90", "--fps", "2", "--range", "secret@mail", "--target", "secret@mail"});
        anonymously("report", "r.html", {"--clip", out / name});
        const ProgramResult played = runTool("ffmpeg", {"-v", "warning", "-i", out / name, "-f", "null", "-"});
        EXPECT_EQ(played.err, "") << name;
    }
    anonymously("clip", "disputes", {"--layout", "map", "--format", "png", "--all-disputes"});
    anonymously("clip", "differences",
        {"--layout", "map", "--format", "png", "--top-differences", "1", "--set-b", "spotting.max_distance=100"});

    ASSERT_EQ(runProgram({"clip", log, "--layout", "map", "-o", scratch / "named.png"}).status, 0);
    EXPECT_THAT(runProgram({"report", log, "--anonymise", "--clip", scratch / "named.png", "-o", out / "n.html"}).err,
        HasSubstr("may show names"));
    EXPECT_FALSE(std::filesystem::exists(out / "n.html"));
    EXPECT_THAT(runProgram({"clip", log, "--anonymise", "--all-disputes", "--layout", "map", "-o", scratch / ""}).err,
        HasSubstr("named.png: may show names"));

    scratch.write("secret-folder/broken.slr", "x");
    EXPECT_THAT(runProgram({"clip", scratch / "secret-folder", "--top-differences", "1", "--set-b", "fcs.swing=1",
                               "--layout", "map", "-o", scratch / "none"})
                    .out,
        testing::StartsWith("Only 1 of 2 files"));
}

} // namespace

} // namespace sightline
