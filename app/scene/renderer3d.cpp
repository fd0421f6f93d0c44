#include "app/scene/renderer3d.h"

#include <QOffscreenSurface>
#include <QOpenGLContext>
#include <Qt3DCore/QAspectEngine>
#include <Qt3DCore/QAttribute>
#include <Qt3DCore/QBuffer>
#include <Qt3DCore/QCoreAspect>
#include <Qt3DCore/QEntity>
#include <Qt3DCore/QGeometry>
#include <Qt3DRender/QBlendEquationArguments>
#include <Qt3DRender/QClearBuffers>
#include <Qt3DRender/QCullFace>
#include <Qt3DRender/QDepthTest>
#include <Qt3DRender/QEffect>
#include <Qt3DRender/QGeometryRenderer>
#include <Qt3DRender/QGraphicsApiFilter>
#include <Qt3DRender/QLayer>
#include <Qt3DRender/QLayerFilter>
#include <Qt3DRender/QMaterial>
#include <Qt3DRender/QNoDepthMask>
#include <Qt3DRender/QNoDraw>
#include <Qt3DRender/QParameter>
#include <Qt3DRender/QRenderAspect>
#include <Qt3DRender/QRenderCapture>
#include <Qt3DRender/QRenderPass>
#include <Qt3DRender/QRenderSettings>
#include <Qt3DRender/QRenderSurfaceSelector>
#include <Qt3DRender/QRenderTarget>
#include <Qt3DRender/QRenderTargetOutput>
#include <Qt3DRender/QRenderTargetSelector>
#include <Qt3DRender/QShaderProgram>
#include <Qt3DRender/QTechnique>
#include <Qt3DRender/QTexture>
#include <Qt3DRender/QTextureDataUpdate>
#include <Qt3DRender/QTextureImageData>
#include <Qt3DRender/QViewport>

