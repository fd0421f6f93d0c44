#include "core/world/sector.h"

namespace sightline {

RayMask Volume::crossedBy(const Bundle& bundle, RayMask rays) const
{
    const Vec3 center = m_center - bundle.origin();
    const double margin = floatSlack(bundle.size + roughSize(center)) * m_fineness;
    wide::Crossings crossings;
    if (margin < 0.5)
        crossings = wide::cross(bundle.floats,
            {floatsOf(center), {floatsOf(m_rows[0]), floatsOf(m_rows[1]), floatsOf(m_rows[2])},
                m_shape == FoliageShape::Ellipsoid},
            static_cast<float>(margin));
    forEachRay(rays & ~(crossings.inside | crossings.outside),
        [&](std::size_t ray) { crossings.inside |= crossing(bundle.ray(ray)) ? RayMask{1} << ray : 0; });
    return rays & crossings.inside;
}

void Sector::meetSolids(const Bundle& bundle, const RayQuery& query, Meetings& meetings) const
{
    thread_local std::vector<std::uint32_t> near;
    m_solidTree.search(bundle.corridor, near);
    for (const std::uint32_t number : near) {
        const Object& object = m_objects[number];
        if (meetings.blocked == bundle.all())
            return;
        if (!object.matters(query))
            continue;
        if (object.mesh) {
            meetings.unsettled = true;
            continue;
        }
        RayMask rays = object.volume->crossedBy(bundle, bundle.all() & ~meetings.blocked);
        if (query.ignoreEnclosing)
            forEachRay(rays, [&](std::size_t ray) {
                rays &= object.volume->crossing(bundle.ray(ray)).value_or(Span{}).enter > 0 ? ~RayMask{0}
                                                                                            : ~(RayMask{1} << ray);
            });
        (object.approximate ? meetings.doubted : meetings.blocked) |= rays;
    }
}

void Sector::meetFoliage(const Bundle& bundle, const RayQuery& query, Meetings& meetings) const
{
    thread_local std::vector<std::uint32_t> near;
    m_foliageTree.search(bundle.corridor, near);
    for (const std::uint32_t number : near) {
        const Object& object = m_objects[number];
        if (const RayMask rays
            = object.matters(query) ? object.volume->crossedBy(bundle, bundle.all() & ~meetings.blocked) : 0)
            meetings.foliage.push_back({object.index, rays});
    }
}

bool Sector::mayMeetASolid(const RayQuery& query) const
{
    thread_local std::vector<std::uint32_t> near;
    m_solidTree.search({query.ray}, near);
    return std::ranges::any_of(near, [&](std::uint32_t number) {
        const Object& object = m_objects[number];
        return object.matters(query) && (object.mesh || object.volume->crossing(query.ray));
    });
}

} // namespace sightline
