#include "app/clip/export.h"
#include "app/clip/ffmpeg.h"
#include "app/scene/compose.h"
#include "app/scene/theme.h"
#include "app/workbench/window/clip_dialog.h"
#include "tests/app/workbench/fixture.h"

#include <QComboBox>
#include <QProgressBar>

namespace sightline {
namespace {

class Clips : public Workbench {
protected:
    ClipPlan planAbout(const Selection& selection, Tick tick, const Notes& notes = {})
    {
        ClipPlan plan = planOf(session->viewModel()->execution, nullptr, session->source().file, notes);
        plan.centerOn({selection, tick});
        return plan;
    }

    ClipPlan planWithArrow() { return planAbout({1, 0}, 300, {{NoteKind::Arrow, 9, 11, "", {"", tip}, {"", tail}}}); }

    /// One frame of the finished file, as a player would show it.
    QImage decoded(const Path& clip, int frame) const
    {
        return QImage::fromData(Ffmpeg(qs((scratch / ".").string()),
            {"-i", qs(clip.string()), "-vf", QString("select=eq(n\\,%1)").arg(frame), "-frames:v", "1", "-c:v", "png",
                "-f", "image2pipe", "-"})
                .finish());
    }

    static bool hasNear(const QImage& image, const std::optional<QPointF>& place, const QColor& colour)
    {
        for (int index = 0; index < 25; ++index) {
            const QColor found = image.pixelColor(place.value().toPoint() + QPoint(index % 5 - 2, index / 5 - 2));
            if (std::abs(found.red() - colour.red()) + std::abs(found.green() - colour.green())
                    + std::abs(found.blue() - colour.blue())
                < 90)
                return true;
        }
        return false;
    }

