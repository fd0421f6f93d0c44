#include "core/world/rays/sector.h"

namespace sightline {

void Sector::plantTrees(const Map& map)
{
    std::vector<CylinderTree::Item> solids;
    std::vector<CylinderTree::Item> foliage;
    for (std::uint32_t number = 0; number < m_objects.size(); ++number) {
        Object& object = m_objects[number];
        Box box = object.foliage ? map.foliage[object.index].box : map.solids[object.index].box;
        if (object.mesh) {
            const Bounds bounds = object.mesh->bounds().padded(0.5); // So that a flat mesh's box has an inside.
            box = Box::turned(bounds.center(), bounds.size());
            object.volume.emplace(box);
        }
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
        if (object.mesh
            || (query.ignoreEnclosing && crossings.surely != 0
                && (object.motion || object.volume->mayHoldAStartOf(bundle))))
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

bool Sector::mayMeetASolid(const RayQuery& query, const Corridor& corridor) const
{
    return m_solidTree.search(corridor, [&](std::uint32_t number) {
        const Object& object = m_objects[number];
        return object.matters(query) && object.crossing(query);
    });
}

} // namespace sightline
