#include "core/world/rays/sector.h"

namespace sightline {

void Sector::plantTrees(const Map& map)
{
    std::vector<CylinderTree::Item> solids;
    std::vector<CylinderTree::Item> foliage;
    for (const std::uint32_t number : m_volumes) {
        const Object& object = m_objects[number];
        Box box = object.foliage ? map.foliage[object.index].box : map.solids[object.index].box;

        if (object.motion)
            box = Box::turned(object.motion->bounds().center(), object.motion->bounds().size());
        // No point of an ellipsoid is further out than the root of the largest row sum of its axes' products.
        const bool round = object.shape == FoliageShape::Ellipsoid && !object.motion;
        double square = 0;
        for (const Vec3& axis : box.axes) {
            double row = 0;
            for (const Vec3& other : box.axes)
                row += std::abs(dot(flat(axis), flat(other)));
            square = round ? std::max(square, row) : square + row;
        }
        const Vec3 rises{box.axes[0].z, box.axes[1].z, box.axes[2].z};
        (object.foliage ? foliage : solids)
            .push_back({box.center, std::sqrt(square), round ? length(rises) : roughSize(rises), number});
    }
    m_solidTree = CylinderTree(std::move(solids));
    m_foliageTree = CylinderTree(std::move(foliage));
}

void Sector::meetSolids(const Bundle& bundle, const RayQuery& query, Meetings& meetings) const
{
    m_solidTree.search(bundle.corridor, [&](std::uint32_t number) {
        const Object& object = m_objects[number];
        if (!object.matters(query))
            return false;
        Crossings crossings = object.crossedBy(bundle, query.tick);
        if (query.ignoreEnclosing && crossings.surely != 0 && (object.motion || object.volume->mayHoldAStartOf(bundle)))
            crossings.surely = 0;
        meetings.unsure |= crossings.maybe & ~crossings.surely;
        (object.approximate ? meetings.doubted : meetings.blocked) |= crossings.surely;
        return meetings.blocked == bundle.all;
    });
}

void Sector::meetFoliage(const Bundle& bundle, const RayQuery& query, Meetings& meetings) const
{
    m_foliageTree.search(bundle.corridor, [&](std::uint32_t number) {
        const Object& object = m_objects[number];
        const Crossings crossings = object.matters(query) ? object.crossedBy(bundle, query.tick) : Crossings{};
        meetings.unsure |= crossings.maybe & ~crossings.surely;
        if ((crossings.maybe & ~meetings.blocked) != 0)
            meetings.foliage.push_back({object.index, crossings.surely});
        return false;
    });
}

Passing Sector::passMeshes(const Bundle& bundle, std::size_t ray, const RayQuery& query, RayMask& blocked) const
{
    if (m_facets.empty())
        return Passing::Clear;
    const double slack = floatSlack(bundle.corridor.size);
    const auto mayBeIgnored = [&](const Object& object) {
        return query.ignoreEnclosing && object.inside
            && std::ranges::any_of(bundle.rays.starts, [&](const wide::Floats& start) {
                   return object.inside->padded(slack).contains(bundle.corridor.origin + vectorOf(start));
               });
    };
    RayQuery near = query;
    near.ray = bundle.nearly(ray);
    RayMask unsure = slack / 10 < m_facetIndex.leeway() ? 0 : bundle.all;
    m_facetIndex.search(near.ray, [&](std::uint32_t item) {
        const Object& object = m_objects[m_facets[item].object];
        if (!object.matters(query))
            return false;
        const Crossings crossings = crossingsOf(object.triangle(m_facets[item].triangle), bundle);
        unsure |= crossings.maybe;
        if (crossings.surely != 0 && !object.approximate && !mayBeIgnored(object))
            blocked |= crossings.surely;
        return (blocked >> ray & 1) != 0;
    });
    if ((blocked >> ray & 1) != 0)
        return Passing::Blocked;
    // No triangle is near the ray, so its exact start is on the same side of each mesh as this one.
    const auto counts = [&](std::uint32_t object) { return !query.ignoreEnclosing || m_objects[object].approximate; };
    const bool clear = (unsure >> ray & 1) == 0 && std::ranges::none_of(meshesAround(near), counts);
    return clear ? Passing::Clear : Passing::Unsure;
}

bool Sector::mayMeetASolid(const RayQuery& query, const Corridor& corridor) const
{
    bool meets = !meshesAround(query).empty();
    m_facetIndex.search(query.ray, [&](std::uint32_t item) {
        const Object& object = m_objects[m_facets[item].object];
        meets = meets || (object.matters(query) && hitOf(object.triangle(m_facets[item].triangle), query.ray));
        return meets;
    });
    return meets || m_solidTree.search(corridor, [&](std::uint32_t number) {
        const Object& object = m_objects[number];
        return object.matters(query) && object.crossing(query);
    });
}

} // namespace sightline
