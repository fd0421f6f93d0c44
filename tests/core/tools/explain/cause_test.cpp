#include "core/tools/explain/flips.h"
#include "core/tools/explain/reply.h"
#include "core/tools/explain/story.h"
#include "tests/support/scenario.h"

namespace sightline {
namespace {

Scenario namedPair()
{
    return Scenario{}.observer(R"("name":"Scout-3")").target(R"("name":"Viper-7")");
}

std::string causeAt(const Scenario& scenario, double seconds)
{
    const Json cause = scenario.jsonAt(seconds)["cause"];
    return cause.is_null()
        ? "none"
        : cause["kind"].get<std::string>() + (cause["name"].is_null() ? "" : " " + cause["name"].get<std::string>());
}

TEST(Cause, LeadsTheSentenceAndTheReply)
{
    // A shot costs 0.25 of 0.37, so the limit grows from 270.5 m to 358 m.
    const Scenario shot = namedPair().targetAt(300).fires({8});
    EXPECT_THAT(shot.explainAt(8).summary,
        testing::StartsWith(
            "Viper-7 fired at 0:08.00, which cut its camouflage from 37 % to 12 %. Spotted by Scout-3"));
    EXPECT_EQ(shot.jsonAt(9)["cause"]["t"], 8);
    EXPECT_EQ(shot.jsonAt(8)["reply"],
        "Our replay of the match shows that Scout-3 spotted you at 0:08, from 300 m. You fired, which cut your "
        "camouflage from 37 % to 12 %. "
        "You would have stayed hidden from it by holding fire or by being 59 m further away.");
    EXPECT_EQ(causeAt(shot, 7), "none");
    EXPECT_EQ(causeAt(namedPair(), 7), "none") << "it never failed";
}

TEST(Cause, EachKindIsToldFromTheOthers)
{
    EXPECT_EQ(causeAt(namedPair().targetAt(300).pose(5, "observer", {0, 50, 0}), 6), "came-closer");
    EXPECT_EQ(causeAt(namedPair().targetAt(70).wall(60).pose(5, "observer", {0, 30, 0}), 6), "proximity");
    EXPECT_EQ(causeAt(namedPair().wall(100).pose(5, "observer", {90, 0, 0}), 6), "exposed wall");
    EXPECT_EQ(causeAt(namedPair().wall(100).record("remove", R"("t":4,"id":"wall")"), 6), "cover-gone wall");
    EXPECT_EQ(causeAt(namedPair().record("smoke", R"("t":0,"center":[0,100,2],"radius":20,"duration":4)"), 6),
        "smoke-cleared");
    EXPECT_EQ(
        causeAt(namedPair().targetAt(280).pose(3, "target", {0, 280, 0}).pose(7, "target", {40, 280, 0}), 6), "moved");
    const std::string cloak = "extends = \"armored-0.21\"\n[vars.unit]\ncloaked = true\n[modifier.cloak]\nwhen = "
                              "\"target.cloaked\"\nhides = true\n";
    EXPECT_EQ(causeAt(namedPair().ruleFile(cloak).record("set", R"("t":4,"id":"target","vars":{"cloaked":false})"), 6),
        "modifier cloak");
}

// The rock blocks only the rays to the hull. Those to the turret were open, and it was the bush that hid it.
TEST(Cause, NamesWhatCoveredTheRayThatNowSees)
{
    EXPECT_EQ(causeAt(namedPair()
                          .record("solid", R"("id":"rock","center":[0,150,0],"size":[20,1,3.8])")
                          .record("foliage", R"("id":"hedge","kind":"bush","center":[0,170,2],"size":[20,10,20])")
                          .pose(5, "observer", {120, 0, 0}),
                  6),
        "exposed hedge");
}

TEST(Reply, PutsTheServerFirstAdmitsADifferenceAndHoldsNoId)
{
    const char* claim = R"("t":5,"observer":"observer","target":"target","spotted":true)";
    EXPECT_EQ(Scenario{}.wall(100).record("claim", claim).jsonAt(5)["reply"],
        "The server recorded that an enemy spotted you at 0:05. Our replay of the match does not agree: a solid "
        "obstacle was between you. "
        "We cannot explain the difference yet.");
    EXPECT_THAT(namedPair()
                    .observer(R"("name":"Scout-3","viewRange":null)")
                    .record("claim", claim)
                    .jsonAt(5)["reply"]
                    .get<std::string>(),
        AllOf(testing::StartsWith("The server recorded that Scout-3 spotted you at 0:05."),
            HasSubstr("neither confirm nor dispute")));
}

std::string replyNear(const Scenario& scenario, double seconds)
{
    const Execution execution = scenario.run();
    return replyTo(answerFor(execution, 1, execution.match().clock().ticks(seconds)), execution);
}

Fields teamClaim(double seconds, bool spotted = true)
{
    return fmt::format(R"("t":{},"team":"blue","target":"target","spotted":{})", seconds, spotted);
}

// The shot at 25 s makes our spot.
TEST(Reply, QuotesTheServersClaimOfThisSpotAndNotOfAnOlderOne)
{
    const Scenario old = namedPair().targetAt(300).record("claim", teamClaim(1)).fires({25});
    EXPECT_THAT(replyNear(old, 26), testing::StartsWith("Our replay of the match shows that Scout-3 spotted you"));
    EXPECT_EQ(old.explainAt(20).server, nullptr);
    EXPECT_THAT(replyNear(Scenario(old).record("claim", teamClaim(29)), 29),
        testing::StartsWith("The server recorded that you were spotted at 0:29, and our replay shows that Scout-3 "
                            "spotted you at 0:25"));
    EXPECT_THAT(replyNear(Scenario(old).record("claim", teamClaim(7, false)).record("claim", teamClaim(25.5)), 25),
        testing::StartsWith("The server recorded that you were spotted at 0:25, and our replay shows"));
    // A server that claims every loss has not lost the target.
    EXPECT_EQ(Scenario(old).match(R"("allClaims":true)").jsonAt(20)["server"]["t"], 1);
}

TEST(Reply, CallsWhatHangsOnTypicalFiguresAnEstimate)
{
    const Scenario typical = namedPair().target(R"("assumed":["camo"])");
    EXPECT_THAT(replyNear(Scenario(typical).record("claim", teamClaim(0)), 1),
        AllOf(HasSubstr("with typical figures, suggests that Scout-3 spotted you"), HasSubstr("only an estimate"),
            Not(HasSubstr("stayed hidden"))));
    EXPECT_THAT(replyNear(Scenario(typical).targetAt(300).record("claim", teamClaim(1)), 1),
        AllOf(HasSubstr("neither confirm nor dispute"), Not(HasSubstr("does not agree"))));
    EXPECT_EQ(replyNear(Scenario(typical).wall(100), 1),
        "Our replay of the match shows that Scout-3 could not see you at 0:01. That is because a solid obstacle was "
        "between you.");
}

// For its first 3 s, too short a time to doubt the whole unit, it is 3 m down and its point 1 m under the ground.
TEST(Reply, DoesNotSayThatGroundHidAUnitThatIsUnderIt)
{
    const auto sunk = [](const std::string& id, double y, Scenario scenario) {
        return scenario.oneRay().pose(0, id, {0, y, -3}).pose(3, id, {0, y, -3}).pose(4, id, {0, y, 0});
    };
    for (const Scenario& scenario : {sunk("observer", 0, namedPair()), sunk("target", 200, namedPair())}) {
        const Json json = scenario.jsonAt(1);
        EXPECT_EQ(json["spotted"], nullptr);
        EXPECT_THAT(json["summary"].get<std::string>(),
            AllOf(testing::StartsWith("Cannot tell whether Scout-3 saw Viper-7"), HasSubstr("under the ground")));
        EXPECT_THAT(json["flips"], IsEmpty());
        EXPECT_THAT(json["reply"].get<std::string>(), HasSubstr("does not hold enough"));
        EXPECT_FALSE(exposuresOf(scenario.run(), 1, 30).front().known);
        EXPECT_EQ(scenario.check(1).reason, Reason::Blocked) << "the rules' own result stays";
    }
    EXPECT_EQ(sunk("observer", 0, namedPair().wall(100)).explainAt(1).spotted, false);
    EXPECT_EQ(sunk("observer", 0, namedPair().targetAt(300)).explainAt(1).spotted, false) << "too far on any ground";
}

// The warning is of 10 s, give or take 1 s. The wall's box goes at 10.5 s, and with no figure no check passes.
TEST(Story, AWarningIsAnsweredWithTheLineThatItsListNames)
{
    const Execution execution = namedPair()
                                    .target(R"("camo":null)")
                                    .wall(100, R"("approximate":true)")
                                    .record("remove", R"("t":10.5,"id":"wall")")
                                    .record("claim", teamClaim(10) + R"(,"slack":1,"warnedAfter":3)")
                                    .run();
    EXPECT_THAT(storyOf(execution, 1).at(0).text, HasSubstr("Had a line: Scout-3 (at 0:11.00)."));
    EXPECT_THAT(answerFor(execution, 1, 300).text,
        AllOf(HasSubstr("Scout-3 had a line of sight"),
            HasSubstr("That is at 0:11.00, close to the server's spot at 0:10.00.")));
}

// Through the bush 400 m reaches 165.5 m. Without it, the verdict hangs on the true shape of the wall.
TEST(Sentence, SaysWhatAReadingWithNoVerdictLeavesPossible)
{
    const Scenario scenario
        = namedPair().oneRay().bush(190, 5, R"("approximate":true)").wall(100, R"("approximate":true)");
    EXPECT_THAT(scenario.explainAt().summary,
        HasSubstr("If the plants fill their boxes, not spotted; if the rays miss the real plants within those boxes, "
                  "perhaps spotted."));
}

TEST(Flips, AStepAsideBeatsALongRetreat)
{
    // The ray passes the wall's end at x = 0.5 half-way along, so it meets the wall once the target is 1 m east.
    const Json flips = Scenario{}
                           .oneRay()
                           .record("solid", R"("id":"wall","center":[10.5,100,5],"size":[20,0.01,10])")
                           .jsonAt(0)["flips"];
    const auto move = std::ranges::find(flips, Json("move"), [](const Json& flip) { return flip["kind"]; });
    ASSERT_NE(move, flips.end());
    EXPECT_NEAR((*move)["metres"].get<double>(), 1.05, 0.06);
    EXPECT_EQ((*move)["bearing"], 90);
    EXPECT_THAT(flips.dump(),
        AllOf(HasSubstr("the rule spotting.max_distance=199 in place of "), Not(HasSubstr("further away"))));
}

TEST(Sentence, ASoldierHasNoTurret)
{
    const Scenario soldiers = Scenario{}.observer(R"("class":"infantry")").target(R"("class":"infantry")");
    EXPECT_THAT(Scenario(soldiers).targetAt(40).explainAt().summary, HasSubstr("nothing hides a soldier"));
    EXPECT_THAT(soldiers.jsonAt(0).dump(), AllOf(HasSubstr("eyes"), Not(HasSubstr("turret")), Not(HasSubstr("hull"))));
}

} // namespace
} // namespace sightline
