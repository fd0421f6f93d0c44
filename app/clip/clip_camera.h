#pragma once

#include "app/clip/plan.h"
#include "app/scene/camera.h"

namespace sightline {

/// The camera of a clip: the user's camera notes if the range has any, or else one that travels with the target at a
/// place from which both units and the ray between them can be seen.
class ClipCamera {
public:
    ClipCamera(const ClipPlan& plan, const QSizeF& viewport);

    Camera camera(double seconds) const;
    MapProjection map(double seconds) const;
    Vec3 focus() const { return m_action.center(); }

    /// How far the camera is from what it looks at.
    double range() const { return m_range; }

private:
    struct Stance {
        Vec3 offset; ///< From the first subject.
        double fieldOfView = 45;
    };

    Vec3 placeOf(UnitIndex unit, double seconds) const;
    std::vector<Vec3> subjectsAt(double seconds) const;
    Camera cameraFrom(const Stance& stance, double seconds) const;
    double hiddenShare(const Vec3& eye, const Vec3& place, Tick tick) const;
    double faultOf(Stance& stance) const;
    void chooseStance();

    const ClipPlan& m_plan;
    QSizeF m_viewport;
    double m_key; ///< The second that matters most.
    Notes m_cameraNotes;
    std::vector<UnitIndex> m_units;
    std::vector<Vec3> m_line; ///< Along the deciding ray, or the shell's path.
    Bounds m_action;
    Stance m_stance;
    double m_range = 100;
};

} // namespace sightline
