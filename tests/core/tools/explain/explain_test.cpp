#include "core/tools/explain/exposure.h"
#include "tests/support/scenario.h"

namespace sightline {
namespace {

std::vector<std::string> linesOf(const std::vector<Term>& terms)
{
    std::vector<std::string> lines;
    lines.reserve(terms.size());
    for (const Term& term : terms)
        lines.push_back(fmt::format("{} {}{}", term.name, term.value, term.assumed ? " assumed" : ""));
    return lines;
}

TEST(Sentence, SaysWhyAndWhyNot)
{
    const Scenario named = Scenario{}.observer(R"("name":"Scout-3")");
    EXPECT_EQ(Scenario(named).targetAt(216.5).explainAt().summary,
        "Spotted by Scout-3, gun sight to barrel tip, at 216 m: 54 m inside the limit.");
    EXPECT_EQ(Scenario(named).targetAt(40).explainAt().summary,
        "Spotted by Scout-3 at 40 m: within 50 m, nothing hides a vehicle.");
    EXPECT_EQ(Scenario(named).wall(100).explainAt().summary,
        "Not spotted by Scout-3 at 200 m: all 22 rays are blocked by wall.");
    EXPECT_EQ(Scenario(named).target(R"("camo":0.4)").bush(190).explainAt().summary,
        "Not spotted by Scout-3 at 200 m: 45 m beyond the limit of 155 m, with cover from bush-1.");
    EXPECT_THAT(Scenario(named).record("destroyed", R"("t":1,"id":"observer")").explainAt(2).summary,
        HasSubstr("Scout-3 was destroyed at 0:01.00"));
}

TEST(Sentence, SaysWhenNoCheckWasDue)
{
    const Scenario gone = Scenario{}.wall(100).record("remove", R"("t":0.1,"id":"wall")");
    const Explanation between = gone.explainAt(0.2);
    EXPECT_EQ(between.spotted, true);
    EXPECT_FALSE(between.due);
    EXPECT_THAT(between.summary, HasSubstr("No check was due until 0:00.33, so observer has not seen it yet"));
    EXPECT_THAT(gone.explainAt(1 / 3.0).sections.at(0).lines,
        testing::IsSupersetOf({"Verdict: blocked → spotted", "Open rays: 0 → 22"}));
    EXPECT_THAT(Scenario{}.wall(100, R"("t":0.1)").explainAt(0.2).summary,
        HasSubstr("still has it spotted, but one now would fail"));
}

TEST(Sentence, NamesWhatIsMissing)
{
    const Explanation noRange = Scenario{}.observer(R"("viewRange":null)").targetAt(239).explainAt();
    EXPECT_FALSE(noRange.spotted.has_value());
    EXPECT_THAT(noRange.summary, AllOf(HasSubstr("22 of 22 rays open"), HasSubstr("needed a view range of 350 m")));
    EXPECT_THAT(noRange.missing, ElementsAre("the view range of observer"));
    EXPECT_THAT(Scenario{}.withoutGround().explainAt().missing, ElementsAre("the map"));
    EXPECT_THAT(Scenario{}.record("absent", R"("t":1,"id":"target")").explainAt(2).missing,
        ElementsAre("the position of target"));
}

TEST(Terms, AddUpAndMarkOurGuesses)
{
    const Explanation explanation = Scenario{}
                                        .oneRay()
                                        .bush(100)
                                        .bush(120)
                                        .bush(5, 2)
                                        .fires({0})
                                        .target(R"("equipment":["paint"])")
                                        .observer(R"("equipment":["thermal"])")
                                        .explainAt();
    EXPECT_THAT(linesOf(explanation.sections.at(0).terms),
        ElementsAre("base 0.37", "paint +0.05", "firing −0.25", "Own camouflage 0.17", "bush-3 0", "bush-1 +0.30",
            "bush-2 +0.30", "cover cap −0.15", "thermal −0.225 assumed", "Environment 0.225", "Total 0.395"));
}

TEST(Explanation, OfTwoAlliesIsRefused)
{
    EXPECT_THAT(refusalOf([] { Scenario{}.target(R"("team":"blue")").explainAt(); }), HasSubstr("are allies"));
}

TEST(Explanation, OfAClaimMovesWithinItsSlackToWhereBothArePresent)
{
    const Execution execution
        = Scenario{}
              .record("absent", R"("t":1,"id":"target")")
              .pose(5.2, "target", {0, 200, 0})
              .record("claim", R"("t":5,"observer":"observer","target":"target","spotted":true,"slack":0.3)")
              .run();
    EXPECT_EQ(withinSlack({150, 0, 1}, execution).tick, 156);
    EXPECT_EQ(withinSlack({100, 0, 1}, execution).tick, 100);
}

TEST(Exposure, TellsWhoSpottedFromWhoKeptItSpotted)
{
    const Execution execution = Scenario{}
                                    .wall(100, R"("t":4)")
                                    .record("unit", R"("id":"friend","team":"blue","viewRange":400)")
                                    .pose(2, "friend", {200, 200, 0})
                                    .run();
    const Exposure exposure = exposuresOf(execution, 1, 300).front();
    EXPECT_EQ(exposure.episode->spotter, 0);
    EXPECT_THAT(exposure.episode->keepers, ElementsAre(2));
    EXPECT_EQ(exposure.episode->indicator, 75);
    EXPECT_THAT(exposure.summary, AllOf(HasSubstr("Spotted by observer"), HasSubstr("Now in sight of friend")));
}

TEST(Exposure, DoesNotCallATargetHiddenFromEnemiesThatAreNotRecorded)
{
    const Execution execution = Scenario{}.record("absent", R"("t":1,"id":"observer")").run();
    EXPECT_THAT(
        exposuresOf(execution, 1, 600).front().summary, HasSubstr("1 enemy has no recorded position, and may see it"));
}

} // namespace
} // namespace sightline
