#include "app/workbench/inspector/gun_plot.h"
#include "app/workbench/timeline/timeline_view.h"
#include "tests/app/workbench/fixture.h"

#include <QScrollBar>

namespace sightline {
namespace {

TEST_F(Workbench, AKeyGoesToTheChangeOfVerdictAndBackReturns)
{
    open(dispute, {"2", "a", "b"});
    press(Qt::Key_V);
    settle();
    EXPECT_EQ(session->playhead(), 300);
    const PairValues& traced = session->tracing().traced().pair.at(300);
    EXPECT_EQ(
        traced.plotted(Plot::Limit)->value, session->viewModel()->explanation->examination->figure("spottingDistance"));

    press(Qt::Key_X);
    settle();
    press(Qt::Key_Left, Qt::AltModifier);
    settle();
    EXPECT_EQ(session->selection(), (Selection{1, 0}));
    press(Qt::Key_Left, Qt::AltModifier);
    EXPECT_EQ(session->playhead(), 60);
    press(Qt::Key_Right, Qt::AltModifier);
    EXPECT_EQ(session->playhead(), 300);
}

TEST_F(Workbench, ThirtyUnitsFitBesideTheCurvesAndMovingAmongLanesKeepsTheSelection)
{
    open(projectFile("replays/battle.slr"), {"2:52.70", "u17", "u5"});
    auto& timeline = find<TimelineView>();
    const auto count = [&](LaneKind kind) { return std::ranges::count(timeline.lanes(), kind, &Lane::kind); };
    EXPECT_EQ(count(LaneKind::Ours), 30);
    EXPECT_EQ(count(LaneKind::Camouflage), 1);
    EXPECT_EQ(timeline.verticalScrollBar()->maximum(), 0);

    const Selection selection = session->selection();
    timeline.setFocus();
    for (int step = 0; step < 6; ++step)
        press(Qt::Key_Down);
    QTest::mouseClick(timeline.viewport(), Qt::LeftButton, {}, timeline.placeOf({selection.target}, 5100).toPoint());
    EXPECT_EQ(session->selection(), selection);

    find<QLineEdit>("lane filter").setText("RED");
    EXPECT_EQ(count(LaneKind::Ours), 16); // With the selected one.
}

TEST_F(Workbench, AShotHasItsGunnersLanesAndPlotsThatShowASmallError)
{
    open(projectFile("replays/battle.slr"));
    const Shot& shot = between(session->execution().timeline().shots(), 1951, 1951).front();
    session->showShot({shot.tick, shot.shooter});
    settle();
    EXPECT_EQ(std::ranges::count(find<TimelineView>().lanes(), LaneKind::Gunner, &Lane::kind), 8);
    EXPECT_FALSE(session->tracing().traced().gun.empty());
    const auto [low, high] = GunPlot(*session).scaleOf(0);
    EXPECT_LT(high - low, 1.5);
}

} // namespace
} // namespace sightline
