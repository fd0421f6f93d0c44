#include "tests/support/files.h"
#include "tests/support/scenario.h"

namespace sightline {
namespace {

// With the bush's 0.30 the spotting distance is 165.5 m, and without it 270.5 m.
TEST(ApproximateFoliage, LeavesUnknownOnlyTheVerdictsThatRestOnIt)
{
    const auto behindIt
        = [](double y) { return Scenario{}.oneRay().targetAt(y).bush(y - 10, 5, R"("approximate":true)"); };
    EXPECT_EQ(behindIt(150).explainAt().spotted, true);
    EXPECT_EQ(behindIt(300).explainAt().spotted, false);
    EXPECT_EQ(behindIt(200).explainAt().spotted, std::nullopt);
    EXPECT_THAT(behindIt(200).explainAt().summary, HasSubstr("only a box"));
    EXPECT_THAT(behindIt(200).story(), ElementsAre("unknown@0"));
    EXPECT_TRUE(matchFromReplay(replayOf(matchFromLog(behindIt(200).log()))).map.foliage.at(0).approximate);
}

TEST(OwnFigures, CamouflageOnTheMoveAndAfterFiringReplaceTheRulesPenalties)
{
    for (const char* rules : {"armored-0.21", "wot"}) {
        const auto target = [&] { return Scenario{}.rules(rules).target(R"("camoMoving":0.2,"camoFiring":0.08)"); };
        const auto ownAt
            = [](const Scenario& scenario) { return scenario.jsonAt(5)["camouflage"]["own"].get<double>(); };
        EXPECT_NEAR(ownAt(target()), 0.37, 1e-9);
        EXPECT_NEAR(ownAt(target().pose(10, "target", {50, 200, 0})), 0.2, 1e-9);
        EXPECT_NEAR(ownAt(target().fires({5})), 0.08, 1e-9);
    }
}

} // namespace
} // namespace sightline
