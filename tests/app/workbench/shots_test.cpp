#include "app/scene/compose.h"
#include "app/workbench/views/scene_view.h"
#include "app/workbench/widgets/question_list.h"
#include "tests/app/workbench/fixture.h"

namespace sightline {
namespace {

TEST_F(Workbench, AShotInTheListIsExplainedDrawnAndSeenThroughTheSight)
{
    open(projectFile("replays/override.slr"));
    press(Qt::Key_K, Qt::ControlModifier);
    find<QuestionList>("Shot list").enter();
    settle();
    EXPECT_THAT(textOf("verdict"), AllOf(HasSubstr("MISS"), HasSubstr("after an override")));
    EXPECT_THAT(textOf("sums"), HasSubstr("aim shift"));
    const DrawList list = compose(*session->viewModel(), {});
    EXPECT_EQ(list.numbered.size(), 2);
    EXPECT_EQ(std::ranges::count(list.marks, "when the shell passed", &Mark::caption), 1);

    press(Qt::Key_5);
    settle();
    const SightDisplay display = *compose(*session->viewModel(), {.throughSight = true}).sight;
    EXPECT_EQ(display.status[1].value, "AUTO, OVERRIDE");
    // The aim was pushed left, so the marked target stands right of the reticle.
    const Projection& sight = find<SceneView>().projection();
    EXPECT_GT(sight.project(display.targets[1].position)->x(), sight.size().width() * 0.6);
}

TEST_F(Workbench, ABrokenSightShowsCracksAndTheScale)
{
    open(projectFile("replays/stale-range.slr"), {"21", "", "anvil"});
    const SightDisplay display = *compose(*session->viewModel(), {.throughSight = true}).sight;
    EXPECT_TRUE(display.cracked);
    EXPECT_EQ(display.message, "Ignored lase: the sight is broken");
    ASSERT_EQ(display.scale.size(), 8);
    // HEAT falls g r² ÷ 2v² over 4000 m, and the reticle points 0.02° down from 1.95 m.
    EXPECT_NEAR(display.scale.back().position.z, 1.95 - 1.4 - 9.81 * 4000 * 4000 / (2 * 1080 * 1080), 0.1);
}

} // namespace
} // namespace sightline
