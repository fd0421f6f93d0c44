#include "app/workbench/sandbox/sandbox_panel.h"
#include "app/workbench/views/map_view.h"
#include "app/workbench/window/evidence_commands.h"
#include "core/tools/evidence/verify.h"
#include "tests/app/workbench/fixture.h"

#include <QDoubleSpinBox>
#include <QMenu>
#include <QPushButton>
#include <QTest>

namespace sightline {
namespace {

class SandboxInTheWindow : public Workbench {
protected:
    QPoint pixelOf(const Vec3& place) { return find<MapView>().projection().project(place)->toPoint(); }

    void drag(const Vec3& from, const Vec3& to, Qt::KeyboardModifiers modifiers = {})
    {
        auto& map = find<MapView>();
        QTest::mousePress(&map, Qt::LeftButton, modifiers, pixelOf(from));
        QTest::mouseMove(&map, pixelOf(mix(from, to, 0.5)));
        QTest::mouseMove(&map, pixelOf(to));
        QTest::mouseRelease(&map, Qt::LeftButton, modifiers, pixelOf(to));
        settle();
    }

    /// Through the Add menu, and then one of its submenus if `inner` is given.
    void add(const Vec3& place, const QString& outer, const QString& inner = {})
    {
        const auto entry = [](QMenu* menu, const QString& text) {
            const QList<QAction*> actions = menu->actions();
            return *std::ranges::find(actions, text, &QAction::text);
        };
        QMenu* menu = find<QPushButton>("Add").menu();
        Q_EMIT menu->aboutToShow();
        (inner.isEmpty() ? entry(menu, outer) : entry(entry(menu, outer)->menu(), inner))->trigger();
        QTest::mouseClick(&find<MapView>(), Qt::LeftButton, {}, pixelOf(place));
        settle();
    }

    void click(const char* button)
    {
        find<QPushButton>(button).click();
        settle();
    }

    void undo()
    {
        press(Qt::Key_Z, Qt::ControlModifier);
        settle();
    }

