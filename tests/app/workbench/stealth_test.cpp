#include "app/scene/compose.h"
#include "app/workbench/timeline/timeline_view.h"
#include "app/workbench/views/map_view.h"
#include "app/workbench/views/scene_view.h"
#include "tests/app/workbench/fixture.h"

namespace sightline {
namespace {

TEST_F(Workbench, AnIntruderShowsItsWariestGuardsMeter)
{
    open(projectFile("replays/far-guard.slr"), {"10", "", "shade"});
    EXPECT_THAT(textOf("verdict"), AllOf(HasSubstr("COMBAT"), HasSubstr("investigate in")));
    EXPECT_THAT(textOf("sums"), HasSubstr("porch-lamp"));
    EXPECT_EQ(std::ranges::count(find<TimelineView>().lanes(), LaneKind::Meter, &Lane::kind), 3);
    const DrawList list = compose(*session->viewModel(), {});
    EXPECT_EQ(std::ranges::count(list.marks, "told by Guard-1", &Mark::caption), 1);
    // The guard who was told has the place of the bark; the other watched it run to the edge of the light.
    EXPECT_EQ(std::ranges::count(list.marks, "last known position", &Mark::caption), 2);

    press(Qt::Key_H, Qt::ShiftModifier);
    settle();
    EXPECT_THAT(session->surveying().survey()->title, HasSubstr("Time to combat for Shade-3"));
}

TEST_F(Workbench, FogDarkensTheGroundInBothViewsAndFollowsTheCursor)
{
    open(projectFile("replays/fog.slr"));
    const std::array<QWidget*, 2> views{&find<SceneView>(), &find<MapView>()};
    const std::array clear{views[0]->grab().toImage(), views[1]->grab().toImage()};
    press(Qt::Key_F, Qt::ShiftModifier);
    settle();
    for (std::size_t view = 0; view < views.size(); ++view) {
        const QImage fogged = views[view]->grab().toImage();
        const int y = fogged.height() * 2 / 3;
        int darker = 0;
        for (int x = 0; x < fogged.width(); ++x)
            darker += fogged.pixelColor(x, y).lightness() < clear[view].pixelColor(x, y).lightness() - 20 ? 1 : 0;
        EXPECT_GT(darker, 20) << view;
    }

    press(Qt::Key_V, Qt::ShiftModifier);
    settle();
    const auto before = session->surveying().survey();
    QTest::mouseMove(&find<SceneView>(), find<SceneView>().rect().center());
    settle();
    EXPECT_NE(session->surveying().survey()->spots, before->spots);
}

} // namespace
} // namespace sightline
