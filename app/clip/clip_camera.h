#pragma once

#include "app/clip/plan.h"
#include "app/scene/camera.h"

namespace sightline {

/// The camera of a clip: the user's camera notes if the range has any, or else one that travels with the target at a
/// place from which both units and the ray between them can be seen.
class ClipCamera {
public:
    ClipCamera(const ClipPlan& plan, const QSizeF& viewport);

    /// `view` is Wide, Target or Observer; for any other it is the usual one.
    Camera camera(double seconds, TakeView view = TakeView::Usual) const;
    MapProjection map(double seconds) const;
    Vec3 focus() const { return m_action.center(); }

    /// How far the camera is from what it looks at.
    double range(TakeView view) const { return m_stances[view] ? length(m_stances[view]->offset) : m_range; }

private:
    struct Stance {
        Vec3 offset; ///< From the first of its subjects; for a wide one, from between them.
        double fieldOfView = 45;
        TakeView view = TakeView::Usual;
    };

    Vec3 placeOf(UnitIndex unit, double seconds) const;
    std::vector<Vec3> subjectsAt(double seconds, TakeView view = TakeView::Usual) const;
    Camera cameraFrom(const Stance& stance, double seconds) const;
    double hiddenShare(const Vec3& eye, const Vec3& place, Tick tick) const;
    double faultOf(Stance& stance) const;
    void chooseStance(TakeView view);

    const ClipPlan& m_plan;
    QSizeF m_viewport;
    double m_key; ///< The second that matters most.
    Notes m_cameraNotes;
    std::vector<UnitIndex> m_units;
    std::vector<Vec3> m_line; ///< Along the deciding ray, or the shell's path.
    Bounds m_action;
    TableBy<TakeView, std::optional<Stance>> m_stances;
    double m_range = 100;
};

} // namespace sightline
