#include "app/scene/plants.h"

#include "app/scene/theme.h"
#include "core/foundation/math/random.h"

namespace sightline {

namespace {

constexpr std::size_t kHedgeMesh = 4;
constexpr std::size_t kTrunkMesh = 5;

/// Boughs bulge out to the unit sphere, with dark hollows between them.
void growBoughs(Vertices& ball)
{
    constexpr int kBoughs = 22;
    constexpr double kGoldenAngle = 137.508;
    const TriangleSink sink({});
    for (Vertex& vertex : ball) {
        const Vec3 way = normalized({vertex.position[0], vertex.position[1], vertex.position[2]});
        Vec3 nearest;
        for (int bough = 0; bough < kBoughs; ++bough) {
            const double rise = 1 - (2 * bough + 1.0) / kBoughs;
            const Vec3 tip = directionOf(kGoldenAngle * bough) * std::sqrt(1 - rise * rise) + Vec3{0, 0, rise};
            nearest = dot(tip, way) > dot(nearest, way) ? tip : nearest;
        }
        const double hollow = std::min(1.0, (1 - dot(nearest, way)) / 0.12);
        const int light = static_cast<int>(255 * (0.86 + 0.14 * way.z) * (1 - 0.3 * hollow));
        vertex = sink.vertex(
            way * (1 - 0.16 * hollow), QColor(light, light, light), normalized(way * 2.2 - nearest * 1.2));
    }
}

Plant plantOf(const Box& box, const Vec3& origin, const QColor& colour)
{
    Plant plant;
    const double outward = box.signedVolume() < 0 ? -1 : 1;
    for (std::size_t index = 0;
        const Vec3& part : {box.center - origin, box.axes[0] * outward, box.axes[1], box.axes[2]}) {
        for (const double value : {part.x, part.y, part.z})
            plant.frame[index++] = static_cast<float>(value);
    }
    std::ranges::transform(std::array{colour.red(), colour.green(), colour.blue(), colour.alpha()}, plant.tint.begin(),
        [](int channel) { return static_cast<std::uint8_t>(channel); });
    return plant;
}

/// No two are quite alike. One that a ray or the eye is in has few leaves, so that what it holds can be seen.
QColor leavesOf(const Foliage& foliage, std::uint32_t index, bool thinned)
{
    Random random(index, 'p');
    const QColor green
        = blend(theme().foliage, QColor(140, 160, 60), random.between(0, 0.45))
              .darker(static_cast<int>(random.between(0, 14)) + (foliage.kind == FoliageKind::Canopy ? 112 : 92));
    return withAlpha(green, thinned ? 0.41 : foliage.kind == FoliageKind::Sparse || foliage.approximate ? 0.52 : 0.72);
}

} // namespace

Vertices plantMesh(std::size_t mesh)
{
    TriangleSink sink({});
    sink.addShape({Box::turned({}, {2, 2, 2}), mesh < kHedgeMesh, QColor(225, 225, 225)}, static_cast<int>(mesh));
    if (mesh == 2 || mesh == 3)
        growBoughs(sink.opaque);
    return sink.opaque;
}

PlantsByMesh plantsInView(const Scenery& scenery, const DrawList& list, const Camera& camera, Tick tick)
{
    constexpr double kShadowThrown = 15; // A plant this far outside the view can still shade it.
    constexpr double kBesideEye = 8;
    const double focal = camera.focalPixels();
    const Vec3 origin = scenery.bounds().center();
    PlantsByMesh plants;
    for (std::uint32_t index = 0; index < scenery.map().foliage.size(); ++index) {
        const Foliage& foliage = scenery.map().foliage[index];
        const Box& box = foliage.box;
        const Vec3 way = box.center - camera.eye;
        const double radius = std::max({length(box.axes[0]), length(box.axes[1]), length(box.axes[2])});
        const double depth = dot(way, camera.basis.forward) + radius + kShadowThrown;
        const double pixels = focal * radius / std::max(1.0, length(way));
        if (pixels < 0.6
            || std::abs(dot(way, camera.basis.right)) - radius - kShadowThrown
                > depth * camera.viewport.width() / 2 / focal
            || !scenery.shows(foliage, tick))
            continue;
        const bool atEye = length(way) < radius + kBesideEye;
        if (atEye && camera.aboard)
            continue; // A crew sees out of its own bush.
        const std::size_t mesh = foliage.shape == FoliageShape::Box ? kHedgeMesh
            : pixels > 45                                           ? 3
            : pixels > 12                                           ? 2
            : pixels > 3                                            ? 1
                                                                    : 0;
        plants[mesh].push_back(plantOf(
            box, origin, leavesOf(foliage, index, atEye || std::ranges::count(list.crossedFoliage, index) > 0)));
        if (foliage.kind != FoliageKind::Canopy || pixels < 3)
            continue;
        const double ground = scenery.world().groundAt(box.center.x, box.center.y, tick).value_or(std::nan(""));
        if (const double high = box.center.z - ground; high > 0 && high < 5 * radius)
            plants[kTrunkMesh].push_back(
                plantOf(Box::turned(box.center - Vec3{0, 0, high / 2}, {radius / 11, radius / 11, high}), origin,
                    QColor(104, 80, 58)));
    }
    return plants;
}

} // namespace sightline
