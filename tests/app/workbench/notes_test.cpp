#include "app/scene/annotations.h"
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

TEST_F(NoteTaking, AnArrowFollowsItsUnitAndKeepsItsLengthFromAnyCamera)
{
    open(match, {"10", "a", "b"});
    auto& view = find<SceneView>();
    const auto shaft = [&] {
        DrawList list;
        addNotes(list, *session->viewModel(), onDisk(), NoteSide::A);
        const auto [tip, tail] = handlesOf(list.annotations.at(0), view.projection());
        return QLineF(tail.value(), tip.value());
    };
    press(Qt::Key_A, Qt::ShiftModifier);
    settle();
    drag(view, view.placeOf(1).value() - QPointF(60, 80), view.placeOf(1).value());
    type("here"); // No shortcut takes these.
    press(Qt::Key_Return);
    ASSERT_EQ(onDisk().size(), 1);
    EXPECT_EQ(onDisk()[0].at.unit, "b");
    EXPECT_EQ(onDisk()[0].text, "here");
    press(Qt::Key_O, Qt::ShiftModifier); // Now keys are commands again.
    EXPECT_EQ(session->notebook().tool(), NoteKind::Circle);
    press(Qt::Key_Escape);
    const double drawn = shaft().length();
    EXPECT_NEAR(drawn, 100, 12);

    view.setMode(CameraMode::TopDown);
    settle();
    EXPECT_NEAR(shaft().length(), drawn, 0.01);
    drag(view, shaft().p1(), shaft().p2() + QPointF(30, 40));
    EXPECT_NEAR(shaft().length(), 50, 2);
}

TEST_F(NoteTaking, ACaptionCanBeOnOneSideAndABookmarkBringsBackPairAndCamera)
{
    open(match, {"10", "a", "b"});
    const Vec3 eye = session->notebook().viewpoint().eye;
    press(Qt::Key_B, Qt::ShiftModifier);
    Note caption{NoteKind::Caption, 9, 11, "only under B"};
    caption.side = NoteSide::B;
    session->notebook().add(caption);
    for (const NoteSide side : {NoteSide::A, NoteSide::B}) {
        DrawList list;
        addNotes(list, *session->viewModel(), onDisk(), side);
        EXPECT_EQ(list.annotations.size(), side == NoteSide::B ? 1 : 0);
    }

    session->show({30, 1, 0});
    settle();
    find<SceneView>().setFocus();
    press(Qt::Key_BracketRight, Qt::ControlModifier);
    settle();
    EXPECT_EQ(session->playhead(), 300);
    EXPECT_EQ(session->selection(), (Selection{1, 0}));
    EXPECT_LT(distance(session->notebook().viewpoint().eye, eye), 0.01);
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
