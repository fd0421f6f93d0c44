#include "core/tools/audit/audit.h"
#include "core/tools/evidence/anonymise.h"
#include "core/tools/evidence/slice.h"
#include "core/tools/explain/exposure.h"
#include "core/tools/explain/rough_time.h"
#include "core/tools/validate/validate.h"
#include "tests/support/files.h"
#include "tests/support/scenario.h"

namespace sightline {
namespace {

/// 0.37 and a bush of 0.30 hide it beyond 165.5 m. A shot leaves 0.12 and 0.102, and shows it within 322 m.
Scenario inABush()
{
    return Scenario{}.oneRay().bush(190);
}

Scenario withAMisspeltShot()
{
    return inABush().record("shot", R"("t":6,"id":"target")");
}

std::optional<bool> spottedIn(const Execution& execution, double t)
{
    return explain(execution, {execution.match().clock().ticks(t), 0, 1}).spotted;
}

TEST(Doubt, AMisspeltShotLeavesUnknownOnlyWhatItCouldReverse)
{
    const Execution execution = withAMisspeltShot().run();
    EXPECT_EQ(spottedIn(execution, 5.9), false);
    EXPECT_EQ(spottedIn(execution, 6), std::nullopt);
    EXPECT_EQ(spottedIn(execution, 10.9), std::nullopt);
    EXPECT_EQ(spottedIn(execution, 11), false);
    EXPECT_EQ(withAMisspeltShot().wall(100).explainAt(7).spotted, false);
    EXPECT_EQ(withAMisspeltShot().targetAt(160).explainAt(7).spotted, true);
}

TEST(Doubt, AnUnknownAnswerLeadsWithTheServerAndGivesEachReadingAndTheCure)
{
    EXPECT_EQ(withAMisspeltShot()
                  .record("claim", R"("t":6.2,"team":"blue","target":"target","spotted":true)")
                  .explainAt(7)
                  .summary,
        "The server says that team blue spotted target at 0:06.20. Cannot tell whether observer saw target at 200 m: "
        "records of type \"shot\" are not read, and look like \"fire\". As recorded, not spotted; if target fired at "
        "0:06.00, spotted. To settle it: write \"fire\", or if it is your own, give it a name unlike ours.");
}

TEST(Doubt, ATeamsStateIsUnknownForAsLongAsTheSpotWouldLinger)
{
    // Checks at 200 m fall every 10 ticks. The last that could pass is at 320, and linger and fade take 180 from the
    // next.
    EXPECT_THAT(withAMisspeltShot().story(), ElementsAre("unknown@180", "hidden@510"));
    EXPECT_THAT(inABush().fires({6}).story(), testing::IsSupersetOf({"spotted@180", "hidden@510"}));
}

TEST(Doubt, UnlistedEquipmentCouldDoAnythingButSeeThroughAWall)
{
    const auto carrying = [] { return Scenario{}.target(R"("equipment":["camo_net"])"); };
    EXPECT_EQ(carrying().explainAt().spotted, std::nullopt);
    EXPECT_EQ(carrying().wall(100).explainAt().spotted, false);
    EXPECT_EQ(carrying().targetAt(50).explainAt().spotted, true);
    EXPECT_EQ(carrying().targetAt(401).explainAt().spotted, false) << "no camouflage at all still leaves 400 m";
    EXPECT_EQ(carrying().set("equipment.camo_net.camouflage=0.1").explainAt().spotted, true);
}

TEST(Doubt, AnUnrecordedTurretDecidesNothing)
{
    // Behind a wall that ends 4 m to its left, only the barrel, turned that way, can be seen.
    const auto behind = [](const std::string& turret, double end) {
        return Scenario{}
            .targetAt(200, "\"turret\":" + turret)
            .record("solid", fmt::format(R"("center":[{},190,5],"size":[40,1,10])", 20 - end));
    };
    EXPECT_EQ(behind("-90", 4).explainAt().spotted, true);
    EXPECT_EQ(behind("0", 4).explainAt().spotted, false);
    const Explanation unknown = behind("null", 4).explainAt();
    EXPECT_EQ(unknown.spotted, std::nullopt);
    EXPECT_THAT(unknown.summary,
        AllOf(HasSubstr("the turret angle of target is not recorded"), HasSubstr("to the left, spotted")));
    EXPECT_EQ(behind("null", 12).explainAt().spotted, false);
    EXPECT_EQ(behind("null", -5).explainAt().spotted, true);
    EXPECT_EQ(
        audit(
            behind("null", 4).record("claim", R"("t":5,"observer":"observer","target":"target","spotted":true)").run())
            .claims.at(0)
            .status,
        ClaimStatus::Unknown);
}

TEST(Doubt, AUnitThatDoesNotFitTheMapHasUncertainRays)
{
    // A tank is 2.4 m tall. One that hovers at 2 m fits; one that is 3 m up for a third of the 30 s does not.
    const auto hovering = [](double height, double from) {
        return Scenario{}.pose(from - 0.05, "target", {0, 200, 0}).pose(from, "target", {0, 200, height});
    };
    EXPECT_EQ(hovering(2, 1).explainAt().spotted, true);
    EXPECT_EQ(hovering(3, 22).explainAt().spotted, true);
    const Explanation explanation = hovering(3, 19).explainAt();
    EXPECT_EQ(explanation.spotted, std::nullopt);
    EXPECT_EQ(explanation.rays.count(Clearance::Uncertain), 22);
    EXPECT_EQ(hovering(3, 19).target(R"("class":"aircraft")").explainAt().spotted, true);
    EXPECT_EQ(hovering(3, 19).target(R"("camo":0.9)").explainAt().spotted, false) << "no map brings 85 m out to 200";
}

TEST(Doubt, WhereMostUnitsDoNotFitNoRayIsCertain)
{
    const auto withStrays = [](int count) {
        Scenario scenario;
        for (int stray = 0; stray < count; ++stray)
            scenario.record("unit", fmt::format(R"("id":"{}","team":"red")", stray))
                .pose(0, std::to_string(stray), {5000, 100.0 * stray, 0});
        return scenario;
    };
    EXPECT_EQ(withStrays(2).explainAt().spotted, true);
    EXPECT_EQ(withStrays(3).explainAt().spotted, std::nullopt);
}

TEST(Doubt, GridSightHeedsThemToo)
{
    const auto sunk = [](const char* rules) { return Scenario{}.rules(rules).pose(0, "target", {0, 200, -9}); };
    EXPECT_THAT(sunk("rts-grid").story(), ElementsAre("unknown@0"));
    EXPECT_THAT(sunk("rts-circle").story(), testing::Contains("spotted@0"));
    EXPECT_THAT(Scenario{}.rules("rts-terrace").wall(100).record("shot", R"("t":6,"id":"target")").story(),
        ElementsAre("unknown@180", "hidden@330"));
}

TEST(Doubt, APlayersRecordingCannotSayThatAnEnemyIsHiddenFromAMemberThatItLacks)
{
    const auto lacking = [](const char* match) {
        return inABush()
            .match(match)
            .record("unit", R"("id":"mate","team":"blue","viewRange":0,"camo":0)")
            .pose(0, "mate", {9, 0, 0})
            .record("absent", R"("t":10,"id":"mate")")
            .pose(12, "mate", {9, 0, 0});
    };
    EXPECT_THAT(lacking(R"("recorder":"observer")").story(), ElementsAre("unknown@300", "hidden@540"));
    for (const char* match : {R"("recorder":"observer")", R"("name":"a server's")"}) {
        const Execution execution = lacking(match).run();
        EXPECT_TRUE(exposuresOf(execution, 1, 299).front().known);
        EXPECT_FALSE(exposuresOf(execution, 1, 300).front().known);
        EXPECT_EQ(spottedIn(execution, 11), false);
    }
}

TEST(Doubt, SurvivesSlicingAndAnonymising)
{
    const Execution whole = withAMisspeltShot().run();
    Match copy = sliceOf(whole.match(), 200, 260);
    Notes none;
    for (const bool anonymous : {false, true}) {
        if (anonymous)
            Anonymiser().anonymise(copy, none, whole.match());
        const Execution part(
            inspected({std::make_shared<Match>(matchFromReplay(replayOf(copy))), whole.context().rules}));
        EXPECT_EQ(spottedIn(part, 7), std::nullopt);
        EXPECT_EQ(spottedIn(part, 5), false);
    }
}

Scenario guarding()
{
    return Scenario{}.observer(R"("mind":"guard","viewRange":100)").targetAt(10);
}

TEST(Guard, SeesNothingThroughAWallForBeingNear)
{
    for (const char* rules : {"armored-0.21", "rts-circle"}) {
        Scenario shut = guarding().rules(rules).wall(5).record(
            "claim", R"("t":5,"observer":"observer","target":"target","spotted":true)");
        EXPECT_EQ(shut.explainAt(5).spotted, false) << rules;
        EXPECT_EQ(shut.explainAt(5).reason, "blocked");
        EXPECT_THAT(shut.story(), IsEmpty());
        EXPECT_EQ(audit(shut.run()).claims.at(0).status, ClaimStatus::Disagrees);
    }
}

TEST(Guard, HasItsTargetSpottedWhileItIsInCombat)
{
    // At full gain the meter is full after 30 ticks.
    EXPECT_EQ(guarding().explainAt(28 / 30.0).spotted, false);
    EXPECT_EQ(guarding().explainAt(29 / 30.0).spotted, true);
    EXPECT_THAT(guarding().story(), testing::Contains("spotted@29"));
}

TEST(Guard, WhoseFacingIsMisspeltMayBeInAnyState)
{
    const Explanation explanation = guarding().pose(0, "observer", {0, 0, 0}, R"("yaww":180,"turret":0)").explainAt(5);
    EXPECT_EQ(explanation.spotted, std::nullopt);
    EXPECT_THAT(explanation.summary,
        AllOf(HasSubstr("\"yaww\""), HasSubstr("At the least, idle at 0; at the most, combat at 100.")));
    EXPECT_EQ(guarding().withoutGround().explainAt(5).spotted, std::nullopt);
}

TEST(RoughTime, MeansTheSpotThatIsNearest)
{
    const Execution execution = inABush().fires({6}).run();
    const Answer early = answerFor(execution, 1, 173);
    EXPECT_THAT(early.text, testing::StartsWith("target fired at 0:06.00"));
    EXPECT_EQ(std::pair(early.tick, early.visibility), std::pair(180, Visibility::Spotted));
    const Answer far = answerFor(execution, 1, 30);
    EXPECT_THAT(
        far.text, testing::StartsWith("The nearest spot is at 0:06.00, 5.0 s after the time asked. target fired"));
    EXPECT_EQ(std::pair(far.check->tick, far.visibility), std::pair(180, Visibility::Hidden));
    EXPECT_EQ(answerFor(withAMisspeltShot().run(), 1, 173).visibility, Visibility::Unknown);
}

} // namespace

} // namespace sightline