namespace sightline {

namespace render = Qt3DRender;

/// One buffer of triangles in the scene.
struct Batch {
    Qt3DCore::QEntity* entity = nullptr;
    Qt3DCore::QBuffer* buffer = nullptr;
    render::QGeometryRenderer* renderer = nullptr;
};

namespace {

constexpr int kCoverSide = 2 * kMostSpotsAcross + 2; ///< With a clear border, which is what lies outside it.

QSurfaceFormat coreProfile()
{
    QSurfaceFormat format;
    format.setVersion(3, 3);
    format.setProfile(QSurfaceFormat::CoreProfile);
    format.setDepthBufferSize(24);
    return format;
}

render::QMaterial* makeMaterial(Qt3DCore::QNode* parent, bool translucent, const QList<render::QParameter*>& parameters)
{
    auto* material = new render::QMaterial(parent);
    auto* program = new render::QShaderProgram(material);
    program->setVertexShaderCode(render::QShaderProgram::loadSource(QUrl("qrc:/shaders/scene.vert")));
    program->setFragmentShaderCode(render::QShaderProgram::loadSource(QUrl("qrc:/shaders/scene.frag")));
    auto* pass = new render::QRenderPass(material);
    pass->setShaderProgram(program);
    auto* depth = new render::QDepthTest(pass);
    depth->setDepthFunction(render::QDepthTest::Less);
    pass->addRenderState(depth);
    auto* cull = new render::QCullFace(pass);
    cull->setMode(translucent ? render::QCullFace::Back : render::QCullFace::NoCulling);
    pass->addRenderState(cull);
    if (translucent) {
        using Blend = render::QBlendEquationArguments;
        auto* blending = new Blend(pass);
        blending->setSourceRgb(Blend::SourceAlpha);
        blending->setDestinationRgb(Blend::OneMinusSourceAlpha);
        blending->setSourceAlpha(Blend::Zero);
        blending->setDestinationAlpha(Blend::One);
        pass->addRenderState(blending);
        pass->addRenderState(new render::QNoDepthMask(pass));
    }
    auto* technique = new render::QTechnique(material);
    technique->graphicsApiFilter()->setApi(render::QGraphicsApiFilter::OpenGL);
    technique->graphicsApiFilter()->setProfile(render::QGraphicsApiFilter::CoreProfile);
    technique->graphicsApiFilter()->setMajorVersion(3);
    technique->graphicsApiFilter()->setMinorVersion(3);
    technique->addRenderPass(pass);
    auto* effect = new render::QEffect(material);
    effect->addTechnique(technique);
    material->setEffect(effect);
    for (render::QParameter* parameter : parameters)
        material->addParameter(parameter);
    return material;
}

Batch makeBatch(Qt3DCore::QEntity* root)
{
    using Attribute = Qt3DCore::QAttribute;
    auto* entity = new Qt3DCore::QEntity(root);
    auto* geometry = new Qt3DCore::QGeometry(entity);
    auto* buffer = new Qt3DCore::QBuffer(geometry);
    geometry->addAttribute(new Attribute(
        buffer, "position", Attribute::Float, 3, 0, offsetof(Vertex, position), sizeof(Vertex), geometry));
    geometry->addAttribute(new Attribute(
        buffer, "colour", Attribute::UnsignedByte, 4, 0, offsetof(Vertex, colour), sizeof(Vertex), geometry));
    geometry->addAttribute(
        new Attribute(buffer, "pattern", Attribute::Float, 1, 0, offsetof(Vertex, pattern), sizeof(Vertex), geometry));
    geometry->setBoundingVolumePositionAttribute(geometry->attributes().front());
    auto* renderer = new render::QGeometryRenderer(entity);
    renderer->setGeometry(geometry);
    renderer->setMinPoint({-1, -1, -1}); // Nothing is culled or picked, so Qt 3D need not measure the buffer.
    renderer->setMaxPoint({1, 1, 1});
    entity->addComponent(renderer);
    entity->setEnabled(false);
    return {entity, buffer, renderer};
}

render::QTexture2D* attach(render::QRenderTarget* target, render::QRenderTargetOutput::AttachmentPoint point,
    render::QAbstractTexture::TextureFormat format)
{
    auto* output = new render::QRenderTargetOutput(target);
    auto* texture = new render::QTexture2D(output);
    texture->setFormat(format);
    output->setAttachmentPoint(point);
    output->setTexture(texture);
    target->addOutput(output);
    return texture;
}

} // namespace

struct Renderer3D::Parts {
    QOffscreenSurface surface;
    Qt3DCore::QAspectEngine engine;
    render::QRenderSurfaceSelector* selector = nullptr;
    render::QClearBuffers* clear = nullptr;
    render::QRenderCapture* capture = nullptr;
    std::array<render::QTexture2D*, 2> textures{};
    render::QParameter* matrix = nullptr;
    render::QParameter* sky = nullptr;
    render::QParameter* haze = nullptr;
    render::QParameter* hatch = nullptr;
    render::QParameter* coverArea = nullptr;
    render::QParameter* cover = nullptr;
    render::QTexture2D* coverTexture = nullptr;
    std::array<Batch, LayerCount> batches;

