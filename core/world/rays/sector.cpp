#include "core/world/rays/sector.h"

#include <set>

namespace sightline {

Tick removalOf(const MapObject& object, const Removals& removals)
{
    if (const auto found = removals.find(object.id); found != removals.end()) {
        for (const auto& [tick, ofOlder] : found->second) {
            if (tick > object.appears || (tick == object.appears && !ofOlder))
                return tick;
        }
    }
    return kNever;
}

std::array<Vec3, 3> Sector::Object::triangle(std::uint32_t number) const
{
    const auto& [a, b, c] = mesh->triangles[number];
    return {mesh->vertices[a], mesh->vertices[b], mesh->vertices[c]};
}

void Sector::Object::block(double share, Trace& trace) const
{
    keepNearer(approximate ? trace.doubt : trace.blocker, {ObstacleKind::Solid, index, share});
}

Sector::Sector(const Map& map, std::size_t firstSolid, std::size_t firstFoliage, const Removals& removals,
    const Motions& movingSolids, const Motions& movingFoliage)
{
    std::vector<Bounds> volumeBounds;
    std::vector<Bounds> facetBounds;
    std::vector<Bounds> closedBounds;
    const auto add = [&](const MapObject& source, std::size_t index) -> Object& {
        Object& object = m_objects.emplace_back();
        object.id = source.id;
        object.index = static_cast<std::uint32_t>(index);
        object.appears = source.appears;
        object.removed = removalOf(source, removals);
        return object;
    };
    const auto latest = [&] { return static_cast<std::uint32_t>(m_objects.size() - 1); };

    const auto addBox = [&](const Box& box, FoliageShape shape, const Motions& moving) {
        Object& object = m_objects.back();
        const auto motion = moving.find(object.index);
        object.volume.emplace(box, shape);
        object.shape = shape;
        object.motion = motion != moving.end() ? motion->second : nullptr;
        m_volumes.push_back(latest());
        m_bounds.add(volumeBounds.emplace_back(object.motion ? object.motion->bounds() : box.bounds()));
    };

    for (std::size_t index = firstSolid; index < map.solids.size(); ++index) {
        const Solid& solid = map.solids[index];
        Object& object = add(solid, index);
        object.blocks = solid.blocks;
        object.approximate = solid.approximate;
        object.mesh = solid.mesh;
        object.tags = solid.tags;
        if (!solid.mesh) {
            addBox(solid.box, FoliageShape::Box, movingSolids);
            continue;
        }
        for (std::uint32_t triangle = 0; triangle < solid.mesh->triangles.size(); ++triangle) {
            Bounds bounds;
            for (const Vec3& corner : object.triangle(triangle))
                bounds.add(corner);
            m_facets.push_back({latest(), triangle});
            m_bounds.add(facetBounds.emplace_back(bounds));
        }
        if (isClosed(*solid.mesh)) {
            m_closedMeshes.push_back(latest());
            object.inside = closedBounds.emplace_back(solid.bounds());
        }
    }
    for (std::size_t index = firstFoliage; index < map.foliage.size(); ++index) {
        const Foliage& foliage = map.foliage[index];
        Object& object = add(foliage, index);
        object.foliage = true;
        addBox(foliage.box, foliage.shape, movingFoliage);
    }
    m_volumeIndex = CandidateIndex(volumeBounds);
    m_facetIndex = CandidateIndex(facetBounds);
    m_closedIndex = CandidateIndex(closedBounds);
    plantTrees(map);
}

/// A ray through an edge only touches the mesh if it would miss it when moved a hair to some side.
bool Sector::onlyTouches(std::uint32_t object, const Segment& ray) const
{
    constexpr double kHair = 1e-7;
    const Basis basis = basisOf({bearingOf(ray.step()), elevationOf(ray.step()), 17});
    return std::ranges::any_of(
        std::array{basis.up, basis.up * -1, basis.right, basis.right * -1}, [&](const Vec3& side) {
            const Segment moved{ray.from + side * kHair, ray.to + side * kHair};
            bool hits = false;
            m_facetIndex.search(moved, [&](std::uint32_t item) {
                hits = hits
                    || (m_facets[item].object == object
                        && hitOf(m_objects[object].triangle(m_facets[item].triangle), moved));
                return hits;
            });
            return !hits;
        });
}

bool Sector::encloses(std::uint32_t object, const Vec3& point) const
{
    const Bounds bounds = m_objects[object].inside.value_or(Bounds{});
    if (!bounds.padded(-kTolerance).contains(point))
        return false;
    // A way out must leave once more than it enters. It is skewed so that it meets no edge of a built shape.
    const Segment wayOut{point, point + Vec3{0.2718281828, 0.3141592653, 1} * (bounds.high.z - point.z + 1)};
    std::set<std::uint32_t> seen;
    int exits = 0;
    m_facetIndex.search(wayOut, [&](std::uint32_t item) {
        const Facet& facet = m_facets[item];
        if (facet.object == object && seen.insert(item).second) {
            if (const auto hit = hitOf(m_objects[object].triangle(facet.triangle), wayOut))
                exits += hit->leaving ? 1 : -1;
        }
        return false;
    });
    return exits > 0;
}

std::vector<std::uint32_t> Sector::meshesAround(const RayQuery& query) const
{
    std::vector<std::uint32_t> near;
    if (m_closedMeshes.empty())
        return near;
    m_closedIndex.search({query.ray.from, query.ray.from}, [&](std::uint32_t item) {
        near.push_back(m_closedMeshes[item]);
        return false;
    });
    std::erase_if(near,
        [&](std::uint32_t object) { return !m_objects[object].matters(query) || !encloses(object, query.ray.from); });
    return near;
}

void Sector::trace(const RayQuery& query, Trace& trace) const
{
    const std::vector<std::uint32_t> around = meshesAround(query);
    // An eye within an approximate solid may be outside the real one, which could then block its sight.
    const auto countsFromWithin = [&](const Object& object) {
        return !query.ignoreEnclosing || (object.approximate && query.channel == Channel::Sight);
    };
    for (const std::uint32_t object : around) {
        if (countsFromWithin(m_objects[object]))
            m_objects[object].block(0, trace);
    }
    const auto settled = [&] { return query.stopAtAnyBlocker && trace.blocker.has_value(); };
    m_facetIndex.search(query.ray, [&](std::uint32_t item) {
        const auto [number, triangle] = m_facets[item];
        const Object& object = m_objects[number];
        const auto hit = object.matters(query) ? hitOf(object.triangle(triangle), query.ray) : std::nullopt;
        if (hit && std::ranges::find(around, number) == around.end()
            && !(hit->onEdge && onlyTouches(number, query.ray)))
            object.block(hit->share, trace);
        return settled();
    });
    if (settled())
        return;
    m_volumeIndex.search(query.ray, [&](std::uint32_t item) {
        const Object& object = m_objects[m_volumes[item]];
        const auto span = object.matters(query) ? object.crossing(query) : std::nullopt;
        if (span && object.foliage)
            trace.foliage.push_back({object.index, *span});
        else if (span && (span->enter > 0 || countsFromWithin(object)))
            object.block(span->enter, trace);
        return settled();
    });
}

} // namespace sightline
