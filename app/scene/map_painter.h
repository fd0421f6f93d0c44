#pragma once

#include "app/scene/overlay.h"
#include "app/scene/scenery.h"

namespace sightline {

/// Draws a moment from above, without OpenGL.
class MapPainter {
public:
    void setScenery(std::shared_ptr<const Scenery> scenery);

    /// Small maps name only the selected units.
    void paint(QPainter& painter, const DrawList& list, const MapProjection& projection, Tick tick, PickList& picks);

private:
    using BackdropKey = std::tuple<Vec3, double, QSizeF, double, std::size_t, bool>;

    void paintBackdrop(const MapProjection& projection, Tick tick, double pixelRatio);

    std::shared_ptr<const Scenery> m_scenery;
    std::vector<QImage> m_pictures;
    bool m_picturesDark = false;
    QImage m_backdrop;
    BackdropKey m_backdropKey;
};

} // namespace sightline
