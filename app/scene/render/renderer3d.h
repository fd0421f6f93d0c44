#pragma once

#include "app/scene/plants.h"

#include <QImage>
#include <QMatrix4x4>

#include <memory>

namespace sightline {

/// Draws a scene off screen with Qt 3D. Nothing outside this folder knows of Qt 3D.
class Renderer3D {
public:
    /// In the order of drawing; plants come after the bodies.
    enum Layer : std::uint8_t {
        Sky,
        Solids,
        Bodies,
        Ground,
        FixedTranslucent,
        MovingTranslucent,
        Tints,
        HiddenTints, ///< Drawn only where something stands in front of them.
        LayerCount
    };
    /// Pictures that lie over the ground.
    enum Sheet : std::uint8_t { Cover, Lamps };

    struct Frame {
        QSize size;
        QMatrix4x4 matrix;
        QColor horizon;
        QVector3D daylight;
        float haze = 0; ///< How quickly things fade into the horizon, for each metre of depth.
        float hatch = 0; ///< Stripes for each metre of unknown ground.
        Vec3 shadowCenter; ///< From the scene's origin.
        double shadowReach = 0; ///< 0 for no shadows.
    };

    /// Whether OpenGL 3.3 can be had.
    static bool available();

    Renderer3D();
    ~Renderer3D();

    void setVertices(Layer layer, const Vertices& vertices);
    void setPlants(const PlantsByMesh& plants);
    /// The picture's first row lies at the low edge of `area`, which is given from the scene's origin. A null picture
    /// takes the sheet away.
    void setSheet(Sheet sheet, const QImage& picture, const QRectF& area);
    /// Returns once this very frame is drawn; a null image if OpenGL fails.
    QImage render(const Frame& frame);

private:
    struct Parts;
    std::unique_ptr<Parts> m_parts;
};

} // namespace sightline
