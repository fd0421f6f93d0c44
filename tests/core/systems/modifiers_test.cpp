#include "core/tools/explain/flips.h"
#include "tests/support/scenario.h"

namespace sightline {
namespace {

constexpr const char* kModifiers = R"(
[vars.unit]
stance = "stand"
cloaked = false
[vars.world]
night = false
[modifier.prone]
when = "target.stance == 'prone'"
camouflage = 0.25
[modifier.night]
when = "world.night"
view_range_factor = 0.4
[modifier.cloak]
when = "target.cloaked"
hides = true
)";

Scenario modified(const Fields& vars)
{
    return Scenario{}.ruleFile(kModifiers).target(R"("vars":{)" + vars + "}");
}

TEST(Modifiers, ChangeCamouflageAndViewRangeAndAreNamed)
{
    // 50 + 350 × (1 − 0.62), and 50 + (160 − 50) × (1 − 0.37).
    const Json prone = modified(R"("stance":"prone")").jsonAt();
    EXPECT_NEAR(prone["spottingDistance"].get<double>(), 183, 1e-9);
    EXPECT_THAT(prone["summary"].get<std::string>(), AllOf(HasSubstr("Not spotted"), HasSubstr("modifier prone")));
    const Json night = modified("").match(R"("vars":{"night":true})").jsonAt();
    EXPECT_NEAR(night["spottingDistance"].get<double>(), 119.3, 1e-9);
    EXPECT_EQ(night["modifiers"][1]["viewRangeFactor"], 0.4);
    EXPECT_EQ(night["modifiers"][2]["active"], false);
}

TEST(Modifiers, HidingBeatsProximityAndGridSight)
{
    for (const char* model : {"rays", "circle", "terrace"}) {
        Scenario scene = modified(R"("cloaked":true)").targetAt(20).set(std::string("sight.model=") + model);
        scene.record("set", R"("t":2,"id":"target","vars":{"cloaked":false})");
        EXPECT_EQ(scene.explainAt(1).reason, "undetected") << model;
        EXPECT_EQ(scene.story().front(), "spotted@60") << model;
    }
}

TEST(Modifiers, AnUnknownOneIsTriedBothWays)
{
    EXPECT_EQ(modified(R"("stance":null)").targetAt(180).explainAt().spotted, true);
    EXPECT_EQ(modified(R"("stance":null)").targetAt(280).explainAt().spotted, false);
    const Explanation between = modified(R"("stance":null)").explainAt();
    EXPECT_EQ(between.spotted, std::nullopt);
    EXPECT_THAT(between.missing, ElementsAre(HasSubstr("stance")));
}

TEST(Modifiers, ANearMissOrAWrongTypeInTheLogIsADoubtUntilItIsSet)
{
    for (const char* vars : {R"("Stance":"prone")", R"("stance":2)"}) {
        const Scenario scene = modified(vars).record("set", R"("t":5,"id":"target","vars":{"stance":"stand"})");
        EXPECT_EQ(scene.explainAt(1).spotted, std::nullopt) << vars;
        EXPECT_EQ(scene.explainAt(1).doubts.size(), 1) << vars;
        EXPECT_EQ(scene.explainAt(6).spotted, true) << vars;
    }
    EXPECT_EQ(modified(R"("ammo":30)").explainAt().spotted, true);
}

TEST(Modifiers, FlipsTryVariablesAndTheLatestSetAsAWhole)
{
    const Execution execution
        = modified(R"("stance":"prone")").record("set", R"("t":5,"id":"target","vars":{"stance":"stand"})").run();
    EXPECT_THAT(flipsOf(explain(execution, {180, 0, 1}), execution.context()).lines(),
        testing::IsSupersetOf({"target with stance still prone, as before 0:05.00", "target with cloaked true",
            "the world with night true"}));
}

} // namespace
} // namespace sightline
