#include "app/scene/render/renderer3d.h"

#include "app/scene/render/batch.h"

#include <QOffscreenSurface>
#include <QOpenGLContext>
#include <Qt3DCore/QAspectEngine>
#include <Qt3DCore/QCoreAspect>
#include <Qt3DCore/QEntity>
#include <Qt3DRender/QClearBuffers>
#include <Qt3DRender/QLayer>
#include <Qt3DRender/QLayerFilter>
#include <Qt3DRender/QNoDraw>
#include <Qt3DRender/QParameter>
#include <Qt3DRender/QRenderAspect>
#include <Qt3DRender/QRenderCapture>
#include <Qt3DRender/QRenderSettings>
#include <Qt3DRender/QRenderSurfaceSelector>
#include <Qt3DRender/QRenderTarget>
#include <Qt3DRender/QRenderTargetOutput>
#include <Qt3DRender/QRenderTargetSelector>
#include <Qt3DRender/QTexture>
#include <Qt3DRender/QTextureDataUpdate>
#include <Qt3DRender/QViewport>

namespace sightline {

namespace render = Qt3DRender;

namespace {

constexpr int kSheetSide = 2 * kMostSpotsAcross + 2; ///< With a clear border, which is what lies outside it.
constexpr int kShadowSide = 1536;

QSurfaceFormat coreProfile()
{
    QSurfaceFormat format;
    format.setVersion(3, 3);
    format.setProfile(QSurfaceFormat::CoreProfile);
    format.setDepthBufferSize(24);
    return format;
}

render::QTexture2D* attach(render::QRenderTargetSelector* selector, render::QRenderTargetOutput::AttachmentPoint point)
{
    if (selector->target() == nullptr)
        selector->setTarget(new render::QRenderTarget(selector));
    auto* output = new render::QRenderTargetOutput(selector->target());
    auto* texture = new render::QTexture2D(output);
    texture->setFormat(point == render::QRenderTargetOutput::Depth ? render::QAbstractTexture::D32F
                                                                   : render::QAbstractTexture::RGBA8_UNorm);
    output->setAttachmentPoint(point);
    output->setTexture(texture);
    selector->target()->addOutput(output);
    return texture;
}

render::QClearBuffers* clearing(render::QFrameGraphNode* parent, render::QClearBuffers::BufferType buffers)
{
    auto* clear = new render::QClearBuffers(parent);
    clear->setBuffers(buffers);
    new render::QNoDraw(clear);
    return clear;
}

void smooth(render::QTexture2D* texture)
{
    texture->setMinificationFilter(render::QAbstractTexture::Linear);
    texture->setMagnificationFilter(render::QAbstractTexture::Linear);
}

QVector3D inFloats(const Vec3& vector)
{
    return {static_cast<float>(vector.x), static_cast<float>(vector.y), static_cast<float>(vector.z)};
}

/// It moves by whole texels, so that shadows' edges do not crawl as the camera does.
QMatrix4x4 sunMatrixOf(const Vec3& center, double reach)
{
    const double texel = 2 * reach / kShadowSide;
    const Basis sun = basisOf({bearingOf(kSun * -1), -elevationOf(kSun), 0});
    const auto snapped = [&](const Vec3& axis) { return std::round(dot(center, axis) / texel) * texel; };
    const Vec3 middle = sun(Vec3{snapped(sun.right), snapped(sun.forward), snapped(sun.up)});
    const auto half = static_cast<float>(reach);
    QMatrix4x4 matrix;
    matrix.ortho(-half, half, -half, half, -4 * half, 4 * half);
    matrix.lookAt({}, inFloats(sun.forward), inFloats(sun.up));
    matrix.translate(inFloats(middle * -1));
    return matrix;
}

} // namespace

struct Renderer3D::Parts {
    QOffscreenSurface surface;
    Qt3DCore::QAspectEngine engine;
    Qt3DCore::QEntity* root = new Qt3DCore::QEntity;
    render::QRenderSurfaceSelector* selector = nullptr;
    render::QClearBuffers* clear = nullptr;
    render::QRenderCapture* capture = nullptr;
    render::QTexture2D* shadows = nullptr;
    std::array<render::QTexture2D*, 2> picture{}; ///< Colour and depth.
    std::array<render::QTexture2D*, 2> sheets{};
    std::array<bool, 2> hasSheet{};
    QMap<QString, render::QParameter*> parameters;
    std::vector<Batch> layers;
    std::vector<Batch> plants;
    std::optional<QByteArray> features;

    void set(const QString& name, const QVariant& value)
    {
        if (!parameters.contains(name))
            parameters[name] = new render::QParameter(name, value, root);
        parameters[name]->setValue(value);
    }

    void setUniforms(const Frame& frame)
    {
        set("matrix", frame.matrix);
        set("sunMatrix", sunMatrixOf(frame.shadowCenter, std::max(1.0, frame.shadowReach)));
        set("shadowTexel", static_cast<float>(2 * frame.shadowReach / kShadowSide));
        set("sun", inFloats(kSun));
        set("horizon", QVector3D(frame.horizon.redF(), frame.horizon.greenF(), frame.horizon.blueF()));
        set("daylight", frame.daylight);
        set("haze", frame.haze);
        set("hatch", frame.hatch);
    }

