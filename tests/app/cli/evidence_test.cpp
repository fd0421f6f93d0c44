#include "tests/app/cli/program.h"
#include "tests/support/scenario.h"

namespace sightline {
namespace {

class Evidence : public testing::Test {
protected:
    const Scratch scratch;
    const Scenario scenario = Scenario{}
                                  .oneRay()
                                  .match(R"("timeLimit":900)")
                                  .observer(R"("name":"=1+1")")
                                  .target(R"("name":"<b>Ёжик</b>")")
                                  .bush(190)
                                  .fires({2});
    const Path log = scratch.write("match.jsonl", scenario.log());
};

TEST_F(Evidence, APlayerIsFoundByPartOfANameInAnyScriptAndCase)
{
    scratch.write("broken.slr", "x");
    const ProgramResult found = runProgram({"find", scratch / "", "--player", "ежИК", "--json"});
    EXPECT_EQ(found.status, 0);
    EXPECT_THAT(found.out, HasSubstr("match.jsonl"));
    EXPECT_THAT(found.out + found.err, HasSubstr("broken.slr"));
    EXPECT_THAT(runProgram({"find", scratch / "", "--player", "nobody"}).out, Not(HasSubstr("match.jsonl")));

    const auto episodes = runProgram({"explain", log, "--target", "ёж", "--json"}).json()["episodes"];
    ASSERT_EQ(episodes.size(), 1);
    EXPECT_EQ(episodes[0]["from"], 2);
    for (const char* time : {"-14:57", "14:57 left", "#90", "3"})
        EXPECT_EQ(
            runProgram({"explain", log, "--target", "ёж", fmt::format("--at={}", time), "--json"}).json()["tick"], 90)
            << time;
}

TEST_F(Evidence, AuditExitsWith1OnlyForADispute)
{
    const auto statusAt = [&](int t) {
        return runProgram(
            {"audit",
                scratch.write("claimed.jsonl",
                    Scenario(scenario)
                        .record("claim",
                            fmt::format(
                                R"("t":{},"means":"check","observer":"observer","target":"target","spotted":true)", t))
                        .log())})
            .status;
    };
    EXPECT_EQ(statusAt(2), 0);
    EXPECT_EQ(statusAt(20), 1);
}

TEST_F(Evidence, AReportIsOnePageInWhichNamesStayText)
{
    ASSERT_EQ(runProgram({"report", log, "-o", scratch / "r.html"}).status, 0);
    const std::string page = contentOf(scratch / "r.html");
    EXPECT_THAT(page,
        AllOf(
            HasSubstr("Spotted by =1+1"), HasSubstr("&#60;b&#62;Ёжик"), HasSubstr("<svg"), HasSubstr("holding fire")));
    EXPECT_THAT(page,
        AllOf(Not(HasSubstr("<b>Ё")), Not(HasSubstr("http://")), Not(HasSubstr("https://")), Not(HasSubstr(" src="))));
    ASSERT_EQ(runProgram({"report", log, "--anonymise", "-o", scratch / "r.html"}).status, 0);
    EXPECT_THAT(contentOf(scratch / "r.html"), AllOf(Not(HasSubstr("Ёжик")), HasSubstr("Spotted by Player 1")));
}

TEST_F(Evidence, APinnedVerdictIsVerifiedAndAnEmptyFolderFails)
{
    const Path folder = scratch / "pins";
    std::filesystem::create_directory(folder);
    EXPECT_EQ(runProgram({"verify", folder}).status, 2);
    ASSERT_EQ(runProgram({"pin", log, "--target", "target", "-o", folder / "a.slr"}).status, 0);
    EXPECT_EQ(runProgram({"verify", folder}).status, 0);
    EXPECT_EQ(
        runProgram({"verify", folder, "--set", "spotting.max_distance=150", "--junit", scratch / "j.xml"}).status, 1);
    EXPECT_THAT(contentOf(scratch / "j.xml"),
        AllOf(HasSubstr(R"(tests="1" failures="1" errors="0")"), HasSubstr("<failure"), Not(HasSubstr("<b>"))));
}

TEST_F(Evidence, TicketsGoOnPastABadRowAndNamesStayText)
{
    const Path tickets = scratch.write(
        "t.csv", "Monday's queue\n\nTicket;Replay;Player;Time\n1;gone.slr;x;1\n2;match.jsonl;ёжик;0:20\n");
    const ProgramResult result = runProgram({"explain", "--tickets", tickets});
    EXPECT_THAT(result.err, HasSubstr("t.csv:4"));
    EXPECT_THAT(result.out,
        AllOf(HasSubstr(R"("1","gone.slr","x","1","error")"), HasSubstr(R"("answered","hidden","0:02.00","'=1+1")")));
}

TEST_F(Evidence, BrokenNotesStopACopyBeforeItIsWritten)
{
    scratch.write("match.jsonl.notes.json", "{");
    EXPECT_EQ(runProgram({"import", log, "-o", scratch / "y.slr"}).status, 2);
    EXPECT_FALSE(std::filesystem::exists(scratch / "y.slr"));
}

TEST_F(Evidence, SlipsInFiguresAreNamed)
{
    const Path bare
        = scratch.write("bare.jsonl", Scenario{}.observer(R"("viewRange":null,"camo":null,"view_range":400)").log());
    const auto complaintsWith
        = [&](const char* table) { return runProgram({"info", bare, "--stats", scratch.write("s.csv", table)}).err; };
    EXPECT_THAT(complaintsWith("id,camo,veiwRange\nobservr,0.1,400\n"),
        AllOf(HasSubstr("column \"veiwRange\""), HasSubstr("row for \"observr\""), HasSubstr("field \"view_range\"")));
    EXPECT_THAT(complaintsWith("id;viewRange\nobserver;1,200\n"), HasSubstr("thousands or decimals"));
    EXPECT_EQ(complaintsWith("id;viewRange;camo;equipment\nobserver;400;0,125;paint\u00a0optics\n"),
        runProgram({"info", bare}).err);
}

TEST(RoughTime, AReportIsAboutTheNearestSpotOrTheWariestGuard)
{
    const Scratch scratch;
    const auto summaryOf = [&](const char* file, const char* target, const char* time) {
        return runProgram({"report", projectFile(file).string(), "--target", target, "--at", time, "-o",
                              (scratch / "r.html").string(), "--json"})
            .json()["summary"]
            .get<std::string>();
    };
    EXPECT_THAT(summaryOf("tests/samples/dispute.jsonl", "b", "3"), HasSubstr("%. Spotted by Scout-3"));
    EXPECT_THAT(
        summaryOf("replays/far-guard.slr", "shade", "6"), AllOf(HasSubstr("Guard-1"), Not(HasSubstr("vehicle"))));
}

TEST(BlindShots, ADeathThatOnlyEndsADoubtIsNotOne)
{
    const Scratch scratch;
    const Path log = scratch.write("m.jsonl", R"({"type":"unit","id":"a","team":"blue"}
{"type":"unit","id":"b","team":"red"}
{"type":"pose","t":0,"id":"a","pos":[0,0,0]}
{"type":"pose","t":0,"id":"b","pos":[0,200,0]}
{"type":"destroyed","t":5,"id":"b","by":"a"})");
    EXPECT_EQ(runProgram({"explain", log.string(), "--target", "b", "--json"}).json()["story"][0]["summary"],
        "Destroyed by a");
}

} // namespace
} // namespace sightline
