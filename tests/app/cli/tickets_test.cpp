#include "tests/app/cli/program.h"
#include "tests/support/firing_line.h"

namespace sightline {
namespace {

class TicketFolder : public testing::Test {
protected:
    void SetUp() override
    {
        std::filesystem::create_directories(scratch / "monday/late");
        // The sniper sees 200 m against 0.37 camouflage, and its victim, with a view range of 150 m, only 113 m.
        scratch.write("monday/late/duel.jsonl",
            Scenario{}
                .observer(R"("name":"Sniper","camo":0.37)")
                .target(R"("name":"Victim","viewRange":150)")
                .record("destroyed", R"("t":12,"id":"target","by":"observer")")
                .log());
        scratch.write("monday/range.jsonl",
            FiringLine(1000).does(1, "lase").does(3, "trigger").observer(R"("name":"Gunner")").log());
    }

    nlohmann::json answersTo(const std::string& rows) const
    {
        return runProgram(
            {"explain", scratch / "monday", "--tickets", scratch.write("t.csv", "replay,player,time,question\n" + rows),
                "-o", scratch / "a.csv", "--json"})
            .json()["tickets"];
    }

    const Scratch scratch;
};

TEST_F(TicketFolder, EachFindsItsReplayAndItsMomentAndGetsItsAnswer)
{
    const auto answers = answersTo(
        ",victim,,\nduel.jsonl,Victim,,Unseen\nrange,Gunner,0:05,shot\n,Sniper,,\n,Nobody,3,\n,Victim,3,why\n");
    EXPECT_EQ(answers[0]["spotted by"], "Sniper");
    EXPECT_EQ(answers[1]["reply"],
        "Our replay of the match shows that Sniper was hidden from you at 0:11. That is because camouflage kept it "
        "hidden beyond 113 m, and you were 200 m apart.");
    EXPECT_THAT(answers[1]["command"].get<std::string>(),
        testing::EndsWith(
            fmt::format("duel.jsonl --at {0}#359{0} --target observer --observer target", kOnWindows ? '"' : '\'')));
    EXPECT_THAT(answers[2]["reply"].get<std::string>(), HasSubstr("your shot at 0:03"));
    EXPECT_THAT(
        contentOf(answers[2]["report"].get<std::string>()), HasSubstr("Where did the shot of Gunner at 0:03.00 go?"));
    EXPECT_THAT(answers[3]["answer"].get<std::string>(), HasSubstr("did not die"));
    EXPECT_THAT(answers[4]["answer"].get<std::string>(), HasSubstr("no recording in the folder holds"));
    EXPECT_THAT(answers[5]["answer"].get<std::string>(), HasSubstr("unseen"));
}

TEST_F(TicketFolder, APlayerInTwoReplaysIsNotGuessedAt)
{
    std::filesystem::copy(scratch / "monday/late/duel.jsonl", scratch / "monday/again.jsonl");
    EXPECT_THAT(answersTo(",Victim,,\n")[0]["answer"].get<std::string>(), HasSubstr("2 recordings hold"));
}

TEST_F(TicketFolder, AReportIsScrubbedInABrowserAndCarriesTheNotes)
{
    const Path match = scratch.write("m.jsonl", contentOf(projectFile("tests/samples/dispute.jsonl")));
    scratch.write("m.jsonl.notes.json", contentOf(projectFile("tests/samples/format-1/every-kind.notes.json")));
    ASSERT_EQ(runProgram({"report", match, "-o", scratch / "r.html"}).status, 0);
    EXPECT_LT(std::filesystem::file_size(scratch / "r.html"), 2'000'000);
    EXPECT_THAT(contentOf(scratch / "r.html"), HasSubstr("the hedge</li>"));
    const auto shownAt = [&](const char* place) {
        const std::string page = runTool("chromium",
            {"--headless", "--no-sandbox", "--disable-gpu", "--disable-background-networking",
                "--host-resolver-rules=MAP * ~NOTFOUND", "--user-data-dir=" + (scratch / "profile").string(),
                "--dump-dom", "file://" + (scratch / "r.html").string() + place})
                                     .out;
        const std::size_t from = page.find("id=\"frame-heading\"");
        return from == std::string::npos ? "" : page.substr(from, page.find("<script>", from) - from);
    };
    EXPECT_THAT(shownAt(""), AllOf(HasSubstr("0:10.00 · SPOTTED"), HasSubstr("&lt;b&gt;Hider&lt;/b&gt; fired")));
    EXPECT_THAT(shownAt("#t=7.3"), AllOf(HasSubstr("0:07.33 · NOT SPOTTED"), HasSubstr("with cover from hedge")));

    ASSERT_EQ(runProgram({"report", match, "--anonymise", "-o", scratch / "r.html"}).status, 0);
    EXPECT_THAT(contentOf(scratch / "r.html"),
        AllOf(Not(HasSubstr("the hedge")), Not(HasSubstr("Hider")), Not(HasSubstr("Scout"))));
}

} // namespace
} // namespace sightline
