#pragma once

#include "app/workbench/session/session.h"

namespace sightline {

/// Something in the sandbox that the mouse has hold of. Rays run from the viewer through the pointer.
class Grab {
public:
    /// Takes the unit, or with none the nearest foliage on the ray.
    static std::optional<Grab> take(const Session& session, UnitIndex unit, const Segment& ray, bool turning);

    /// Slides it on the level at which it was taken, or turns its turret toward the pointer.
    void dragTo(Session& session, const Segment& ray) const;

private:
    Movable m_thing;
    Alterations::Move m_before;
    Vec3 m_held;
    std::optional<Pose> m_turning;
};

} // namespace sightline
