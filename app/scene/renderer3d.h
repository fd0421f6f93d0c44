#pragma once

#include "app/scene/triangles.h"

#include <QImage>
#include <QMatrix4x4>

namespace sightline {

/// Draws triangles off screen with Qt 3D. Nothing else in the project knows of Qt 3D.
class Renderer3D {
public:
    enum Layer : std::uint8_t { FixedOpaque, MovingOpaque, FixedTranslucent, MovingTranslucent, LayerCount };

    struct Frame {
        QSize size;
        QMatrix4x4 matrix;
        QColor sky;
        float haze = 0; ///< How quickly things fade into the sky, for each metre of depth.
        float hatch = 0; ///< Stripes for each metre of unknown ground.
    };

    /// Whether OpenGL 3.3 can be had.
    static bool available();

    Renderer3D();
    ~Renderer3D();

    void setVertices(Layer layer, const Vertices& vertices);

    /// Lays a picture over the ground, with its first row at the low edge of `area`, which is given from the scene's
    /// origin. A null picture takes it away.
    void setCover(const QImage& picture, const QRectF& area);
    /// Returns once this very frame is drawn; a null image if OpenGL fails.
    QImage render(const Frame& frame);

private:
    struct Parts;

    std::unique_ptr<Parts> m_parts;
};

} // namespace sightline
