#include "tests/app/cli/program.h"
#include "tests/support/files.h"
#include "tests/support/scenario.h"

namespace sightline {
namespace {

std::string misspeltShot()
{
    return Scenario{}
        .target(R"("name":"[FOX] Máxim_Otter")")
        .observer(R"("name":"Heron")")
        .oneRay()
        .bush(190)
        .record("shot", R"("t":6,"id":"target")")
        .log();
}

TEST(Doubts, ReachEveryAnswerAlsoAfterImport)
{
    const Scratch scratch;
    const Path replay = scratch / "m.slr";
    ASSERT_EQ(runProgram({"import", scratch.write("m.jsonl", misspeltShot()), "--anonymise", "-o", replay}).status, 0);
    const auto pair
        = runProgram({"explain", replay, "--at", "7", "--observer", "unit-1", "--target", "unit-2", "--json"}).json();
    EXPECT_EQ(pair["spotted"], nullptr);
    EXPECT_EQ(pair["known"], false);
    EXPECT_EQ(pair["readings"].size(), 2);
    EXPECT_EQ(runProgram({"explain", replay, "--at", "14", "--target", "unit-2", "--json"}).json()["state"], "unknown");
    EXPECT_EQ(runProgram({"events", replay, "--json"}).json()["events"][0]["known"], false);
    EXPECT_EQ(runProgram({"state", replay, "--at", "7", "--json"}).json()["units"]["unit-2"]["known"], false);
    EXPECT_EQ(runProgram({"validate", replay}).status, 1);
    EXPECT_THAT(runProgram({"report", replay, "--at", "7", "--target", "unit-2", "-o", scratch / "r.html"}).out,
        HasSubstr("Cannot tell"));
    EXPECT_THAT(contentOf(scratch / "r.html"), HasSubstr("To settle it"));
    EXPECT_EQ(runProgram({"pin", replay, "--at", "7", "--target", "unit-2", "-o", scratch / "p.slr"}).status, 2);
}

TEST(Doubts, SensesSayThatTheyIgnoreTheRecordedSchedule)
{
    const Scratch scratch;
    const Path rules
        = scratch.write("r.toml", "[sight]\nmodel = \"senses\"\n[sense.eyes]\nrays = true\ninterval = 1\n");
    // The wall goes at 1.2 s. The game looks at 1.5 s, and the sense at 2 s.
    const Path log = scratch.write("m.jsonl",
        Scenario{}
            .match(R"("allChecks":true)")
            .wall(100)
            .record("remove", R"("t":1.2,"id":"wall")")
            .record("claim", R"("t":1.5,"team":"blue","target":"target","spotted":true)")
            .log());
    EXPECT_THAT(runProgram({"audit", log, "--rules", rules}).err, HasSubstr("senses check by their own interval"));
    EXPECT_THAT(runProgram({"events", log, "--rules", rules, "--set", "spotting.schedule=recorded"}).err,
        HasSubstr("keep to their own intervals"));
    EXPECT_THAT(runProgram({"events", log, "--rules", rules}).err, Not(HasSubstr("interval")));
}

TEST(Tickets, MatchWholeNamesApartFromCaseAccentsAndAClanTag)
{
    const Scratch scratch;
    scratch.write("m.jsonl", misspeltShot());
    const Path table = scratch.write(
        "t.csv", "replay,player,time\nm.jsonl,Max,7\nm.jsonl,Ron,7\nm.jsonl,maxim_otter,7\nm.jsonl,HERON [X],7\n");
    const auto tickets = runProgram({"explain", "--tickets", table, "--json"}).json()["tickets"];
    std::vector<std::string> results;
    for (const auto& ticket : tickets)
        results.push_back(ticket["status"].get<std::string>() + " " + ticket["state"].get<std::string>());
    EXPECT_THAT(results, ElementsAre("error ", "error ", "answered unknown", "answered hidden"));
}

TEST(Verify, DoesNotPassAFileWhoseExpectationWasNotRead)
{
    const Scratch scratch;
    const Fields settled = R"("t":3,"observer":"observer","target":"target","spotted":true)";
    const Path folder
        = scratch.write("m.jsonl", Scenario{}.record("expect", settled).record("expects", settled).log()).parent_path();
    const ProgramResult result = runProgram({"verify", folder});
    EXPECT_EQ(result.status, 1);
    EXPECT_THAT(result.out, AllOf(HasSubstr("\"expects\""), HasSubstr("1 of 2 passed")));
}

TEST(TimeLeft, IsRefusedWhereTheClockIsNotKnown)
{
    const Scratch scratch;
    const auto ask = [&](const std::string& log) {
        return runProgram({"state", scratch.write("m.jsonl", log), "--at", "0:05 left", "--json"});
    };
    const auto withoutEnd = [](Scenario scenario) {
        const std::string log = scenario.fires({20}).log();
        return log.substr(0, log.rfind('{'));
    };
    EXPECT_EQ(ask(Scenario{}.log()).json()["t"], 25);
    EXPECT_THAT(ask(withoutEnd({})).err, HasSubstr("timeLimit"));
    EXPECT_EQ(ask(Scenario{}.match(R"("recorder":"observer")").log()).status, 2);
    EXPECT_EQ(ask(withoutEnd(Scenario{}.match(R"("timeLimit":15)"))).json()["t"], 10);
}

TEST(Compare, LeavesOutWhatRestsOnTheGuardsRecordedShots)
{
    const auto report
        = runProgram({"compare", projectFile("replays/far-guard.slr"), "--set-b", "stealth.gain=90", "--json"}).json();
    EXPECT_THAT(report["leftOut"].dump(), HasSubstr("unfairEncounters"));
    EXPECT_THAT(report["measures"].dump(), AllOf(Not(HasSubstr("unfairEncounters")), HasSubstr("\"encounters\"")));
    EXPECT_THAT(runProgram({"compare", projectFile("replays/far-guard.slr"), "--set-b", "spotting.linger=2", "--json"})
                    .json()["leftOut"],
        IsEmpty());
}

TEST(Compare, ListsNoDifferenceOverAWreck)
{
    const Scratch scratch;
    const Path log = scratch.write("m.jsonl", Scenario{}.record("destroyed", R"("t":10,"id":"target")").log());
    EXPECT_EQ(runProgram({"compare", log, "--set-b", "spotting.linger=1", "--json"}).json()["differenceCount"], 0);
}

TEST(RealRecordings, AreNeverConfidentlyWrong)
{
    SKIP_WITHOUT_REAL_FILES();
    const Path desert = realFile("wot/desert-1.8.wotreplay");
    const auto audit = runProgram({"audit", desert, "--map", realFile("wot/73_asia_korea.map.jsonl"), "--json"}).json();
    EXPECT_EQ(audit["counts"]["disagrees"], 0);
    for (const auto& claim : audit["claims"]) {
        // Within 50 m no map matters.
        EXPECT_TRUE(claim["status"] == "unknown" || claim["means"] != "check") << claim;
    }
    EXPECT_THAT(audit["claims"].dump(), HasSubstr("do not fit the map"));
    EXPECT_THAT(runProgram({"validate", desert, "--json"}).json()["problems"], IsEmpty())
        << "with the map from beside it";

    const auto shown = runProgram({"explain", desert, "--at", "1:45", "--target", "4702392", "--json"}).json();
    EXPECT_EQ(shown["state"], "unknown");
    EXPECT_EQ(shown["known"], false);
    EXPECT_EQ(runProgram({"explain", realFile("acmi/sortie.zip.acmi"), "--at", "1491", "--target", "601", "--json"})
                  .json()["state"],
        "unknown");
    for (const char* file : {"blitz/malinovka-9.8.wotbreplay", "acmi/simple.txt.acmi"})
        EXPECT_EQ(runProgram({"state", realFile(file), "--at", "0:20 left"}).status, 2) << file;
}

} // namespace

} // namespace sightline
