#include "app/workbench/timeline/timeline_view.h"
#include "app/workbench/views/scene_view.h"
#include "tests/app/workbench/fixture.h"

#include <QMessageBox>

namespace sightline {
namespace {

class NoteTaking : public Workbench {
protected:
    void drag(QWidget& widget, const QPointF& from, const QPointF& to)
    {
        QTest::mousePress(&widget, Qt::LeftButton, {}, from.toPoint());
        QMouseEvent move(QEvent::MouseMove, to, widget.mapToGlobal(to), Qt::NoButton, Qt::LeftButton, {});
        QApplication::sendEvent(&widget, &move);
        QTest::mouseRelease(&widget, Qt::LeftButton, {}, to.toPoint());
        settle();
    }

    Notes onDisk() const { return readNotes(notesPathOf(match)); }

    const Path match = scratch.write("m.jsonl", contentOf(dispute));
};

TEST_F(NoteTaking, EachEditIsOnDiskAtOnceAndCanBeUndone)
{
    open(match, {"10", "a", "b"});
    press(Qt::Key_T, Qt::ShiftModifier);
    type("<b>x</b>");
    press(Qt::Key_Return);
    EXPECT_THAT(onDisk(), ElementsAre(Note{NoteKind::Caption, 10, 14, "<b>x</b>"}));

    auto& timeline = find<TimelineView>();
    const QRectF bar = timeline.areaOfNote(0);
    drag(*timeline.viewport(), bar.center(), bar.center() + QPointF(bar.width() / 2, 0));
    EXPECT_NEAR(onDisk()[0].from, 12, 0.1);
    const QRectF moved = timeline.areaOfNote(0);
    drag(*timeline.viewport(), {moved.right() - 2, moved.center().y()},
        {moved.right() - 2 + bar.width(), moved.center().y()});
    EXPECT_NEAR(onDisk()[0].to - onDisk()[0].from, 8, 0.1);

    timeline.setFocus();
    press(Qt::Key_Z, Qt::ControlModifier);
    press(Qt::Key_Z, Qt::ControlModifier);
    EXPECT_THAT(onDisk(), ElementsAre(Note{NoteKind::Caption, 10, 14, "<b>x</b>"}));
    press(Qt::Key_Delete);
    EXPECT_THAT(onDisk(), IsEmpty());
    EXPECT_EQ(contentOf(match), contentOf(dispute));
}

TEST_F(NoteTaking, AnArrowDrawnOntoAUnitFollowsItAndItsTailCanBeMoved)
{
    open(match, {"10", "a", "b"});
    auto& view = find<SceneView>();
    const auto pixel = [&](const Vec3& point) { return view.projection().project(point).value(); };
    press(Qt::Key_A, Qt::ShiftModifier);
    settle();
    drag(view, pixel({-10, 205, 0}), view.placeOf(1).value());
    ASSERT_EQ(onDisk().size(), 1);
    EXPECT_EQ(onDisk()[0].at.unit, "b");
    EXPECT_LT(distance(onDisk()[0].tail.point, {-10, 205, 0}), 0.5);
    drag(view, pixel({-10, 205, 0}), pixel({-12, 196, 0}));
    EXPECT_LT(distance(onDisk()[0].tail.point, {-12, 196, 0}), 0.5);
}

TEST_F(NoteTaking, KeepsWhatAnEditorAddedAndNeverWritesOverAFileThatItCannotRead)
{
    open(match, {"10", "a", "b"});
    saveNoteFile({{{NoteKind::Bookmark, 1, 1, "theirs"}}}, notesPathOf(match));
    press(Qt::Key_D, Qt::ShiftModifier);
    EXPECT_EQ(onDisk().size(), 2);
    scratch.write("m.jsonl.notes.json", "{\"notes\": [oops");
    press(Qt::Key_K, Qt::ShiftModifier);
    EXPECT_THAT(find<QMessageBox>().text().toStdString(), HasSubstr("is not JSON"));
    EXPECT_EQ(contentOf(notesPathOf(match)), "{\"notes\": [oops");
}

TEST_F(NoteTaking, PlayingKeepsToTheirPaceAndCamera)
{
    Notes notes = readNotes(projectFile("tests/samples/format-1/every-kind.notes.json"));
    addNote(notes, {.kind = NoteKind::Camera, .from = 12, .to = 12, .at = {"", {0, 200, 1}}, .eye = {-40, 160, 25}});
    saveNoteFile({notes}, notesPathOf(match));
    open(match, {"8", "a", "b"});
    auto& playback = find<Playback>();
    playback.play(1);
    for (const auto& [seconds, tick] : {std::pair(1.5, 285), {2.0, 300}, {1.0, 300}}) {
        playback.advance(seconds);
        EXPECT_EQ(session->playhead(), tick);
    }
    playback.play(0);
    settle();
    EXPECT_LT(distance(session->notebook().viewpoint().eye, {0, 160, 25}), 0.01);
}

} // namespace

} // namespace sightline
