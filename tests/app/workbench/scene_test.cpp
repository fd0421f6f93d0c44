#include "app/scene/compose.h"
#include "app/scene/theme.h"
#include "app/workbench/views/scene_view.h"
#include "app/workbench/window/gallery.h"
#include "tests/app/workbench/fixture.h"

#include <QLabel>
#include <QPainter>
#include <QRegularExpression>

namespace sightline {
namespace {

class Scene : public Workbench {
protected:
    /// Flat ground, with these records on it.
    void openWith(const std::string& records, const std::string& match = {})
    {
        open(scratch.write("m.jsonl", R"({"type":"match")" + match + R"(}
{"type":"terrain","origin":[-200,-200],"cell":400,"heights":[[0,0],[0,0]]}
{"type":"unit","id":"a","team":"blue","vehicleType":"ussr:Box"}
{"type":"pose","t":0,"id":"a","pos":[-150,150,0],"yaw":90}
)" + records + "\n"));
        painter.setScenery(session->scenery());
    }

    QImage pictureOf(const DrawList& list) { return painter.picture(list, camera, 0, 60, 1); }
    DrawList composed() const { return compose(*session->viewModel(), {.scenery = session->scenery().get()}); }
    int lightAt(const QImage& picture, const Vec3& point) const
    {
        return picture.pixelColor(camera.project(point)->toPoint()).lightness();
    }

    static Camera southernCamera()
    {
        Camera made;
        made.eye = {0, -60, 30};
        made.basis = basisOf({0, -25, 0});
        made.viewport = {640, 360};
        return made;
    }

    const Camera camera = southernCamera();
    ScenePainter painter;
};

TEST_F(Scene, ARayIsSolidInTheOpenAndDashedBehindAWall)
{
    openWith(R"({"type":"solid","center":[15,-5,6],"size":[26,1,12]})");
    DrawList list;
    list.strokes.push_back({{{-30, 0, 2}, {30, 0, 2}}, Qt::magenta, 4, Qt::SolidLine, false, true});
    const QImage picture = pictureOf(list);
    const auto litShare = [&](double from, double to) {
        int lit = 0;
        for (int step = 0; step < 100; ++step)
            lit += picture.pixelColor(camera.project(Vec3{std::lerp(from, to, step / 100.0), 0, 2})->toPoint())
                    == Qt::magenta
                ? 1
                : 0;
        return lit;
    };
    EXPECT_EQ(litShare(-28, -2), 100);
    EXPECT_NEAR(litShare(4, 26), 45, 15);
}

// The sun stands in the south-west, and so the wall shades the ground to its east.
TEST_F(Scene, AWallCastsAShadowUnlessTheyAreTurnedOff)
{
    openWith(R"({"type":"solid","center":[0,0,5],"size":[1,30,10]})");
    const QImage shaded = pictureOf({});
    EXPECT_LT(lightAt(shaded, {5, 2, 0}), lightAt(shaded, {-8, 2, 0}) * 0.8);
    painter.setShadows(false);
    const QImage plain = pictureOf({});
    EXPECT_NEAR(lightAt(plain, {5, 2, 0}), lightAt(plain, {-8, 2, 0}), 4);
}

TEST_F(Scene, NightIsDarkButForWhatALampReaches)
{
    openWith(R"({"type":"solid","center":[4,0,2],"size":[0.5,30,4]}
{"type":"lamp","pos":[0,0,3],"radius":20})",
        R"(,"ambientLight":0)");
    const QImage picture = pictureOf(composed());
    const int unlit = lightAt(picture, {-28, 0, 0});
    EXPECT_LT(unlit, 45);
    EXPECT_GT(lightAt(picture, {-7, 0, 0}), 2 * unlit);
    EXPECT_NEAR(lightAt(picture, {12, 0, 0}), unlit, 6);
}

// One triangle whose tip is 3 m along +Z, which is a glTF model's front. The unit faces east.
TEST_F(Scene, AVehicleTypeTakesTheModelOfItsName)
{
    std::filesystem::create_directory(scratch / "models");
    const std::array<float, 9> corners{-1, 0, 0, 1, 0, 0, 0, 1, 3};
    scratch.write("models/box.bin", {reinterpret_cast<const char*>(corners.data()), sizeof corners});
    scratch.write("models/box.gltf", R"({"asset":{"version":"2.0"},"scenes":[{"nodes":[0]}],"nodes":[{"mesh":0}],
"meshes":[{"primitives":[{"attributes":{"POSITION":0}}]}],"buffers":[{"uri":"box.bin","byteLength":36}],
"bufferViews":[{"buffer":0,"byteLength":36}],"accessors":[{"bufferView":0,"componentType":5126,"count":3,"type":"VEC3"}]})");
    openWith("");
    const DrawList list = composed();
    EXPECT_THAT(list.bodies, IsEmpty());
    const PlacedMesh& hull = list.meshes.at(0);
    const Vec3 tip = std::ranges::max(hull.mesh->vertices, {}, &Vec3::z);
    EXPECT_LT(distance(hull.position + hull.basis(tip), {-147, 150, 1}), 0.01);
}

TEST_F(Scene, NoLabelsOverlapInAnyGalleryCase)
{
    for (const GalleryEntry& entry : galleryEntries()) {
        const Opened opened = openMatch({[&] {
                                             Source source;
                                             source.file = entry.file;
                                             return source;
                                         }(),
                                            entry.question},
            0, {});
        for (const QSize size : {QSize(420, 330), QSize(850, 540)}) {
            CameraRig rig;
            rig.frame(*opened.viewModel, static_cast<double>(size.width()) / size.height());
            QImage image(size, QImage::Format_RGB32);
            QPainter over(&image);
            PickList picks;
            const std::vector<QRectF> labels = ScenePainter::paintOverlay(
                over, compose(*opened.viewModel, {}), rig.camera(*opened.viewModel, size), picks);
            EXPECT_GE(labels.size(), 2) << entry.title;
            for (const QRectF& label : labels)
                EXPECT_EQ(
                    std::ranges::count_if(labels, [&](const QRectF& other) { return other.intersects(label); }), 1)
                    << entry.title;
        }
    }
}

TEST_F(Scene, ClickingAnObjectInTheSentenceFramesIt)
{
    open(dispute, {"5", "a", "b"});
    auto& verdict = find<QLabel>("verdict");
    Q_EMIT verdict.linkActivated(QRegularExpression("href='([^']*)'[^>]*>hedge<").match(verdict.text()).captured(1));
    settle();
    EXPECT_LT(distance(session->notebook().viewpoint().focus, session->match().map.foliage.at(0).box.center), 0.01);
}

TEST_F(Scene, TheGunnersSightOutlinesATargetOnlyWhileItIsVeiled)
{
    const auto outlinesAt = [&](const char* time) {
        open(projectFile("replays/through-smoke.slr"), {time, "anvil", "lynx"});
        const ViewModel& viewModel = *session->viewModel();
        return compose(viewModel, {.throughSight = true, .eye = viewModel.gun->sighted.eye}).hiddenBodies.size();
    };
    EXPECT_EQ(outlinesAt("0.5"), 0);
    EXPECT_EQ(outlinesAt("5.5"), 1);
}

} // namespace
} // namespace sightline
