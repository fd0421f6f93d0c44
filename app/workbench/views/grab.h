#pragma once

#include "app/workbench/session/session.h"

namespace sightline {

/// Something in the sandbox that the mouse has hold of. Rays run from the viewer through the pointer.
class Grab {
public:
    enum class Way { Slide, Turn, TurnTurret };

    /// Takes the unit, or with none the nearest object on the ray. `pixel` is the size of one there, in metres.
    static std::optional<Grab> take(Session& session, UnitIndex unit, const Segment& ray, Way way, double pixel);

    const Thing& thing() const { return m_thing; }

    /// False for a floor or a whole level, until it has been chosen. A drag that starts on one moves the view.
    bool drags() const { return m_drags; }

    /// Slides it on the level at which it was taken, or turns it toward the pointer.
    void dragTo(Session& session, const Segment& ray) const;

private:
    Thing m_thing;
    Alterations::Change m_before;
    Way m_way = Way::Slide;
    Vec3 m_held;
    Vec3 m_pivot;
    double m_bearing = 0; ///< Of what is turned, as it was taken.
    int m_gesture = 0;
    bool m_drags = true;
};

/// Where a ray from the viewer comes down on the ground, or on a solid. With neither, where it crosses height 0.
std::optional<Vec3> groundUnder(const Segment& ray, const ViewModel& viewModel);

} // namespace sightline
