#include "tests/app/cli/program.h"
#include "tests/support/files.h"

namespace sightline {
namespace {

TEST(SurveyCommand, PrintsItsFiguresAndDrawsThem)
{
    const Scratch scratch;
    const std::string map
        = scratch
              .write("flat.map.jsonl", R"({"type":"terrain","origin":[-200,-200],"cell":400,"heights":[[0,0],[0,0]]})")
              .string();
    const std::string picture = (scratch / "seen.png").string();
    const ProgramResult one = runProgram({"survey", "--map", map, "--from", "-10,0", "--view-range", "100", "--camo",
        "0", "--step", "1", "-o", picture, "--json"});
    ASSERT_EQ(one.status, 0) << one.err;
    EXPECT_NEAR(one.json()["sees"].get<double>(), 31'416, 60);
    EXPECT_THAT(contentOf(picture), testing::StartsWith("\x89PNG"));
    EXPECT_THAT(runProgram({"survey", "--map", map, "--step", "50"}).out,
        AllOf(HasSubstr("No place sees any ground first"), HasSubstr("64 places")));
    EXPECT_EQ(runProgram({"survey", "--map", map, "-o", map}).status, 2);
    EXPECT_THAT(runProgram({"survey", "--map", map, "--step", "50", "--start", "0,0", "--start", "0,0"}).out,
        HasSubstr("cannot be weighed"));
    EXPECT_GT(runProgram({"survey", "--map", map, "--from", "0,0", "--rules", "stealth", "--json"}).json()["sees"], 0);
    EXPECT_EQ(runProgram({"survey", "--map", map, "--from", "0,0", "--step", "50", "--facing", "1e308"}).status, 0);
    EXPECT_THAT(runProgram({"survey", "--map", map, "--step", "0"}).err, HasSubstr("more than 0"));
}

TEST(CompareCommand, NamesAnEditInEveryMatchAndKeepsAPlayersNameOutOfAnAnonymousReport)
{
    const Scratch scratch;
    const std::string match = projectFile("tests/samples/dispute.jsonl").string();
    const std::string other = (scratch / "part.slr").string();
    ASSERT_EQ(runProgram({"slice", match, "--from", "0", "--to", "5", "-o", other}).status, 0);
    const std::string edits = scratch.write("b.map.jsonl", R"({"type":"remove","id":"hedge"})").string();
    const nlohmann::json report = runProgram({"compare", match, other, "--map-b", edits, "--json"}).json();
    EXPECT_THAT(
        report["headline"].get<std::string>(), AllOf(HasSubstr("removing hedge exposes"), HasSubstr("more a match")));
    EXPECT_THAT(report["differences"][0]["command"].get<std::string>(), HasSubstr("--map-b " + edits));

    const ProgramResult hidden = runProgram(
        {"compare", match, "--set-b", "unit.Scout-3.viewRange=530", "--map-b", edits, "--anonymise", "--json"});
    EXPECT_THAT(hidden.out, AllOf(HasSubstr("unit.unit-1.viewRange"), Not(HasSubstr("Scout")), Not(HasSubstr(edits))));
    const std::string table = scratch.write("b.csv", "id,equipment\na,Scout-3\nnobody,\n").string();
    EXPECT_THAT(lowerAscii(runProgram({"compare", match, "--stats-b", table, "--anonymise"}).out),
        AllOf(HasSubstr("unnamed-item-1"), Not(HasSubstr("scout-3")), Not(HasSubstr("scout_3"))));
    const std::string idle = scratch.write("c.csv", "id,camo\nnobody,0.1\n").string();
    EXPECT_THAT(runProgram({"compare", match, "--stats-b", idle, "--anonymise", "--json"}).out,
        HasSubstr("without --anonymise"));
}

} // namespace
} // namespace sightline