    const Thing bush{Thing::Kind::Foliage, "hedge"};
};

TEST_F(SandboxInTheWindow, ABushIsDraggedATankMovedAndEachIsUndone)
{
    start(false);
    open(dispute, {"5", "a", "b"});
    press(Qt::Key_B);
    settle();
    for (int zoom = 0; zoom < 3; ++zoom)
        QTest::keyClick(&find<MapView>(), Qt::Key_Plus);
    settle();
    drag({4, 189, 0}, {34, 189, 0});
    EXPECT_NEAR(session->sandbox().edits().changeOf(bush).east, 30, 1);
    EXPECT_THAT(textOf("verdict"), HasSubstr("With the changes: Spotted by Scout-3"));
    EXPECT_NEAR(session->shownScenery(false)->map().foliage[0].box.center.x, 30, 1);
    EXPECT_EQ(session->match().map.foliage[0].box.center.x, 0);

    session->sandbox().choose(Thing{Thing::Kind::Unit, "b"});
    find<QDoubleSpinBox>("North").setValue(80);
    settle();
    EXPECT_THAT(textOf("verdict"), HasSubstr("Not spotted")); // 280 m, against 270.5 m.
    undo();
    EXPECT_THAT(textOf("verdict"), HasSubstr("Spotted by Scout-3"));
    undo();
    EXPECT_TRUE(session->sandbox().edits().empty());
    EXPECT_EQ(session->shownScenery(false), session->scenery());
}

TEST_F(SandboxInTheWindow, ItsEditsMakeEvidenceThatSaysSoAndBecomeB)
{
    start(false);
    open(dispute, {"1", "a", "b"});
    press(Qt::Key_B);
    session->sandbox().remove(bush);
    settle();
    add({60, 150, 0}, "A unit of blue", "Light tank");
    EXPECT_EQ(session->viewModel()->observer(), 3);
    session->select({1, 0});
    settle();
    find<EvidenceCommands>().save(EvidenceCommands::Kind::Report, scratch / "report.html");
    find<EvidenceCommands>().save(EvidenceCommands::Kind::Pin, scratch / "pin.slr");
    find<SandboxPanel>().saveEdits(scratch / "edits.map.jsonl");
    settle();
    EXPECT_THAT(contentOf(scratch / "report.html"),
        AllOf(HasSubstr("<b>Altered:</b>"), HasSubstr("removing hedge"), HasSubstr("Spotted by Scout-3")));
    EXPECT_TRUE(readRecording(scratch / "pin.slr").isAltered());
    EXPECT_EQ(verifyFolder(scratch / "pin.slr", {}, 1).at(0).result, Verification::Result::Passed);
    EXPECT_EQ(session->matchToSave()->units.size(), 3);

    click("Keep as B");
    EXPECT_FALSE(session->isAltering());
    EXPECT_THAT(session->sideB().editWords(), AllOf(HasSubstr("removing hedge"), HasSubstr("adding Light tank 1")));
    EXPECT_THAT(session->shownScenery(true)->map().foliage, IsEmpty());
    const std::size_t differences = session->sideB().comparison().differences.size();
    EXPECT_GT(differences, 0);
    undo();
    EXPECT_TRUE(session->isAltering());

    Source source;
    source.file = dispute;
    session->open(source, {}, {{}, {}, {scratch / "edits.map.jsonl"}});
    settle();
    EXPECT_EQ(session->sideB().comparison().differences.size(), differences);
}

TEST_F(SandboxInTheWindow, AHeightmapAloneTakesUnitsAndIsSurveyedAndSaved)
{
    start(false);
    open(scratch.write("flat.asc", "ncols 2\nnrows 2\nxllcorner 0\nyllcorner 0\ncellsize 600\n5 5\n5 5\n"));
    add({300, 100, 0}, "A unit of blue", "Light tank");
    add({300, 250, 0}, "A unit of red", "Tank destroyer");
    EXPECT_THAT(textOf("verdict"), HasSubstr("Spotted by Tank destroyer 2"));
    add({300, 175, 0}, "A wall");
    EXPECT_THAT(textOf("verdict"), HasSubstr("new-wall-1"));
    drag({300, 250, 0}, {400, 250, 0}, Qt::ControlModifier);
    EXPECT_NEAR(session->viewModel()->snapshot.unitStates[1].pose.hull.yaw, 90, 3);
    drag({300, 250, 0}, {450, 250, 0});
    EXPECT_THAT(textOf("verdict"), HasSubstr("Spotted by"));

    press(Qt::Key_U, Qt::ShiftModifier);
    settle();
    EXPECT_EQ(session->surveying().survey()->side, 2);
    session->surveying().setKind(SurveyKind::BestPlaces);
    click("cancel");
    EXPECT_EQ(session->surveying().kind(), SurveyKind::None);

    session->sandbox().remove({Thing::Kind::Unit, "placed-1"});
    settle();
    const auto saved = session->matchToSave();
    ASSERT_EQ(saved->units.size(), 1);
    EXPECT_NEAR(saved->tracks[0].poseAt(0)->position.z, 5, 1e-3);
    EXPECT_EQ(saved->map.solids.size(), 1);
}

TEST_F(SandboxInTheWindow, AnUnsavedSceneIsDroppedOnlyWhenTheUserSaysSo)
{
    start(false);
    open(scratch.write("flat.asc", "ncols 2\nnrows 2\nxllcorner 0\nyllcorner 0\ncellsize 600\n5 5\n5 5\n"));
    add({300, 100, 0}, "A unit of blue", "Light tank");
    for (const double east : {200.0, 400.0}) {
        add({east, 300, 0}, "A bush");
        click("Keep as B");
    }
    EXPECT_EQ(session->sideB().execution()->match().map.foliage.size(), 2);
    open(dispute);
    EXPECT_TRUE(session->isScene());
    click("Discard edits");
    EXPECT_FALSE(session->isScene());
}

TEST_F(SandboxInTheWindow, ABThatCannotBePlayedLeavesNoOlderOneOnShow)
{
    start(false);
    open(dispute);
    session->sideB().edit("foliage.bush", "0.1");
    settle();
    session->sideB().choose({{}, {}, {scratch.write("b.map.jsonl", R"({"type":"remove","id":"hegde"})")}});
    settle();
    EXPECT_EQ(session->sideB().execution(), nullptr);
    EXPECT_THAT(session->sideB().failure().toStdString(), HasSubstr("hegde"));
    undo();
    EXPECT_NE(session->sideB().execution(), nullptr);
}

TEST_F(SandboxInTheWindow, AMapOfEitherSideIsReadAgainWhenItChanges)
{
    const auto wallAt = [](double east) {
        return fmt::format(R"({{"type":"solid","id":"wall","center":[{},100,4],"size":[30,1,8]}})"
                           "\n",
            east);
    };
    Source source;
    source.file = dispute;
    source.maps = {scratch.write("a.map.jsonl", wallAt(100))};
    start();
    session->open(source, {"10", "a", "b"}, {{}, {}, {scratch.write("b.map.jsonl", wallAt(200))}});
    settle();
    const auto differs = [&](bool onlyInB) {
        return QTest::qWaitFor(
            [&] {
                return session->finished()
                    && std::ranges::count(session->sideB().comparison().differences, onlyInB, &Difference::onlyInB) > 0;
            },
            30'000);
    };
    EXPECT_THAT(session->sideB().comparison().differences, IsEmpty());
    scratch.write("b.map.jsonl", wallAt(0));
    EXPECT_TRUE(differs(false));
    scratch.write("b.map.jsonl", wallAt(200));
    std::filesystem::remove(source.maps[0]);
    QTest::qWait(500);
    scratch.write("a.map.jsonl", wallAt(0));
    EXPECT_TRUE(differs(true));
}

} // namespace
} // namespace sightline
