#include "core/world/fire_control/solution.h"

namespace sightline {

Reticle::Axes Reticle::axes() const
{
    const SinCos yaw = sinCos(bearing);
    return {directionOf(yaw, sinCos(elevation)), {yaw.cos, -yaw.sin, 0}};
}

Vec3 eyeOf(const Vec3& pivot, const Reticle& reticle, double offset)
{
    return pivot + reticle.axes().right * offset;
}

Reticle reticleOn(const Vec3& point, const Vec3& pivot, double offset)
{
    const Vec3 way = point - pivot;
    const double along = std::sqrt(std::max(0.0, dot(flat(way), flat(way)) - offset * offset));
    const auto angles = anglesOf<4>({way.x, offset, way.z, 0}, {way.y, along, along, 1});
    return {compassAngle(compassAngle(angles[0]) - angles[1]), angles[2]};
}

Solution solve(const Sighted& sighted, const Ballistics& ballistics)
{
    const auto fromPivot = [&](double range) { return sighted.eye + sighted.direction * range - sighted.pivot; };
    Vec3 aim = fromPivot(sighted.range);
    if (sighted.convergence)
        aim = normalized(fromPivot(*sighted.convergence)) * length(aim);

    if (!sighted.computed)
        return {normalized(flat(aim)) * length(flat(sighted.direction)) + Vec3{0, 0, sighted.direction.z}, {},
            sighted.pivot + aim, ballistics.secondsTo(aim)};

    // The time of flight is to the lead point, which depends on that time; two passes leave less than a millimetre.
    Vec3 lead;
    for (int pass = 0; pass < 2 && sighted.velocity != Vec3{}; ++pass)
        lead = sighted.velocity * ballistics.secondsTo(aim + lead);
    const Ballistics::Arc arc = ballistics.arcTo(aim + lead);
    return {arc.direction, lead, sighted.pivot + aim + lead, arc.seconds};
}

double superelevationOf(const Sighted& sighted, const Solution& solution)
{
    return sighted.computed ? elevationOf(solution.direction) - elevationOf(solution.leadPoint - sighted.pivot) : 0;
}

} // namespace sightline
