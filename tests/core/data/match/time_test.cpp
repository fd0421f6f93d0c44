#include "tests/support/scenario.h"

namespace sightline {
namespace {

TEST(Clock, RoundsHalvesUpEvenWhenBinaryFallsShort)
{
    EXPECT_EQ(Clock{}.ticks(0.25), 8); // 7.5
    EXPECT_EQ(Clock{}.ticks(0.15), 5); // 4.5
    EXPECT_EQ(Clock{100}.ticks(1.005), 101); // 1.005 × 100 is 100.49999999999999 in doubles.
}

TEST(Text, WideLettersTakeTwoColumnsAndAccentsNone)
{
    EXPECT_EQ(displayWidth("戦車 e\u0301"), 6);
}

TEST(Clock, ReadsEverySpellingOfATime)
{
    for (const char* text : {"61.4", "61,4", "61.4s", "1:01.4", "0:01:01.4", "#1842", " 61.4 "})
        EXPECT_EQ(Clock{}.parse(text), 1842) << text;
    for (const char* text : {"", "-1", "1:75", "1:", "#1.5", "nan", "soon"})
        EXPECT_THAT(refusalOf([&] { Clock{}.parse(text); }), HasSubstr("is not a time")) << text;
}

TEST(Track, InterpolatesTheShortWayRoundAndHoldsAfterTheLast)
{
    const Match match
        = matchFromLog(Scenario{}.targetAt(200, R"("yaw":350)").pose(1, "target", {30, 200, 0}, R"("yaw":30)").log());
    EXPECT_DOUBLE_EQ(match.tracks[1].poseAt(15)->hull.yaw, 10);
    EXPECT_DOUBLE_EQ(match.tracks[1].poseAt(15)->position.x, 15);
    EXPECT_DOUBLE_EQ(match.tracks[1].poseAt(500)->position.x, 30);
}

TEST(Track, NothingIsInterpolatedAcrossAnAbsence)
{
    const Match match
        = matchFromLog(Scenario{}.pose(2, "target", {60, 200, 0}).record("absent", R"("t":1,"id":"target")").log());
    EXPECT_EQ(match.tracks[1].poseAt(29)->position.x, 0);
    EXPECT_FALSE(match.tracks[1].poseAt(30));
    EXPECT_EQ(match.tracks[1].poseAt(60)->position.x, 60);
}

TEST(Track, ATicksLastPoseWinsAndIsKeptToAMillimetre)
{
    const Match match
        = matchFromLog(Scenario{}.pose(1.01, "target", {1, 0, 0}).pose(0.99, "target", {2.00049, 0, 0}).log());
    EXPECT_EQ(match.tracks[1].poseAt(30)->position.x, 2);
    EXPECT_FALSE(match.tracks[1].poseAt(30)->turret);
}

TEST(Match, FindsUnitsByIdOrNameAndSuggestsTheNearest)
{
    const Match match = matchFromLog(Scenario{}.target(R"("name":"Scout-3")").log());
    EXPECT_EQ(match.findUnit("scout-3"), 1);
    EXPECT_EQ(match.findUnit("target"), 1);
    EXPECT_THAT(refusalOf([&] { match.findUnit("Scuot-3"); }), HasSubstr("did you mean \"Scout-3\"?"));
}

} // namespace
} // namespace sightline
