#pragma once

#include "app/scene/triangles.h"

#include <QList>

namespace Qt3DCore {
class QBuffer;
class QEntity;
} // namespace Qt3DCore

namespace Qt3DRender {
class QGeometryRenderer;
class QLayer;
class QParameter;
class QShaderProgram;
} // namespace Qt3DRender

namespace sightline {

/// How one batch meets what is already drawn.
enum class Pass {
    Backdrop,
    Opaque,
    Translucent,
    Tint, ///< Translucent, and unlit.
    TintWhereHidden,
    FromSun,
};

/// One buffer of triangles, or of instances of one plant, with a material for each pass that draws it.
class Batch {
public:
    Batch(Qt3DCore::QEntity* root, bool ofPlants);

    void drawIn(Pass pass, Qt3DRender::QLayer* layer, const QList<Qt3DRender::QParameter*>& parameters);
    /// `features` are lines of #define.
    void compile(const QByteArray& features);
    void setVertices(const Vertices& vertices);
    void setPlants(const Plants& plants);

private:
    Qt3DCore::QEntity* m_root;
    Qt3DRender::QGeometryRenderer* m_renderer;
    Qt3DCore::QBuffer* m_vertices = nullptr;
    Qt3DCore::QBuffer* m_plants = nullptr;
    std::vector<std::pair<Pass, Qt3DRender::QShaderProgram*>> m_programs;
};

} // namespace sightline
