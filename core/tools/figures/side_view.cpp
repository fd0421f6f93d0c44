#include "core/tools/figures/side_view.h"

namespace sightline {
namespace {

constexpr int kSideViewColumns = 300;
constexpr int kSlabsPerObject = 12;

class SideViewBuilder {
public:
    SideViewBuilder(const Segment& ray, SideView& view)
        : m_ray(ray)
        , m_view(view)
    {
    }

    /// Slices an object with upright segments, for each of which `crossing` gives the part inside it.
    void add(SideView::Thing thing, const Bounds& bounds, const auto& crossing)
    {
        Span reach;
        const Vec3 step = m_ray.step();
        if (!reach.clip(m_ray.from.x, step.x, bounds.low.x, bounds.high.x)
            || !reach.clip(m_ray.from.y, step.y, bounds.low.y, bounds.high.y))
            return;
        const double width = (reach.exit - reach.enter) / kSlabsPerObject;
        for (int slab = 0; slab < kSlabsPerObject; ++slab) {
            const double share = reach.enter + width * slab;
            const Vec3 foot = m_ray.at(share + width / 2);
            const Segment upright{{foot.x, foot.y, bounds.low.z - 1}, {foot.x, foot.y, bounds.high.z + 1}};
            if (const std::optional<Span> inside = crossing(upright))
                m_view.slabs.push_back({thing, share * m_view.length, (share + width) * m_view.length,
                    upright.at(inside->enter).z, upright.at(inside->exit).z});
        }
    }

private:
    Segment m_ray;
    SideView& m_view;
};

/// From the lowest to the highest face that the segment meets.
std::optional<Span> extentOf(const Mesh& mesh, const Segment& upright)
{
    Span span{1, 0};
    for (const auto& [a, b, c] : mesh.triangles) {
        if (const auto hit = hitOf({mesh.vertices[a], mesh.vertices[b], mesh.vertices[c]}, upright))
            span = {std::min(span.enter, hit->share), std::max(span.exit, hit->share)};
    }
    return span.enter <= span.exit ? std::optional(span) : std::nullopt;
}

} // namespace

SideView sideViewOf(const Segment& ray, const Surroundings& surroundings)
{
    using enum SideView::Thing;
    const World& world = surroundings.world;
    SideView view{ray, groundDistance(ray.from, ray.to), {}, {}};
    for (int column = 0; column <= kSideViewColumns; ++column) {
        const double share = static_cast<double>(column) / kSideViewColumns;
        view.columns.push_back(
            {share * view.length, world.groundAt(ray.at(share).x, ray.at(share).y, surroundings.tick)});
    }
    view.low = std::min(ray.from.z, ray.to.z) - 2;
    view.high = std::max(ray.from.z, ray.to.z);
    for (const SideView::Column& column : view.columns) {
        view.low = std::fmin(view.low, column.ground.value_or(view.low));
        view.high = std::fmax(view.high, column.ground.value_or(view.high));
    }
    const double margin = std::max(1.0, (view.high - view.low) * 0.1);
    view.low -= margin;
    view.high += 2 * margin;

    SideViewBuilder builder(ray, view);
    for (std::size_t index = 0; const auto& solid : surroundings.map.solids) {
        const Box box = world.boxOf(solid, index++, surroundings.tick);
        if (solid.blocks.has(Channel::Sight) && world.exists(solid, surroundings.tick))
            builder.add(solid.approximate ? Approximate : Solid, solid.mesh ? solid.bounds() : box.bounds(),
                [&](const Segment& upright) {
                    return solid.mesh ? extentOf(*solid.mesh, upright) : Volume(box).crossing(upright);
                });
    }
    for (std::size_t index = 0; const auto& foliage : surroundings.map.foliage) {
        const Box box = world.boxOf(foliage, index++, surroundings.tick);
        if (world.exists(foliage, surroundings.tick))
            builder.add(Foliage, box.bounds(),
                [&](const Segment& upright) { return Volume(box, foliage.shape).crossing(upright); });
    }
    for (const auto& smoke : surroundings.smoke)
        builder.add(Smoke, Bounds{smoke.center, smoke.center}.padded(smoke.radius),
            [&](const Segment& upright) { return crossingOf(smoke, upright); });
    return view;
}

} // namespace sightline
