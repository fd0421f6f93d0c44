#include "core/data/rules/listing.h"
#include "core/data/rules/rule_file.h"
#include "core/tools/compare/comparison.h"
#include "core/tools/compare/measures.h"
#include "core/tools/compare/usage.h"
#include "core/tools/view/contrast.h"
#include "tests/support/random_match.h"
#include "tests/support/scenario.h"

namespace sightline {
namespace {

Execution sideB(const Execution& a, const std::vector<std::string>& settings)
{
    return Execution(contextUnder(a.context(), Against{"", settings}.appliedTo(a.rules())));
}

Comparison comparedWith(const Scenario& scenario, const std::vector<std::string>& settings)
{
    const Execution a = scenario.run();
    return compare(a, sideB(a, settings));
}

TEST(Compare, AAgainstAGivesExactlyNothing)
{
    for (const std::string& preset : presetNames()) {
        const Execution a(
            MatchContext(std::make_shared<Match>(randomMatch(2)), std::make_shared<Rules>(loadRules(preset))));
        const Comparison same = compare(a, sideB(a, {}));
        EXPECT_TRUE(same.differences.empty() && same.rules.empty()) << preset;
    }
}

// Seen from the shot at 2 s until 7 s, then 5 s of linger and 1 s of fade.
TEST(Compare, NamesTheOneKeyThatCausesADifferenceAndTheOneThatNeverRan)
{
    const Comparison result = comparedWith(
        Scenario{}.oneRay().bush(190).fires({2}), {"spotting.linger=8", "camouflage.burning=0.9", "foliage.cap=0.6"});
    ASSERT_EQ(result.differences.size(), 1);
    const Difference& difference = result.differences[0];
    EXPECT_EQ(std::tuple(difference.from, difference.until, difference.onlyInB, difference.combination),
        std::tuple(390, 480, true, false));
    EXPECT_THAT(difference.because, ElementsAre("spotting.linger"));
    EXPECT_GT(result.rules.at(2).ran, 0);
    EXPECT_EQ(result.rules.at(2).differences, 0);
    EXPECT_EQ(result.rules.at(1).change.key, "camouflage.burning");
    EXPECT_EQ(result.rules.at(1).ran, 0);
}

// At 200 m the total must be at most 0.571. It is 0.67; either edit takes off 0.06.
TEST(Compare, SaysWhereOnlyACombinationDoesIt)
{
    const Comparison result = comparedWith(
        Scenario{}.oneRay().bush(190), {"foliage.bush=0.24", "class.mbt.camouflage=-0.06", "spotting.fade=2"});
    ASSERT_EQ(result.differences.size(), 1);
    EXPECT_TRUE(result.differences[0].combination);
    EXPECT_THAT(result.differences[0].because, ElementsAre("foliage.bush", "class.mbt.camouflage"));
}

TEST(Compare, CountsTheChecksThatARuleRanInAndDecided)
{
    // One check every 10 ticks, through tick 900; 15 of them fall in the shot's 5 s.
    const Comparison result
        = comparedWith(Scenario{}.oneRay().bush(240).targetAt(200).fires({2}).target(R"("camo":0.7)"),
            {"class.mbt.firing_penalty=0.1"});
    EXPECT_EQ(result.rules.at(0).ran, 15);
    EXPECT_EQ(result.rules.at(0).decided, 15);
    EXPECT_FALSE(result.differences.at(0).onlyInB);
}

TEST(Compare, TheIndicatorCountsWhenItsOwnRuleChanges)
{
    const Comparison result = comparedWith(Scenario{}, {"indicator.delay=1"});
    ASSERT_EQ(result.differences.size(), 1);
    EXPECT_EQ(std::pair(result.differences[0].from, result.differences[0].until), std::pair(30, 75));
}

TEST(Compare, ARuleThatNeverRanChangesNoEvent)
{
    Match match = randomMatch(6);
    match.settle(450);
    const Execution a(MatchContext(std::make_shared<Match>(match), std::make_shared<Rules>(loadRules("armored-0.21"))));
    const std::vector<ListedRule> rules = listRules(a.rules());
    std::vector<std::string> keys;
    std::ranges::transform(rules, std::back_inserter(keys), &ListedRule::key);
    const std::vector<std::size_t> runs = runsOf(keys, a, a.rules());
    int idle = 0;
    for (std::size_t index = 0; index < keys.size(); ++index) {
        const auto value = parseNumber(rules[index].value);
        if (runs[index] > 0 || !value)
            continue;
        const Measure& measure = rules[index].measure;
        const double other = *value > 0.5 ? std::floor(*value / 2) + measure.lowest : std::min(0.9, measure.highest);
        const Execution b = sideB(a, {fmt::format("{}={}", keys[index], other)});
        if (runsOf({keys[index]}, b, a.rules())[0] == 0) {
            EXPECT_EQ(b.timeline().events(), a.timeline().events()) << keys[index];
            ++idle;
        }
    }
    EXPECT_GT(idle, 50);
}

TEST(Compare, ARuleThatOnlyGunsReadHasRun)
{
    // The ally is in no check, since grid sight makes none, and nobody but the gunner has a thermal sight.
    const Execution gunner = Scenario{}
                                 .rules("rts-circle")
                                 .observer(R"("equipment":["thermal"])")
                                 .record("gunner", R"("t":1,"id":"observer","action":"trigger")")
                                 .run();
    EXPECT_THAT(runsOf({"equipment.thermal.thermal", "class.td.height"}, gunner, gunner.rules()), ElementsAre(1, 0));
    const Execution shell = Scenario{}.record("fire", R"("t":1,"id":"observer","velocity":[0,900,0])").run();
    EXPECT_THAT(runsOf({"ballistics.gravity", "fcs.swing"}, shell, shell.rules()), ElementsAre(1, 0));
}

TEST(Contrast, LinesUpTermsAndMarksThoseThatDiffer)
{
    const Execution a = Scenario{}.oneRay().bush(190).run();
    std::vector<std::string> differing;
    for (const ContrastRow& row :
        contrastOf(explain(a, {0, 0, 1}), explain(sideB(a, {"class.mbt.camouflage=0.03"}), {0, 0, 1}))) {
        if (row.differs())
            differing.push_back(row.name + " " + row.b);
    }
    EXPECT_THAT(
        differing, ElementsAre("class +0.03", "Own camouflage 0.40", "Total 0.70", "Spotting distance 155.0 m"));
}

// Shown from 2 s to 13 s and from 15 s to 28 s, of 901 ticks. The shot at 17 s is fired in plain sight.
TEST(Measures, MatchAHandCount)
{
    const auto groups = measure(Scenario{}.oneRay().bush(190).fires({2, 15, 17}).run());
    const auto meanFor = [&](const char* team, Metric metric) {
        const Sample& sample = groups.at({Grouping::Team, team})[metric];
        return meanOf(sample.thousandths, sample.count).value();
    };
    EXPECT_EQ(meanFor("red", Metric::TimeToFirstSpot), 2);
    EXPECT_EQ(meanFor("red", Metric::SpottingDistance), 200);
    EXPECT_NEAR(meanFor("red", Metric::TimeSpotted), 100.0 * 720 / 901, 0.001);
    EXPECT_EQ(meanFor("red", Metric::SpottedAfterFiring), 100);
    EXPECT_NEAR(meanFor("red", Metric::ShotsFromUnseen), 200.0 / 3, 0.001);
    EXPECT_NEAR(meanFor("red", Metric::Flicker), 600 * 30.0 / 901, 0.001);
    EXPECT_NEAR(meanFor("blue", Metric::RaysCast), 91 * 30.0 / 901, 0.001);
}

TEST(Overlay, HoldsOnlyTheChangesAndReadsBackTheSame)
{
    const Scratch scratch;
    scratch.write("base.toml", "extends = \"wot\"\nfoliage.cap = 0.7\n");
    const Path mine = scratch.write("mine.toml", "extends = \"base.toml\"\nfoliage.bush = 0.4 # assumed\n");
    const Rules rules = Against{mine.string(), {"equipment.net.camouflage=0.1"}}.appliedTo({});
    saveOverlay(rules, scratch / "saved.toml");
    EXPECT_EQ(contentOf(scratch / "saved.toml"),
        "extends = \"base.toml\"\n\n[foliage]\nbush = 0.4  # assumed; was 0.5\n\n[equipment.net]\ncamouflage = 0.1  # "
        "new\n");
    EXPECT_THAT(changesBetween(rules, loadRules((scratch / "saved.toml").string())), IsEmpty());
    EXPECT_THAT(refusalOf([&] { saveOverlay(rules, scratch / "base.toml"); }), HasSubstr("extend that file"));
    EXPECT_EQ(parentOf(parseRules(printRules(rules), "embedded")), "wot");
}

} // namespace
} // namespace sightline
