#include "app/scene/compose.h"
#include "app/scene/theme.h"
#include "app/workbench/window/generate_dialog.h"
#include "tests/app/workbench/fixture.h"

#include <QLineEdit>
#include <QListWidget>
#include <QSpinBox>
#include <QTreeWidget>

namespace sightline {
namespace {

TEST_F(Workbench, TheStartPageOpensAStagedDisputeAtItsMoment)
{
    auto& list = find<QListWidget>("Examples");
    for (int row = 0; row < list.count(); ++row)
        EXPECT_FALSE(list.item(row)->data(Qt::DecorationRole).value<QPixmap>().isNull()) << row;
    const auto items = list.findItems("vanish at once?", Qt::MatchContains);
    ASSERT_EQ(items.size(), 1);
    QTest::mouseClick(list.viewport(), Qt::LeftButton, {}, list.visualItemRect(items[0]).center());
    settle();
    EXPECT_THAT(textOf("verdict"), HasSubstr("smoke is all that hides it"));
}

TEST_F(Workbench, GeneratesAMatchWithoutOverwritingAndStepsThroughItsSpawns)
{
    const Path taken = scratch.write("arena-seed-1.slr", "mine");
    press(Qt::Key_N, Qt::ControlModifier);
    find<QSpinBox>("duration").setValue(5);
    find<QLineEdit>("folder").setText(qs(taken.parent_path().string()));
    QTest::keyClick(&find<GenerateDialog>(), Qt::Key_Return);
    settle();
    ASSERT_TRUE(session->isOpen());
    EXPECT_EQ(session->source().file, scratch / "arena-seed-1-2.slr");
    EXPECT_EQ(contentOf(taken), "mine");

    window->activateWindow();
    ASSERT_TRUE(QTest::qWaitForWindowActive(&*window));
    const auto drawn
        = [&] { return compose(*session->viewModel(), {.overlays = session->overlays(), .focus = {500, 500, 0}}); };
    EXPECT_THAT(drawn().strokes, IsEmpty());
    press(Qt::Key_2, Qt::AltModifier);
    press(Qt::Key_A, Qt::ControlModifier);
    type("1");
    EXPECT_EQ(drawn().strokes.size(), 4);
    EXPECT_EQ(drawn().marks.at(0).caption, "1: large compound");
    press(Qt::Key_Up);
    EXPECT_EQ(drawn().strokes.size(), 8);
}

} // namespace
} // namespace sightline
