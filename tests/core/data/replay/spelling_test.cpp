#include "core/data/replay/resemblance.h"
#include "tests/support/files.h"
#include "tests/support/scenario.h"

namespace sightline {
namespace {

std::vector<std::string> doubtsAbout(const Scenario& scenario)
{
    return messagesOf(matchFromLog(scenario.log()).doubts);
}

TEST(Spelling, SlipsAndCommonSynonymsResembleOurNames)
{
    for (const auto& [theirs, ours] : {std::pair("shot", "fire"), {"Fired", "fire"}, {"yaww", "yaw"}, {"ywa", "yaw"},
             {"expects", "expect"}, {"view_range", "viewRange"}, {"equipement", "equipment"}, {"foilage", "foliage"},
             {"turet", "turret"}, {"killed", "destroyed"}, {"cammo", "camo"}, {"smok", "smoke"}, {"heading", "yaw"}})
        EXPECT_TRUE(resembles(theirs, ours)) << theirs;
}

TEST(Spelling, AStudiosOwnRecordsAndFieldsRaiseNoDoubt)
{
    Scenario scenario;
    for (const char* type : {"chat", "score", "spawn", "hint", "file", "ping", "capture", "pause", "patch", "prone",
             "send", "drone", "init", "map", "heal", "reload"})
        scenario.record(type, R"("t":1,"id":"target")");
    scenario.match(R"("speed":2,"model":"x","region":"eu","build":7,"date":"today")")
        .target(
            R"("ammo":30,"camo":null,"tier":8,"clan":"X","kind":"hero","hp":900,"weight":40,"role":"scout","skin":"a")")
        .pose(1, "target", {0, 200, 0},
            R"("role":"lead","hp":3,"sight":1,"height":2,"fuel":9,"speed":0,"vel":[0,0,0],"run":true)");
    EXPECT_THAT(doubtsAbout(scenario), IsEmpty());
}

TEST(Spelling, ANameBesideTheRealOneIsTheStudiosOwn)
{
    EXPECT_THAT(
        doubtsAbout(
            Scenario{}.fires({6}).record("shot", R"("t":6,"id":"target")").targetAt(200, R"("yaw":90,"heading":1.57)")),
        IsEmpty());
}

TEST(Spelling, EachMisspeltNameIsOneDoubtThatTouchesWhatItWouldHaveSet)
{
    const Match match = matchFromLog(Scenario{}
            .record("shot", R"("t":6,"id":"target")")
            .record("shot", R"("t":20,"id":"target")")
            .bush(100, 5, R"("cammo":0.5)")
            .log());
    ASSERT_EQ(match.doubts.size(), 2);
    EXPECT_THAT(
        match.doubts[0].touches, ElementsAre(Touch{Doubted::Shots, 1, 180, 181}, Touch{Doubted::Shots, 1, 600, 601}));
    EXPECT_THAT(match.doubts[1].touches.at(0).place, ElementsAre(Vec3{0, 100, 2}));
}

TEST(Spelling, DoubtsOutliveEveryFormatAndAreNeverDoubled)
{
    Match match = matchFromLog(Scenario{}
            .match(R"("axes":"unreal")")
            .targetAt(200, R"("yaww":90)")
            .record("smok", R"("t":1,"center":[1000,0,0],"radius":500,"duration":2)")
            .record("doubt",
                R"("kind":"lag","cause":"the server stalled","touches":[{"value":"unit","id":"target","t":2,"until":3}])")
            .log());
    for (int round = 0; round < 2; ++round) {
        match = matchFromLog(logOf(matchFromReplay(replayOf(match))));
        ASSERT_THAT(
            messagesOf(match.doubts), ElementsAre("the server stalled", HasSubstr("\"smok\""), HasSubstr("\"yaww\"")));
        EXPECT_THAT(match.doubts[0].touches, ElementsAre(Touch{Doubted::Unit, 1, 60, 90}));
        EXPECT_THAT(match.doubts[1].touches, ElementsAre(Touch{Doubted::Smoke, kNoUnit, 30, 91, {{0, 10, 0}}, 5}));
    }
}

TEST(Spelling, DoubtRecordsWithOneCauseAreOneDoubt)
{
    const auto stall = [](int t, const char* more) {
        return fmt::format(
            R"("kind":"lag","cause":"a stall","touches":[{{"value":"unit","id":"target","t":{},"until":{}}}]{})", t,
            t + 1, more);
    };
    const Match match = matchFromReplay(replayOf(matchFromLog(Scenario{}
            .record("doubt", stall(2, ""))
            .record("doubt", R"("kind":"lag","cause":"another")")
            .record("doubt", stall(5, R"(,"severity":"error","cure":"wait")"))
            .log())));
    ASSERT_THAT(messagesOf(match.doubts), ElementsAre("a stall; wait", "another"));
    EXPECT_THAT(
        match.doubts[0].touches, ElementsAre(Touch{Doubted::Unit, 1, 60, 90}, Touch{Doubted::Unit, 1, 150, 180}));
    EXPECT_EQ(match.doubts[0].severity, Severity::Error);
}

TEST(Axes, AClaimsLengthsAndAShellsGravityAreConverted)
{
    const Match match = matchFromLog(Scenario{}
            .match(R"("axes":"unreal")")
            .record("fire", R"("t":1,"id":"target","gravity":980)")
            .record("claim",
                R"("t":1,"observer":"observer","target":"target","spotted":true,"terms":{"base":0.1,"own":{"ViewRange":40000},"distance":33050})")
            .log());
    EXPECT_EQ(match.inputEvents.at(0).as<Fire>()->gravity, 9.8);
    EXPECT_EQ(match.claims.at(0).terms.text, R"({"base":0.1,"own":{"ViewRange":400.0},"distance":330.5})");
}

} // namespace

} // namespace sightline
