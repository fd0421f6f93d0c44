#pragma once

#include "app/scene/overlay.h"
#include "app/scene/render/renderer3d.h"
#include "app/scene/scenery.h"

namespace sightline {

/// Draws a moment in 3D: the picture from Renderer3D, then the overlay.
class ScenePainter {
public:
    void setScenery(std::shared_ptr<const Scenery> scenery);
    void setShadows(bool shadows) { m_shadows = shadows; }

    /// `scale` is pixels of the picture for each pixel of the camera's viewport. `range` is how far away its subject
    /// is.
    QImage picture(const DrawList& list, const Camera& camera, Tick tick, double range, double scale);

    /// Returns where its labels and panels went.
    static std::vector<QRectF> paintOverlay(
        QPainter& painter, const DrawList& list, const Camera& camera, PickList& picks);

private:
    void refreshScenery(const DrawList& list, const Camera& camera, Tick tick, double range);

    void refreshSheets(const DrawList& list);

    Renderer3D m_renderer;
    bool m_shadows = true;
    std::shared_ptr<const LampLight> m_lampLight;
    std::shared_ptr<const Scenery> m_scenery;
    std::shared_ptr<const Survey> m_survey;
    std::vector<Vec3> m_interests;
    std::pair<std::size_t, bool> m_sceneryKey;
    bool m_solidsStale = true;
    Vertices m_water; ///< It is drawn in one batch with glass.
};

} // namespace sightline
