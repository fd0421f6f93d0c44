
#include "tests/support/scenario.h"

namespace sightline {
namespace {

/// The hull after a turn of 30° about one of an engine's own axes.
std::array<long, 3> turnedAbout(const char* axes, int x, int y, int z)
{
    constexpr double kSine = 0.258819045;
    const Match match = matchFromLog(fmt::format(R"({{"type":"match","axes":"{}"}}
{{"type":"unit","id":"a","team":"blue"}}
{{"type":"pose","t":0,"id":"a","pos":[0,0,0],"rot":[{},{},{},0.965925826]}})",
        axes, x * kSine, y * kSine, z * kSine));
    const Attitude hull = match.tracks[0].samples[0].pose().hull;
    return {std::lround(turnBetween(0, hull.yaw)), std::lround(hull.pitch), std::lround(hull.roll)};
}

// FRotator::Quaternion gives (0, 0, sin) for yaw to the right, (0, −sin, 0) for pitch up, (−sin, 0, 0) for roll right.
TEST(EngineAxes, UnrealTurnsAsItsRotatorDoes)
{
    EXPECT_THAT(turnedAbout("unreal", 0, 0, 1), ElementsAre(30, 0, 0));
    EXPECT_THAT(turnedAbout("unreal", 0, -1, 0), ElementsAre(0, 30, 0));
    EXPECT_THAT(turnedAbout("unreal", -1, 0, 0), ElementsAre(0, 0, 30));
}

// Left-handed, forward +Z: a positive angle about Y turns right, about X dips the nose, about Z lifts the right side.
TEST(EngineAxes, UnityTurnsLeftHanded)
{
    EXPECT_THAT(turnedAbout("unity", 0, 1, 0), ElementsAre(30, 0, 0));
    EXPECT_THAT(turnedAbout("unity", 1, 0, 0), ElementsAre(0, -30, 0));
    EXPECT_THAT(turnedAbout("unity", 0, 0, 1), ElementsAre(0, 0, -30));
}

// Right-handed, forward −Z: a positive angle about Y turns left, about X lifts the nose, about Z lifts the right side.
TEST(EngineAxes, GodotTurnsRightHanded)
{
    EXPECT_THAT(turnedAbout("godot", 0, 1, 0), ElementsAre(-30, 0, 0));
    EXPECT_THAT(turnedAbout("godot", 1, 0, 0), ElementsAre(0, 30, 0));
    EXPECT_THAT(turnedAbout("godot", 0, 0, 1), ElementsAre(0, 0, -30));
}

} // namespace

} // namespace sightline
