#include "app/scene/compose.h"
#include "app/workbench/timeline/timeline_view.h"
#include "tests/app/workbench/fixture.h"

#include <QComboBox>
#include <QLineEdit>

namespace sightline {
namespace {

TEST_F(Workbench, VariablesHaveLanesAndTheSandboxEditsThem)
{
    open(projectFile("replays/dusk.slr"), {"8", "rifle", "viper"});
    EXPECT_THAT(textOf("verdict"), AllOf(HasSubstr("NOT SPOTTED"), HasSubstr("night")));
    EXPECT_EQ(std::ranges::count(find<TimelineView>().lanes(), LaneKind::Variable, &Lane::kind), 2);
    press(Qt::Key_B);
    settle();
    auto& names = find<QComboBox>("Variable");
    names.setCurrentText("Rifle-2: goggles");
    auto& value = find<QComboBox>("Its value");
    value.setFocus();
    value.lineEdit()->selectAll();
    type("true");
    press(Qt::Key_Return);
    settle();
    EXPECT_EQ(session->viewModel()->explanation->spotted, true);
}

TEST_F(Workbench, APairThatBecomesAlliesAndABoxThatMovesAreShown)
{
    open(projectFile("replays/second-life.slr"), {"11", "turn", "viper"});
    session->seek(30);
    settle();
    EXPECT_THAT(textOf("verdict"), HasSubstr("hidden from team blue"));
    open(projectFile("replays/in-the-way.slr"), {"12", "bot", "shade"});
    EXPECT_EQ(std::ranges::count(compose(*session->viewModel(), {}).volumes, Vec3{0, 16, 1.5},
                  [](const Shape& shape) { return shape.box.center; }),
        1);
}

} // namespace
} // namespace sightline