    QImage captureOnce()
    {
        constexpr int kMostFrames = 20;
        const std::unique_ptr<render::QRenderCaptureReply> reply(capture->requestCapture());
        for (int frame = 0; frame < kMostFrames && !reply->isComplete(); ++frame)
            engine.processFrame();
        return reply->image();
    }
};

bool Renderer3D::available()
{
    static const bool kAvailable = [] {
        QOpenGLContext context;
        context.setFormat(coreProfile());
        return context.create() && context.format().version() >= std::pair(3, 3) && !context.isOpenGLES();
    }();
    return kAvailable;
}

Renderer3D::Renderer3D()
{
    qputenv("QT3D_RENDERER", "opengl"); // The default RHI renderer crashes off screen.
    QSurfaceFormat::setDefaultFormat(coreProfile());
    m_parts = std::make_unique<Parts>();
    Parts& parts = *m_parts;
    parts.surface.setFormat(coreProfile());
    parts.surface.create();

    auto* root = new Qt3DCore::QEntity;
    auto* settings = new render::QRenderSettings(root);
    root->addComponent(settings);
    parts.selector = new render::QRenderSurfaceSelector(settings);
    parts.selector->setSurface(&parts.surface);
    auto* targetSelector = new render::QRenderTargetSelector(parts.selector);
    auto* target = new render::QRenderTarget(targetSelector);
    parts.textures = {attach(target, render::QRenderTargetOutput::Color0, render::QAbstractTexture::RGBA8_UNorm),
        attach(target, render::QRenderTargetOutput::Depth, render::QAbstractTexture::D24)};
    targetSelector->setTarget(target);
    auto* viewport = new render::QViewport(targetSelector);
    parts.clear = new render::QClearBuffers(viewport);
    parts.clear->setBuffers(render::QClearBuffers::ColorDepthBuffer);
    new render::QNoDraw(parts.clear);

    parts.matrix = new render::QParameter("matrix", QMatrix4x4(), root);
    parts.sky = new render::QParameter("sky", QVector3D(), root);
    parts.haze = new render::QParameter("haze", 0.0F, root);
    parts.hatch = new render::QParameter("hatch", 0.0F, root);
    parts.coverTexture = new render::QTexture2D(root);
    parts.coverTexture->setFormat(render::QAbstractTexture::RGBA8_UNorm);
    parts.coverTexture->setSize(kCoverSide, kCoverSide);
    parts.cover = new render::QParameter("cover", parts.coverTexture, root);
    parts.coverArea = new render::QParameter("coverArea", QVector4D(), root);
    for (std::size_t layer = 0; layer < LayerCount; ++layer) {
        parts.batches[layer] = makeBatch(root);
        auto* tag = new render::QLayer(root);
        parts.batches[layer].entity->addComponent(tag);
        parts.batches[layer].entity->addComponent(makeMaterial(root, layer >= FixedTranslucent,
            {parts.matrix, parts.sky, parts.haze, parts.hatch, parts.cover, parts.coverArea}));
        (new render::QLayerFilter(viewport))->addLayer(tag);
    }
    parts.capture = new render::QRenderCapture(viewport);
    new render::QNoDraw(parts.capture);
    settings->setActiveFrameGraph(parts.selector);

    parts.engine.setRunMode(Qt3DCore::QAspectEngine::Manual);
    parts.engine.registerAspect(new Qt3DCore::QCoreAspect);
    parts.engine.registerAspect(new render::QRenderAspect);
    parts.engine.setRootEntity(Qt3DCore::QEntityPtr(root));
}

Renderer3D::~Renderer3D() = default;

void Renderer3D::setVertices(Layer layer, const Vertices& vertices)
{
    const Batch& batch = m_parts->batches[layer];
    // A layer always holds a triangle, if an empty one: a shader that first meets geometry mid-play draws a frame late.
    const Vertices blank(3);
    const Vertices& shown = vertices.empty() ? blank : vertices;
    batch.buffer->setData(
        QByteArray(reinterpret_cast<const char*>(shown.data()), static_cast<qsizetype>(shown.size() * sizeof(Vertex))));
    for (Qt3DCore::QAttribute* attribute : batch.renderer->geometry()->attributes())
        attribute->setCount(static_cast<uint>(shown.size()));
    batch.renderer->setVertexCount(static_cast<int>(shown.size()));
    batch.entity->setEnabled(true);
}

void Renderer3D::setCover(const QImage& picture, const QRectF& area)
{
    if (picture.isNull())
        return m_parts->coverArea->setValue(QVector4D());
    const QImage whole = picture.copy(-1, -1, kCoverSide, kCoverSide);
    const auto data = render::QTextureImageDataPtr::create();
    data->setImage(whole);
    render::QTextureDataUpdate update;
    update.setData(data);
    m_parts->coverTexture->updateData(update);
    const double pixel = area.width() / picture.width();
    const auto scale = static_cast<float>(1 / (pixel * kCoverSide));
    m_parts->coverArea->setValue(
        QVector4D(static_cast<float>(area.left() - pixel), static_cast<float>(area.top() - pixel), scale, 1));
}

QImage Renderer3D::render(const Frame& frame)
{
    Parts& parts = *m_parts;
    const bool first = !parts.selector->externalRenderTargetSize().isValid();
    parts.selector->setExternalRenderTargetSize(frame.size);
    for (render::QTexture2D* texture : parts.textures)
        texture->setSize(frame.size.width(), frame.size.height());
    parts.clear->setClearColor(frame.sky);
    parts.matrix->setValue(frame.matrix);
    parts.sky->setValue(QVector3D(frame.sky.redF(), frame.sky.greenF(), frame.sky.blueF()));
    parts.haze->setValue(frame.haze);
    parts.hatch->setValue(frame.hatch);
    if (first)
        parts.captureOnce(); // Shaders are compiled during the first frame, which comes out empty.
    return parts.captureOnce();
}

} // namespace sightline