    const Vec3 tail{-14, 215, 0};
    const Vec3 tip{-14, 185, 0};
};

TEST_F(Clips, ASmallFrameIsScaledAndNotCropped)
{
    open(dispute);
    Studio studio(session->scenery());
    for (const Layout layout : {Layout::Scene, Layout::Map}) {
        Film film(planWithArrow(), {.layout = layout, .width = 480, .height = 270}, studio);
        const QImage frame = film.frame(film.keyFrame());
        EXPECT_TRUE(hasNear(frame, film.pixelOf(mix(tail, tip, 0.5)), theme().note));
    }
}

TEST_F(Clips, TheDecodedFramesHaveTheRayAndTheNotesWhereAndWhenTheyBelong)
{
    open(dispute);
    Studio studio(session->scenery());
    for (const Layout layout : {Layout::Scene, Layout::Map}) {
        Film film(planWithArrow(), {.layout = layout, .framesPerSecond = 2}, studio);
        ASSERT_EQ(exportClip(film, scratch / "c.mp4").frames, 10);
        ASSERT_EQ(film.keyFrame(), 6);
        film.frame(6);
        const QImage key = decoded(scratch / "c.mp4", 6);
        EXPECT_TRUE(hasNear(key, film.pixelOf(mix(tail, tip, 0.5)), theme().note));
        const ViewModel viewModel(film.plan().a, 300, {1, 0});
        int onRay = 0;
        for (int step = 1; step < 10; ++step)
            onRay += hasNear(key, film.pixelOf(viewModel.line()->ray.at(step / 10.0)), lookOf(*viewModel.line()).colour)
                ? 1
                : 0;
        EXPECT_GE(onRay, 6); // Labels may cover a piece.
        EXPECT_FALSE(hasNear(decoded(scratch / "c.mp4", 3), film.pixelOf(mix(tail, tip, 0.5)), theme().note));
    }
}

TEST_F(Clips, AreCutIntoPlaceCauseEvidenceAndOutcome)
{
    open(dispute);
    Studio studio(session->scenery());
    ClipPlan plan = planAbout({1, 0}, 300);
    plan.direct({});
    Film film(plan, {.framesPerSecond = 10}, studio);
    std::vector<TakeView> views;
    for (int frame = 0; frame < film.frameCount(); ++frame)
        views.push_back(film.viewOf(frame));
    views.erase(std::ranges::unique(views).begin(), views.end());
    EXPECT_THAT(views, ElementsAre(TakeView::Wide, TakeView::Target, TakeView::CloseUp, TakeView::Usual));
    EXPECT_EQ(film.viewOf(film.keyFrame()), TakeView::CloseUp);
}

TEST_F(Clips, TheChosenCameraReallySeesBothUnitsAmongHillsAndHouses)
{
    open(projectFile("replays/battle.slr"));
    Studio studio(session->scenery());
    int tried = 0;
    for (const Event& event : session->execution().timeline().events()) {
        if (event.kind != EventKind::Spotted || event.other == kNoUnit || ++tried > 25)
            continue;
        const ClipPlan plan = planAbout({event.unit, event.other}, event.tick);
        const Camera camera = ClipCamera(plan, {960, 420}).camera(session->match().clock().seconds(event.tick));
        for (const UnitIndex unit : {event.unit, event.other}) {
            const Vec3 roof = session->match().tracks[unit].poseAt(event.tick)->position
                + Vec3{0, 0, session->context().declaredStats(unit).body.dims.height};
            EXPECT_TRUE(QRectF(0, 0, 960, 420).contains(camera.project(roof).value())) << event.tick;
            EXPECT_FALSE(session->context().world->trace({{camera.eye, roof}, event.tick}).blocker) << event.tick;
        }
    }
    EXPECT_GE(tried, 25);
}

TEST_F(Clips, AFrameIsTheSameWhateverWasDrawnBeforeIt)
{
    open(projectFile("replays/dash.slr"));
    Studio studio(session->scenery());
    Film film(planAbout({1, 0}, 144), {.width = 480, .height = 270}, studio);
    const QImage first = film.frame(70);
    EXPECT_NE(film.frame(71), first);
    film.frame(3);
    EXPECT_EQ(film.frame(70), first);
}

// A letter that cannot be drawn becomes a box, and two words of as many boxes would give one picture.
TEST_F(Clips, AFrameShowsTheLettersOfEveryScript)
{
    open(dispute);
    Studio studio(session->scenery());
    const auto frameWith = [&](const char* title) {
        ClipPlan plan = planWithArrow();
        plan.title = title;
        return Film(plan, {.layout = Layout::Map, .width = 960, .height = 540}, studio).frame(0);
    };
    for (const auto& [one, other] :
        {std::pair("ёжик", "волк"), {"戦車", "偵察"}, {"전차", "정찰"}, {"قمر", "شمس"}, {"กขค", "งจฉ"}, {"कखग", "चछज"}})
        EXPECT_NE(frameWith(one), frameWith(other)) << one;
    EXPECT_EQ(frameWith("戦車"), frameWith("戦車"));
}

TEST_F(Clips, TheDialogExportsWhatItPreviewsAndACancelLeavesNothing)
{
    open(dispute, {"10", "a", "b"});
    press(Qt::Key_E, Qt::ControlModifier | Qt::ShiftModifier);
    auto& dialog = find<ClipDialog>();
    find<QComboBox>("layout").setCurrentText("Map");
    ASSERT_TRUE(QTest::qWaitFor([&] { return dialog.settled(); }, 60'000));
    EXPECT_EQ(textOf("clip status"), "4.8 s of 9.8 s, in 294 frames.");

    const auto cancelling
        = QObject::connect(dialog.findChild<QProgressBar*>(), &QProgressBar::valueChanged, [&](int percent) {
              if (percent >= 10)
                  dialog.reject();
          });
    std::filesystem::create_directory(scratch / "out");
    dialog.exportTo(scratch / "out/c.mp4");
    EXPECT_THAT(textOf("clip status"), HasSubstr("Cancelled"));
    EXPECT_TRUE(std::filesystem::is_empty(scratch / "out"));
    QObject::disconnect(cancelling);
    dialog.exportTo(scratch / "out/c.mp4");
    EXPECT_EQ(decoded(scratch / "out/c.mp4", 293).size(), QSize(1280, 720));
}

} // namespace

} // namespace sightline
