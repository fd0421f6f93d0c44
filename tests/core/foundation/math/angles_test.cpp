#include "core/foundation/math/angles.h"
#include "tests/support/files.h"
#include "tests/support/random_match.h"

namespace sightline {
namespace {

TEST(Angles, AgreeWithTheSystemLibraryInLongDouble)
{
    Dice dice(1);
    for (int trial = 0; trial < 5000; ++trial) {
        const double degrees = dice.between(-720, 720);
        const long double radians = degrees * std::numbers::pi_v<long double> / 180;
        ASSERT_NEAR(sinCos(degrees).sin, static_cast<double>(std::sin(radians)), 1e-15);
        ASSERT_NEAR(sinCos(degrees).cos, static_cast<double>(std::cos(radians)), 1e-15);
        const Vec3 point = dice.within(100);
        ASSERT_NEAR(angleOf(point.x, point.y), std::atan2(point.x, point.y) * 180 / std::numbers::pi, 1e-12);
    }
}

TEST(Angles, YawIsClockwisePitchNoseUpRollRightSideDown)
{
    EXPECT_EQ(basisOf({90, 0, 0}).forward, (Vec3{1, 0, 0}));
    EXPECT_EQ(basisOf({0, 90, 0}).forward, (Vec3{0, 0, 1}));
    EXPECT_EQ(basisOf({0, 0, 90}).right, (Vec3{0, 0, -1}));
    // Rolled, the right side points down; pitched up, it points north; yawed, east.
    EXPECT_EQ(basisOf({90, 90, 90}).right, (Vec3{1, 0, 0}));
}

TEST(Angles, AnAttitudeSurvivesItsBasis)
{
    const Attitude attitude = attitudeOf(basisOf({200, -35, 110}));
    EXPECT_NEAR(attitude.yaw, 200, 1e-12);
    EXPECT_NEAR(attitude.pitch, -35, 1e-12);
    EXPECT_NEAR(attitude.roll, 110, 1e-12);
}

} // namespace
} // namespace sightline
