#include "app/scene/compose.h"
#include "app/scene/theme.h"
#include "app/workbench/events/event_model.h"
#include "app/workbench/inspector/ray_matrix.h"
#include "app/workbench/timeline/timeline_view.h"
#include "app/workbench/views/map_view.h"
#include "app/workbench/views/scene_view.h"
#include "app/workbench/window/recent_files.h"
#include "tests/app/workbench/fixture.h"

#include <QAbstractItemModelTester>
#include <QApplication>
#include <QDockWidget>
#include <QDropEvent>
#include <QMessageBox>
#include <QMimeData>
#include <QPushButton>
#include <QTableView>

namespace sightline {
namespace {

constexpr UnitIndex kScout = 0;
constexpr UnitIndex kHider = 1;

TEST_F(Workbench, ClickingTheServersSpotInARealBattleFramesBothTanksAndExplains)
{
    SKIP_WITHOUT_REAL_FILES();
    Source source;
    source.file = realFile("wot/desert-1.8.wotreplay");
    source.maps = {realFile("wot/28_desert.map.jsonl")};
    session->open(source);
    settle();
    auto& table = find<QTableView>("Event list");
    const QModelIndexList rows
        = table.model()->match(table.model()->index(0, EventModel::What), Qt::DisplayRole, "Server: kosh04");
    ASSERT_FALSE(rows.isEmpty());
    table.scrollTo(rows[0]);
    QTest::mouseClick(table.viewport(), Qt::LeftButton, {}, table.visualRect(rows[0]).center());
    settle();

    EXPECT_EQ(session->playhead(), 1843);
    EXPECT_THAT(
        textOf("verdict"), AllOf(HasSubstr("had a line of sight"), HasSubstr("345 m"), Not(HasSubstr("640 m"))));
    for (const char* id : {"4739216", "4702392"})
        EXPECT_TRUE(find<SceneView>().placeOf(session->match().findUnit(id))) << id;
    QTest::mouseClick(&find<QPushButton>("typicalFigures"), Qt::LeftButton);
    settle();
    EXPECT_EQ(session->playhead(), 1843);
    EXPECT_THAT(textOf("verdict"), AllOf(HasSubstr("Spotted by"), HasSubstr("assuming typical figures")));
}

TEST_F(Workbench, DrawsTheTargetInItsTeamsColourWhereItCanBeClicked)
{
    open(dispute, {"10", "", "a"});
    auto& view = find<SceneView>();
    press(Qt::Key_2);
    settle();
    const QPoint place = view.placeOf(kScout).value().toPoint();
    const QColor pixel = view.grab().toImage().pixelColor(place);
    EXPECT_NEAR(pixel.hue(), theme().team(0).hue(), 10) << pixel.name().toStdString();

    press(Qt::Key_Backspace);
    press(Qt::Key_0);
    settle();
    QTest::mouseClick(&view, Qt::LeftButton, {}, view.placeOf(kHider).value().toPoint());
    settle();
    QTest::mouseClick(&view, Qt::RightButton, {}, view.placeOf(kScout).value().toPoint());
    EXPECT_EQ(session->selection(), (Selection{kHider, kScout}));
}

TEST_F(Workbench, ADisputeCanBeSettledFromTheKeyboard)
{
    open(dispute);
    press(Qt::Key_E, Qt::ControlModifier);
    type("hider by");
    press(Qt::Key_Return);
    settle();
    EXPECT_EQ(session->playhead(), 300);
    EXPECT_THAT(textOf("verdict"), HasSubstr("Spotted by Scout-3"));
    EXPECT_THAT(
        textOf("sums"), AllOf(HasSubstr("Firing penalty: 0.00 → 0.25"), HasSubstr("Camouflage of <b>Hider</b>")));
    EXPECT_THAT(textOf("notes"), HasSubstr("clan \"<i>x\""));

    for (const auto& [key, tick] : {std::pair(Qt::Key_BracketLeft, 290), {Qt::Key_Period, 291}, {Qt::Key_N, 300},
             {Qt::Key_N, 375}, {Qt::Key_Comma, 374}}) {
        press(key);
        EXPECT_EQ(session->playhead(), tick);
    }
    press(Qt::Key_G, Qt::ControlModifier);
    type("0:05");
    press(Qt::Key_Return);
    settle();
    EXPECT_THAT(textOf("verdict"), HasSubstr("with cover from hedge"));
    press(Qt::Key_X);
    EXPECT_EQ(session->selection(), (Selection{kScout, kHider}));
}

TEST_F(Workbench, ALaneOpensIntoObserversAndItsMarksCanBeClicked)
{
    open(dispute, {"0", "", "b"});
    auto& timeline = find<TimelineView>();
    timeline.setFocus();
    press(Qt::Key_Return);
    ASSERT_EQ(timeline.lanes().size(), 8);
    QTest::mouseClick(timeline.viewport(), Qt::LeftButton, {}, timeline.placeOf({kHider, kScout}, 301).toPoint());
    settle();
    EXPECT_EQ(session->playhead(), 300);
    EXPECT_EQ(session->selection(), (Selection{kHider, kScout}));
    press(Qt::Key_Plus);
    EXPECT_EQ(timeline.axis().span, 450);

    auto& matrix = find<RayMatrix>();
    QTest::mouseClick(&matrix, Qt::LeftButton, {}, matrix.cellOf(21).center().toPoint());
    settle();
    EXPECT_THAT(textOf("ray"), HasSubstr("hatch to hull right side: open, through hedge"));
}

TEST_F(Workbench, PlaysBothWaysAtAnySpeedAndLoops)
{
    open(dispute, {"10", "", ""});
    auto& playback = find<Playback>();
    press(Qt::Key_L);
    press(Qt::Key_Space);
    // The real clock runs too while a key is handled, so each step counts from where the playhead then is.
    Tick before = session->playhead();
    playback.advance(1);
    EXPECT_EQ(session->playhead(), before + 60);
    press(Qt::Key_U); // Ticks 270 to 450.
    press(Qt::Key_J);
    before = session->playhead();
    playback.advance(2);
    EXPECT_EQ(session->playhead(), before - 120 + 181);
    press(Qt::Key_U);
    playback.advance(60);
    EXPECT_EQ(session->playhead(), 0);
    EXPECT_EQ(playback.direction(), 0);
}

TEST_F(Workbench, ShowsOnlyWhatATeamKnewAndNoRayGivesTheRestAway)
{
    open(dispute, {"5", "a", "b"});
    EXPECT_TRUE(compose(*session->viewModel(), {session->knownTo()}).hasRays);
    press(Qt::Key_T);
    settle();
    EXPECT_FALSE(find<MapView>().placeOf(kHider));
    EXPECT_FALSE(compose(*session->viewModel(), {session->knownTo()}).hasRays);
    session->seek(300);
    settle();
    EXPECT_TRUE(find<MapView>().placeOf(kHider));
}

TEST_F(Workbench, WithoutOpenGlTheMapServes)
{
    start(false);
    open(dispute);
    auto& map = find<MapView>();
    EXPECT_GT(map.width(), window->width() / 3);
    QTest::mouseClick(&map, Qt::LeftButton, {}, map.placeOf(kHider).value().toPoint());
    EXPECT_EQ(session->selection().target, kHider);
}

TEST_F(Workbench, ABadOrCancelledFileLeavesTheOpenMatch)
{
    open(dispute);
    Source other;
    other.file = projectFile("tests/samples/format-1/every-record.slr");
    session->open(other);
    QTest::mouseClick(&find<QPushButton>("cancel"), Qt::LeftButton);
    open(scratch.write("bad.jsonl", "{\"type\":\"match\"}\n{oops}\n"));
    EXPECT_THAT(find<QMessageBox>().text().toStdString(), HasSubstr("bad.jsonl:2: bad JSON"));
    EXPECT_EQ(session->source().file, dispute);
}

TEST_F(Workbench, OpensDroppedFilesAndRemembersThemWithTheLayoutAndTheme)
{
    const Path map = scratch.write("more.jsonl", R"({"type":"solid","center":[0,100,0],"size":[40,2,20]})");
    QMimeData files;
    files.setUrls({QUrl::fromLocalFile(qs(map.string())), QUrl::fromLocalFile(qs(dispute.string()))});
    QDragEnterEvent enter({9, 9}, Qt::CopyAction, &files, Qt::LeftButton, {});
    QDropEvent drop({9, 9}, Qt::CopyAction, &files, Qt::LeftButton, {});
    QApplication::sendEvent(&*window, &enter);
    QApplication::sendEvent(&*window, &drop);
    settle();
    ASSERT_TRUE(session->isOpen());
    EXPECT_EQ(session->match().map.solids.size(), 2);
    find<QDockWidget>("Map").close();
    press(Qt::Key_D, Qt::ControlModifier);
    window->close();

    useDarkTheme(true);
    prepareApplication();
    start();
    session->open(recentSources().at(0));
    settle();
    EXPECT_FALSE(theme().dark);
    EXPECT_EQ(session->match().map.solids.size(), 2);
    EXPECT_FALSE(find<QDockWidget>("Map").isVisible());
    EXPECT_TRUE(find<QDockWidget>("Events").isVisible());
}

TEST_F(Workbench, TheEventModelKeepsQtsContract)
{
    EventModel model(*session);
    const QAbstractItemModelTester tester(&model, QAbstractItemModelTester::FailureReportingMode::Fatal);
    open(dispute);
    model.setFilter({EventModel::Kinds::All, "SERVER"});
    EXPECT_EQ(model.rowCount(), 1);
    model.setFilter({EventModel::Kinds::Combat, ""});
    EXPECT_EQ(model.index(0, EventModel::What).data().toString(), "<b>Hider</b> fires");
}

TEST(TimeAxis, VisitsAboutOneItemAPixelHoweverManyThereAre)
{
    std::vector<Tick> ticks(1'000'000);
    std::iota(ticks.begin(), ticks.end(), 0);
    int visits = 0;
    forEachVisible(ticks, TimeAxis{0, 500, 0, 1e6}, 1, std::identity{}, [&](Tick, double) { ++visits; });
    EXPECT_NEAR(visits, 500, 1);
}

} // namespace
} // namespace sightline