    /// What casts a shadow is drawn from the sun first. The ground's own slopes are shaded without it.
    void addBatches(render::QViewport* fromSun, render::QViewport* fromCamera)
    {
        const auto layerIn = [&](render::QViewport* viewport) {
            auto* layer = new render::QLayer(root);
            (new render::QLayerFilter(viewport))->addLayer(layer);
            return layer;
        };
        render::QLayer* casters = layerIn(fromSun);
        constexpr std::array<Pass, LayerCount> kPasses{Pass::Backdrop, Pass::Opaque, Pass::Opaque, Pass::Opaque,
            Pass::Translucent, Pass::Translucent, Pass::Tint, Pass::TintWhereHidden};
        for (const Pass pass : kPasses) {
            if (layers.size() == Ground) {
                render::QLayer* layer = layerIn(fromCamera);
                for (std::size_t mesh = 0; mesh < kPlantMeshes; ++mesh) {
                    plants.emplace_back(root, true).setVertices(plantMesh(mesh));
                    plants.back().drawIn(Pass::Opaque, layer, parameters.values());
                    plants.back().drawIn(Pass::FromSun, casters, {parameters["sunMatrix"]});
                }
            }
            layers.emplace_back(root, false).drawIn(pass, layerIn(fromCamera), parameters.values());
        }
        for (const Layer layer : {Solids, Bodies})
            layers[layer].drawIn(Pass::FromSun, casters, {parameters["sunMatrix"]});
    }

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

    auto* settings = new render::QRenderSettings(parts.root);
    parts.root->addComponent(settings);
    parts.selector = new render::QRenderSurfaceSelector(settings);
    parts.selector->setSurface(&parts.surface);

    auto* toShadows = new render::QRenderTargetSelector(parts.selector);
    parts.shadows = attach(toShadows, render::QRenderTargetOutput::Depth);
    parts.shadows->setComparisonMode(render::QAbstractTexture::CompareRefToTexture);
    parts.shadows->setComparisonFunction(render::QAbstractTexture::CompareLessEqual);
    smooth(parts.shadows);
    auto* fromSun = new render::QViewport(toShadows);
    clearing(fromSun, render::QClearBuffers::DepthBuffer);

    auto* toPicture = new render::QRenderTargetSelector(parts.selector);
    parts.picture = {
        attach(toPicture, render::QRenderTargetOutput::Color0), attach(toPicture, render::QRenderTargetOutput::Depth)};
    auto* fromCamera = new render::QViewport(toPicture);
    parts.clear = clearing(fromCamera, render::QClearBuffers::ColorDepthBuffer);

    for (render::QTexture2D*& sheet : parts.sheets) {
        sheet = new render::QTexture2D(parts.root);
        sheet->setFormat(render::QAbstractTexture::RGBA8_UNorm);
        sheet->setSize(kSheetSide, kSheetSide);
    }
    smooth(parts.sheets[Lamps]);
    parts.setUniforms({});
    parts.set("shadows", QVariant::fromValue(parts.shadows));
    parts.set("cover", QVariant::fromValue(parts.sheets[Cover]));
    parts.set("lamps", QVariant::fromValue(parts.sheets[Lamps]));
    parts.set("coverArea", QVector3D());
    parts.set("lampArea", QVector3D());
    parts.addBatches(fromSun, fromCamera);
    parts.capture = new render::QRenderCapture(fromCamera);
    new render::QNoDraw(parts.capture);
    settings->setActiveFrameGraph(parts.selector);

    parts.engine.setRunMode(Qt3DCore::QAspectEngine::Manual);
    parts.engine.registerAspect(new Qt3DCore::QCoreAspect);
    parts.engine.registerAspect(new render::QRenderAspect);
    parts.engine.setRootEntity(Qt3DCore::QEntityPtr(parts.root));
}

Renderer3D::~Renderer3D() = default;

void Renderer3D::setVertices(Layer layer, const Vertices& vertices)
{
    m_parts->layers[layer].setVertices(vertices);
}

void Renderer3D::setPlants(const PlantsByMesh& plants)
{
    for (std::size_t mesh = 0; mesh < kPlantMeshes; ++mesh)
        m_parts->plants[mesh].setPlants(plants[mesh]);
}

void Renderer3D::setSheet(Sheet sheet, const QImage& picture, const QRectF& area)
{
    m_parts->hasSheet[sheet] = !picture.isNull();
    if (picture.isNull())
        return;
    const auto data = render::QTextureImageDataPtr::create();
    data->setImage(picture.copy(-1, -1, kSheetSide, kSheetSide));
    render::QTextureDataUpdate update;
    update.setData(data);
    m_parts->sheets[sheet]->updateData(update);
    const double pixel = area.width() / picture.width();
    m_parts->set(sheet == Cover ? "coverArea" : "lampArea",
        inFloats({area.left() - pixel, area.top() - pixel, 1 / (pixel * kSheetSide)}));
}

QImage Renderer3D::render(const Frame& frame)
{
    Parts& parts = *m_parts;
    parts.selector->setExternalRenderTargetSize(frame.size);
    for (render::QTexture2D* texture : parts.picture)
        texture->setSize(frame.size.width(), frame.size.height());
    const int shadowSide = frame.shadowReach > 0 ? kShadowSide : 1;
    parts.shadows->setSize(shadowSide, shadowSide);
    parts.clear->setClearColor(frame.horizon);
    parts.setUniforms(frame);

    const QByteArray features = QByteArray(frame.shadowReach > 0 ? "#define SHADOWS\n" : "")
        + (parts.hasSheet[Cover] ? "#define COVER\n" : "") + (parts.hasSheet[Lamps] ? "#define LAMPS\n" : "");
    if (std::exchange(parts.features, features) != features) {
        for (std::vector<Batch>* batches : {&parts.layers, &parts.plants}) {
            for (Batch& batch : *batches)
                batch.compile(features);
        }
        parts.captureOnce(); // Shaders are compiled during a frame, which comes out empty.
    }
    return parts.captureOnce();
}

} // namespace sightline
