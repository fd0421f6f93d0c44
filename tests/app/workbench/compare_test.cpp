#include "app/workbench/compare/compare_commands.h"
#include "app/workbench/timeline/timeline_view.h"
#include "app/workbench/views/scene_view.h"
#include "tests/app/workbench/fixture.h"

#include <QComboBox>
#include <QPushButton>
#include <QTableWidget>
#include <QTest>
#include <QTreeWidget>

namespace sightline {
namespace {

TEST_F(Workbench, AnEditOpensAComparisonThatCanBeSteppedThroughAndUndone)
{
    open(dispute, {"1", "", ""});
    const auto edit = [&](const char* key, const char* value) {
        press(Qt::Key_4, Qt::ControlModifier);
        press(Qt::Key_A, Qt::ControlModifier);
        type(key);
        press(Qt::Key_Return);
        type(value);
        press(Qt::Key_Return);
        settle();
    };
    edit("camouflage.burning", "30");
    EXPECT_THAT(textOf("rule error"), HasSubstr("write 0.30"));
    EXPECT_FALSE(session->sideB().execution());
    edit("camouflage.burning", "0.9");
    EXPECT_THAT(textOf("rule help"), HasSubstr("never ran"));
    edit("foliage.bush", "0.1");
    EXPECT_EQ(find<SceneView>().paneCount(), 2);
    EXPECT_EQ(std::ranges::count(find<TimelineView>().lanes(), LaneKind::SideB, &Lane::kind), 3);

    press(Qt::Key_0, Qt::ControlModifier);
    press(Qt::Key_N, Qt::ShiftModifier);
    settle();
    EXPECT_EQ(session->selection(), (Selection{1, 0}));
    EXPECT_THAT(textOf("verdict"), AllOf(HasSubstr("Not spotted by Scout-3"), HasSubstr("Spotted by Scout-3")));
    EXPECT_THAT(textOf("sums"), HasSubstr("+0.10"));

    press(Qt::Key_Z, Qt::ControlModifier);
    press(Qt::Key_Z, Qt::ControlModifier);
    settle();
    EXPECT_EQ(find<SceneView>().paneCount(), 1);
}

TEST_F(Workbench, ASavedRuleFileIsReadAgainWhenItChangesAndTimeAndCameraStay)
{
    open(dispute, {"5", "a", "b"});
    session->sideB().edit("foliage.bush", "0.1");
    find<CompareCommands>().saveRules(scratch / "mine.toml");
    settle();
    EXPECT_THAT(contentOf(scratch / "mine.toml"), HasSubstr("bush = 0.1"));
    const auto place = find<SceneView>().placeOf(1);

    for (const double bush : {0.2, 0.25, 0.3}) {
        if (bush == 0.25) { // Some editors delete the file before they write it anew.
            std::filesystem::remove(scratch / "mine.toml");
            QTest::qWait(700);
        }
        std::filesystem::rename(
            scratch.write("mine.new", fmt::format("foliage.bush = {}", bush)), scratch / "mine.toml");
        ASSERT_TRUE(
            QTest::qWaitFor([&] { return session->sideB().rules().foliage.value[FoliageKind::Bush] == bush; }, 60'000));
    }
    settle();
    EXPECT_EQ(session->playhead(), 150);
    EXPECT_EQ(find<SceneView>().placeOf(1), place);
}

TEST_F(Workbench, DifferencesHaveAHeadlineGroupsAFilterAndAHeatMap)
{
    open(dispute);
    session->sideB().edit("foliage.bush", "0.1");
    settle();
    EXPECT_THAT(textOf("difference headline"), AllOf(HasSubstr("Under B, "), HasSubstr("from foliage.bush.")));
    auto& list = find<QTableWidget>("Differences");
    const int rows = list.rowCount();
    find<QComboBox>("difference grouping").setCurrentText("By cause");
    EXPECT_EQ(list.item(0, 0)->text().toStdString(), fmt::format("foliage.bush ({})", rows));
    find<QLineEdit>("difference filter").setText("ships");
    EXPECT_EQ(list.rowCount(), 0);

    press(Qt::Key_0, Qt::ControlModifier);
    press(Qt::Key_X, Qt::ShiftModifier);
    const Survey& heat = *session->surveying().survey();
    EXPECT_THAT(heat.shades[heat.spots.at(0)].meaning, HasSubstr("+"));
}

TEST_F(Workbench, UnsavedEditsAreOfferedAgainUntilTheyAreUndone)
{
    open(dispute);
    session->sideB().edit("foliage.bush", "0.1");
    start(); // The window is never closed, as in a crash.
    open(dispute);
    EXPECT_THAT(textOf("kept edits"), HasSubstr("foliage.bush=0.1"));
    QTest::mouseClick(&find<QPushButton>("restore edits"), Qt::LeftButton);
    EXPECT_EQ(session->sideB().rules().foliage.value[FoliageKind::Bush], 0.1);
    session->history().undo();
    EXPECT_THAT(SideB::keptEdits().settings, IsEmpty());
}

TEST_F(Workbench, AFoldersLargestDifferenceOpensOnADoubleClick)
{
    qputenv("XDG_CACHE_HOME", (scratch / "cache").string().c_str());
    open(dispute);
    session->sideB().edit("foliage.firing_loss", "0");
    find<CompareCommands>().compareFolder(projectFile("replays/staged"));
    settle();
    auto& list = find<QTreeWidget>("Largest differences");
    const QPoint row = list.visualItemRect(list.topLevelItem(0)).center();
    QTest::mouseClick(list.viewport(), Qt::LeftButton, {}, row);
    QTest::mouseDClick(list.viewport(), Qt::LeftButton, {}, row);
    settle();
    EXPECT_EQ(session->source().file.filename(), "shot.jsonl");
    EXPECT_THAT(textOf("verdict"), AllOf(HasSubstr("Not spotted"), HasSubstr("Spotted by")));
}

} // namespace
} // namespace sightline
