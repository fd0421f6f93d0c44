#include "tests/support/scenario.h"

namespace sightline {
namespace {

// With no figures every open ray reaches the cap at best, and the limit at worst does not fall with cover.
TEST(FinePrint, WithUnknownFiguresTheLeastCoveredRayStillDecides)
{
    const CheckReport check = Scenario{}
                                  .rules("wot")
                                  .observer(R"("viewRange":null)")
                                  .target(R"("camo":null)")
                                  .bush(180, 1, R"("shape":"box","center":[0,180,10],"size":[20,2,16.4])")
                                  .check();
    EXPECT_GT(check.rays.front().bonus, 0);
    EXPECT_EQ(check.environment, 0);
}

TEST(FinePrint, NothingIsInterpolatedAcrossAGap)
{
    const Execution execution = Scenario{}.pose(10, "target", {0, 100, 0}).record("gap", R"("t":4,"until":6)").run();
    EXPECT_EQ(execution.snapshotAt(90).unitStates[1].pose.position.y, 200);
    EXPECT_EQ(execution.snapshotAt(240).unitStates[1].presence, Presence::Absent);
    EXPECT_EQ(execution.snapshotAt(300).unitStates[1].presence, Presence::Active);
}

TEST(FinePrint, AnObjectRemovedOnTheTickOfItsAppearingNeverStands)
{
    EXPECT_EQ(Scenario{}.wall(100).record("remove", R"("t":0,"id":"wall")").explainAt().spotted, true);
}

TEST(FinePrint, ARayThatOnlyTouchesAMeshsEdgeIsOpen)
{
    const auto behindRidgeOf = [](double height) {
        return Scenario{}
            .oneRay()
            .record("solid",
                fmt::format(R"("vertices":[[-5,95,0],[5,95,0],[5,105,0],[-5,105,0],[-5,100,{0}],[5,100,{0}]],)"
                            R"("triangles":[[0,1,5],[0,5,4],[2,3,4],[2,4,5],[1,2,5],[3,0,4],[0,2,1],[0,3,2]])",
                    height))
            .explainAt()
            .spotted;
    };
    EXPECT_EQ(behindRidgeOf(2), true);
    EXPECT_EQ(behindRidgeOf(2.001), false);
}

} // namespace
} // namespace sightline
