#include "app/scene/render/batch.h"

#include <QUrl>
#include <Qt3DCore/QAttribute>
#include <Qt3DCore/QBuffer>
#include <Qt3DCore/QEntity>
#include <Qt3DCore/QGeometry>
#include <Qt3DRender/QBlendEquationArguments>
#include <Qt3DRender/QCullFace>
#include <Qt3DRender/QDepthTest>
#include <Qt3DRender/QEffect>
#include <Qt3DRender/QGeometryRenderer>
#include <Qt3DRender/QGraphicsApiFilter>
#include <Qt3DRender/QLayer>
#include <Qt3DRender/QMaterial>
#include <Qt3DRender/QNoDepthMask>
#include <Qt3DRender/QParameter>
#include <Qt3DRender/QRenderPass>
#include <Qt3DRender/QShaderProgram>
#include <Qt3DRender/QTechnique>

namespace sightline {

namespace render = Qt3DRender;

namespace {

void addStates(render::QRenderPass* states, Pass pass)
{
    auto* depth = new render::QDepthTest(states);
    depth->setDepthFunction(pass == Pass::TintWhereHidden ? render::QDepthTest::Greater : render::QDepthTest::Less);
    states->addRenderState(depth);
    auto* cull = new render::QCullFace(states);
    cull->setMode(pass == Pass::Translucent ? render::QCullFace::Back : render::QCullFace::NoCulling);
    states->addRenderState(cull);
    if (pass == Pass::Opaque || pass == Pass::FromSun)
        return;
    states->addRenderState(new render::QNoDepthMask(states));
    if (pass == Pass::Backdrop)
        return;
    using Blend = render::QBlendEquationArguments;
    auto* blending = new Blend(states);
    blending->setSourceRgb(Blend::SourceAlpha);
    blending->setDestinationRgb(Blend::OneMinusSourceAlpha);
    blending->setSourceAlpha(Blend::Zero);
    blending->setDestinationAlpha(Blend::One);
    states->addRenderState(blending);
}

/// A buffer always holds something, if only empty triangles: a shader that first meets geometry mid-play draws a frame
/// late. Returns how many items it holds.
template <class Item>
int fill(Qt3DCore::QBuffer* buffer, const std::vector<Item>& items, const Qt3DCore::QGeometry* geometry)
{
    const std::vector<Item> blank(3);
    const std::vector<Item>& shown = items.empty() ? blank : items;
    buffer->setData(
        QByteArray(reinterpret_cast<const char*>(shown.data()), static_cast<qsizetype>(shown.size() * sizeof(Item))));
    for (Qt3DCore::QAttribute* attribute : geometry->attributes()) {
        if (attribute->buffer() == buffer)
            attribute->setCount(static_cast<uint>(shown.size()));
    }
    return static_cast<int>(shown.size());
}

} // namespace

Batch::Batch(Qt3DCore::QEntity* root, bool ofPlants)
    : m_root(root)
    , m_renderer(new render::QGeometryRenderer(root))
{
    using Attribute = Qt3DCore::QAttribute;
    auto* geometry = new Qt3DCore::QGeometry(m_renderer);
    const auto add
        = [&](Qt3DCore::QBuffer* buffer, const char* name, Attribute::VertexBaseType type, std::size_t offset) {
              const bool ofInstance = buffer == m_plants;
              auto* attribute = new Attribute(buffer, name, type, type == Attribute::Float ? 3 : 4, 0,
                  static_cast<uint>(offset), ofInstance ? sizeof(Plant) : sizeof(Vertex), geometry);
              attribute->setDivisor(ofInstance ? 1 : 0);
              geometry->addAttribute(attribute);
          };
    m_vertices = new Qt3DCore::QBuffer(geometry);
    add(m_vertices, "position", Attribute::Float, offsetof(Vertex, position));
    add(m_vertices, "colour", Attribute::UnsignedByte, offsetof(Vertex, colour));
    add(m_vertices, "normal", Attribute::Byte, offsetof(Vertex, normal));
    if (ofPlants) {
        m_plants = new Qt3DCore::QBuffer(geometry);
        for (std::size_t index = 0; const char* name : {"center", "axisX", "axisY", "axisZ"})
            add(m_plants, name, Attribute::Float, offsetof(Plant, frame) + 3 * sizeof(float) * index++);
        add(m_plants, "tint", Attribute::UnsignedByte, offsetof(Plant, tint));
    }
    geometry->setBoundingVolumePositionAttribute(geometry->attributes().front());
    m_renderer->setGeometry(geometry);
    m_renderer->setMinPoint({-1, -1, -1}); // Nothing is culled or picked, so Qt 3D need not measure the buffer.
    m_renderer->setMaxPoint({1, 1, 1});
    setVertices({});
    if (ofPlants)
        setPlants({});
}

void Batch::drawIn(Pass pass, render::QLayer* layer, const QList<render::QParameter*>& parameters)
{
    auto* entity = new Qt3DCore::QEntity(m_root);
    auto* material = new render::QMaterial(entity);
    auto* states = new render::QRenderPass(material);
    states->setShaderProgram(m_programs.emplace_back(pass, new render::QShaderProgram(material)).second);
    addStates(states, pass);
    auto* technique = new render::QTechnique(material);
    technique->graphicsApiFilter()->setApi(render::QGraphicsApiFilter::OpenGL);
    technique->graphicsApiFilter()->setProfile(render::QGraphicsApiFilter::CoreProfile);
    technique->graphicsApiFilter()->setMajorVersion(3);
    technique->graphicsApiFilter()->setMinorVersion(3);
    technique->addRenderPass(states);
    auto* effect = new render::QEffect(material);
    effect->addTechnique(technique);
    material->setEffect(effect);
    for (render::QParameter* parameter : parameters)
        material->addParameter(parameter);
    entity->addComponent(m_renderer);
    entity->addComponent(material);
    entity->addComponent(layer);
}

void Batch::compile(const QByteArray& features)
{
    for (const auto& [pass, program] : m_programs) {
        const bool lit = pass == Pass::Opaque || pass == Pass::Translucent;
        const QString name = lit || pass == Pass::FromSun ? "qrc:/shaders/scene" : "qrc:/shaders/flat";
        const QByteArray head = QByteArray("#version 330 core\n") + (m_plants != nullptr ? "#define PLANT\n" : "")
            + (lit                          ? features
                    : pass == Pass::FromSun ? QByteArray("#define FROM_SUN\n")
                                            : QByteArray());
        program->setVertexShaderCode(head + render::QShaderProgram::loadSource(QUrl(name + ".vert")));
        program->setFragmentShaderCode(head + render::QShaderProgram::loadSource(QUrl(name + ".frag")));
    }
}

void Batch::setVertices(const Vertices& vertices)
{
    m_renderer->setVertexCount(fill(m_vertices, vertices, m_renderer->geometry()));
}

void Batch::setPlants(const Plants& plants)
{
    m_renderer->setInstanceCount(fill(m_plants, plants, m_renderer->geometry()));
}

} // namespace sightline
