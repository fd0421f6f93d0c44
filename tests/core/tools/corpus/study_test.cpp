#include "core/tools/corpus/runner.h"
#include "core/tools/corpus/tables.h"
#include "core/tools/corpus/totals.h"
#include "tests/app/cli/program.h"
#include "tests/support/scenario.h"

#include <csignal>
#include <random>
#ifndef _WIN32
#include <sys/resource.h>
#endif

namespace sightline {
namespace {

/// Twelve matches in which a shot gives the target away after 1, 2, … 12 s.
class Corpus : public testing::Test {
protected:
    Corpus()
    {
        std::filesystem::create_directory(folder);
        for (int second = 1; second <= 12; ++second)
            scratch.write(fmt::format("in/{:02}.jsonl", second),
                Scenario{}.oneRay().match(R"("mapName":"=<b>")").bush(190).fires({static_cast<double>(second)}).log());
        study.against.settings = {"spotting.linger=8"};
    }

    static Json overall(const Json& report, std::string_view measure)
    {
        return *std::ranges::find_if(
            report["measures"], [&](const Json& row) { return row["measure"] == measure && row["by"] == "all"; });
    }

    const Scratch scratch;
    const Path folder = scratch / "in";
    Study study;
};

TEST_F(Corpus, ResultsMergeInAnyOrderToTheSameBytes)
{
    const auto merged = [&](const auto& files) {
        Totals totals(study);
        for (const Path& file : files)
            totals.add(file, studyMatch(study, file, {}));
        return totals.report().dump();
    };
    std::vector<Path> files = matchesAmong({folder});
    const std::string forward = merged(files);
    std::ranges::shuffle(files, std::mt19937(1));
    EXPECT_EQ(merged(files), forward);
    EXPECT_EQ(StudyRunner(study, scratch / "work").run(files, {3}).dump(), forward);
}

#ifndef _WIN32
TEST_F(Corpus, AResultThatCannotBeStoredStopsTheStudy)
{
    rlimit usual{};
    getrlimit(RLIMIT_FSIZE, &usual);
    const rlimit full{100, usual.rlim_max};
    const auto handler = std::signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &full);
    const std::string refusal
        = refusalOf([&] { StudyRunner(study, scratch / "work").run(matchesAmong({folder}), {}); });
    setrlimit(RLIMIT_FSIZE, &usual);
    std::signal(SIGXFSZ, handler);
    EXPECT_THAT(refusal, HasSubstr("a result cannot be stored"));
}
#endif

TEST_F(Corpus, ASummaryOverFewerFilesSaysSoFirstAndDrawsNoNever)
{
    study.against.settings = {"foliage.fallen=0.1"};
    const auto run = [&] { return StudyRunner(study, scratch / "work").run(matchesAmong({folder}), {}); };
    EXPECT_THAT(ruleRows(run())[1][3], HasSubstr("never"));

    std::string key = "a";
    for (int part = 0; part < 40'000; ++part)
        key += ".a";
    scratch.write("in/deep.jsonl", Scenario{}.match(fmt::format(R"("rulesToml":"{} = 1")", key)).log());
    const Json report = run();
    EXPECT_THAT(fidelityWords(report), testing::StartsWith("Only 12 of 13 files"));
    EXPECT_EQ(ruleRows(report)[1][3], "0");
}

TEST_F(Corpus, AStoredResultDependsOnTheFilesThatItsMatchNames)
{
    // The bush alone hides the target, so taking it away matters only while it gives cover.
    const Path match = scratch.write("m.jsonl", Scenario{}.oneRay().match(R"("rules":"game.toml")").bush(190).log());
    study.against.settings = {"foliage.bush=0"};
    const auto differencesWith = [&](const char* rules) {
        scratch.write("game.toml", rules);
        return StudyRunner(study, scratch / "work").run({match}, {})["differenceCount"];
    };
    EXPECT_EQ(differencesWith("foliage.bush = 0.5"), 1);
    EXPECT_EQ(differencesWith("foliage.bush = 0"), 0);
}

// The times 1 to 12 have a mean of 6.5 and a standard error of 3.45 / √12, so the interval is near 6.5 ± 1.95.
TEST_F(Corpus, IntervalsAreThoseOfTheTextbookAndPaired)
{
    const Json row = overall(StudyRunner(study, scratch / "work").run(matchesAmong({folder}), {}), "timeToFirstSpot");
    EXPECT_EQ(row["a"]["mean"], 6.5);
    EXPECT_NEAR(row["a"]["interval"][0], 4.55, 0.5);
    EXPECT_NEAR(row["a"]["interval"][1], 8.45, 0.5);
    EXPECT_EQ(row["change"]["interval"], Json({0, 0}));
}

TEST_F(Corpus, AStoppedRunGoesOnWhereItWas)
{
    const StudyRunner runner(study, scratch / "work");
    const std::vector<Path> files = matchesAmong({folder});
    const auto stopHalfWay = [](double done) {
        if (done >= 0.5)
            throw Cancelled();
    };
    EXPECT_THROW(runner.run(files, {1, stopHalfWay}), Cancelled);
    EXPECT_EQ(std::ranges::count_if(files, [&](const Path& file) { return runner.isDone(file); }), 6);
    EXPECT_EQ(runner.run(files, {}), StudyRunner(study, scratch / "fresh").run(files, {}));

    scratch.write("in/01.jsonl", Scenario{}.log());
    EXPECT_FALSE(runner.isDone(files[0]));
    study.against.settings = {"spotting.linger=9"};
    EXPECT_FALSE(StudyRunner(study, scratch / "work").isDone(files[1]));
}

TEST_F(Corpus, EveryFileIsAccountedForAndUsersTextStaysText)
{
    scratch.write("in/broken.slr", "x");
    const std::string log = Scenario{}.oneRay().fires({20}).bush(190).log();
    scratch.write("in/it's cut.jsonl", log.substr(0, log.size() - 5));
    ASSERT_EQ(runProgram({"import", folder / "01.jsonl", "-o", folder / "copy.slr"}).status, 0);
    const ProgramResult result = runProgram({"compare", folder, "--set-b", "foliage.bush=0", "--work", scratch / "work",
        "--json", "-o", scratch / "r.html", "-o", scratch / "r.csv"});
    EXPECT_EQ(result.status, 1);
    EXPECT_EQ(result.json()["counts"], nlohmann::json::parse(R"({"done":12,"partial":1,"duplicate":1,"failed":1})"));
    EXPECT_THAT(result.json()["differences"][0]["command"].get<std::string>(),
        HasSubstr((kOnWindows ? R"(it's cut.jsonl" --at "#0")" : R"(it'\''s cut.jsonl' --at '#0')")
            + std::string(" --target target --observer observer --set-b foliage.bush=0")));
    EXPECT_THAT(contentOf(scratch / "r.html"),
        AllOf(HasSubstr("not who would have won"), HasSubstr("<svg"), Not(HasSubstr("<b>"))));
    EXPECT_THAT(contentOf(scratch / "r.csv"), HasSubstr(R"("map","'=<b>")"));
}

TEST_F(Corpus, OneFileListsItsDifferencesAndNoUsableFileIsAnError)
{
    const auto difference = runProgram({"compare", folder / "02.jsonl", "--set-b", "spotting.linger=8", "--json"})
                                .json()["differences"]
                                .at(0);
    const auto expected = nlohmann::json::parse(
        R"({"team":"blue","target":"target","from":13,"to":16,"onlyIn":"b","because":["spotting.linger"]})");
    for (const auto& [name, value] : expected.items())
        EXPECT_EQ(difference[name], value) << name;
    EXPECT_EQ(runProgram({"compare", folder / "02.jsonl", "--against", "armored-0.21"}).status, 0);
    EXPECT_EQ(runProgram({"compare", scratch.write("a.slr", "x"), scratch / "b.slr", "--against", "wot", "--work",
                             scratch / "work"})
                  .status,
        2);
    EXPECT_THAT(
        runProgram({"compare", folder, "--set-b", "foliage.bsh=1"}).err, HasSubstr("did you mean \"foliage.bush\""));
}

TEST_F(Corpus, ADifferenceInAShotOpensOnItsShooter)
{
    const auto report
        = runProgram({"compare", projectFile("replays/override.slr"), "--set-b", "fcs.slew_rate=0.001", "--json"})
              .json();
    const auto shot
        = std::ranges::find_if(report["differences"], [](const auto& one) { return !one["shooter"].is_null(); });
    ASSERT_NE(shot, report["differences"].end());
    EXPECT_THAT(
        shot->at("command").get<std::string>(), AllOf(HasSubstr("--shooter anvil"), Not(HasSubstr("--target"))));
}

TEST_F(Corpus, ASweepGivesAPointForEachValue)
{
    const Json report
        = Json::parse(runProgram({"sweep", folder, "--key", "spotting.linger", "--from", "0", "--to", "6", "--steps",
                                     "3", "--work", scratch / "work", "--json", "-o", scratch / "s.html"})
                .out);
    EXPECT_EQ(report["values"], Json({"0", "3", "6"}));
    // The target is shown for 5 s, the linger and 1 s; the observer, who is the other half of the mean, never.
    for (int point = 0; point < 3; ++point)
        EXPECT_NEAR(overall(report, "timeSpotted")["points"][point]["mean"], 50.0 * (6 + 3 * point) * 30 / 901, 0.002);
}

} // namespace
} // namespace sightline
