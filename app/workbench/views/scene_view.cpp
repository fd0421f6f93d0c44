#include "app/workbench/views/scene_view.h"

#include "app/scene/compose.h"
#include "app/scene/theme.h"

#include <QElapsedTimer>
#include <QEvent>
#include <QSettings>

namespace sightline {

SceneView::SceneView(Session& session)
    : PickView(session)
{
    setAccessibleName("3D view");
    m_fine = QSettings().value("fineScene", true).toBool();
    m_draft.setSingleShot(true);
    m_refine.setSingleShot(true);
    connect(&m_draft, &QTimer::timeout, this, [this] { redraw(false); });
    connect(&m_refine, &QTimer::timeout, this, [this] { redraw(true); });
    connect(&session, &Session::opened, this, [this](bool fresh) {
        if (fresh)
            showAll();
        if (const auto view = this->session().startingView(); fresh && view)
            setMode(*view);
    });
    connect(&session, &Session::viewModelChanged, this, &SceneView::invalidate);
    connect(&session.surveying(), &Surveying::changed, this, &SceneView::invalidate);
    connect(&session.notebook(), &Notebook::changed, this, &SceneView::invalidate);
    connect(&session.sandbox(), &Sandbox::chosenChanged, this, &SceneView::invalidate);
    connect(&session, &Session::viewpointRequested, this, &SceneView::lookFrom);
    connect(&session, &Session::objectRequested, this, [this](const Bounds& bounds) {
        m_rig.closeIn(bounds);
        invalidate();
    });
    connect(&session, &Session::playheadMoved, this, &SceneView::followCameraNotes);
    connect(&session, &Session::framingRequested, this, [this] {
        if (m_rig.mode() == CameraMode::Follow)
            m_rig.setMode(CameraMode::Orbit, nullptr);
        m_rig.frame(*this->session().viewModel(), paneSize().width() / height());
        invalidate();
    });
}

void SceneView::setMode(CameraMode mode)
{
    m_rig.setMode(mode, session().viewModel().get());
    invalidate();
}

void SceneView::setFine(bool fine)
{
    QSettings().setValue("fineScene", m_fine = fine);
    invalidate();
}

void SceneView::lookFrom(const Viewpoint& viewpoint)
{
    m_rig.lookFrom(viewpoint.eye, viewpoint.focus - viewpoint.eye, distance(viewpoint.eye, viewpoint.focus));
    setMode(CameraMode::Orbit);
}

/// Only between two of them, so that the camera is free for the next one.
void SceneView::followCameraNotes()
{
    const Notebook& notebook = session().notebook();
    const double now = session().match().clock().seconds(session().playhead());
    const auto has = [&](double from, double to) {
        return std::ranges::any_of(notebook.notes(),
            [&](const Note& note) { return note.kind == NoteKind::Camera && note.overlaps(from, to); });
    };
    if (notebook.followed() && has(0, now) && has(now, kInfinity))
        lookFrom(*viewpointAt(notebook.notes(), now));
}

void SceneView::showAll()
{
    m_rig.showAll(session().scenery()->bounds());
    setMode(CameraMode::Orbit);
}

void SceneView::dragBy(const QPointF& pixels, bool panning)
{
    constexpr double kDegreesPerPixel = 0.3;
    if (panning || m_rig.mode() == CameraMode::TopDown)
        m_rig.pan(-pixels.x() / height(), pixels.y() / height());
    else
        m_rig.orbit(pixels.x() * kDegreesPerPixel, pixels.y() * kDegreesPerPixel);
    invalidate();
}

void SceneView::zoomBy(double factor, const QPointF& /*around*/)
{
    m_rig.zoom(factor);
    invalidate();
}

void SceneView::invalidate()
{
    constexpr int kRestMilliseconds = 300;
    if (!m_draft.isActive())
        m_draft.start(1);
    m_refine.start(kRestMilliseconds);
    Q_EMIT modeChanged();
}

/// While things move, the picture is as coarse as it must be to keep up; once they rest, it is drawn with smooth edges.
void SceneView::redraw(bool fine)
{
    const std::shared_ptr<const ViewModel> viewModel = session().viewModel();
    if (!viewModel || (fine && !session().idle()))
        return;
    QElapsedTimer clock;
    clock.start();
    m_camera = m_rig.camera(*viewModel, paneSize());
    session().notebook().setViewpoint({m_camera.eye, m_camera.eye + m_camera.basis.forward * m_rig.distance()});
    const double reach = std::max(60.0, 8 * m_rig.distance());
    session().surveying().setArea(this, Bounds{m_rig.focus(), m_rig.focus()}.padded(reach));
    m_painter.setShadows(m_fine);
    const double scale = fine ? std::max(m_fine ? 2.0 : 1.0, devicePixelRatioF()) : m_draftScale * devicePixelRatioF();
    m_panes.resize(paneCount());
    for (int pane = 0; auto& [picture, list, camera] : m_panes) {
        // Each side looks through its own sight and follows its own shell.
        const bool ownCamera = pane > 0 && m_rig.mode() >= CameraMode::Sight;
        camera = ownCamera ? m_rig.camera(*viewModel->sideB, paneSize()) : m_camera;
        m_painter.setScenery(session().shownScenery(pane > 0));
        list = composePane(pane++,
            {.throughObserver = m_rig.atObserver(),
                .throughSight = m_rig.atSight(),
                .focus = m_rig.focus(),
                .eye = camera.eye});
        if (m_rig.mode() == CameraMode::Sight && !viewModel->gun)
            list.title = "Select a unit to look through its sight";
        if (m_rig.mode() == CameraMode::Shell && viewModel->flown == nullptr)
            list.title = "Select a shot to follow its shell";
        picture = m_painter.picture(list, camera, viewModel->snapshot.tick, m_rig.range(), scale);
    }
    if (!fine) {
        if (clock.elapsed() > 70 || clock.elapsed() < 25)
            m_draftScale = std::clamp(m_draftScale + (clock.elapsed() > 70 ? -0.25 : 0.25), 0.5, 1.0);
        m_refine.start();
    }
    update();
}

void SceneView::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    painter.fillRect(rect(), theme().horizon);
    painter.setRenderHint(QPainter::SmoothPixmapTransform);
    paintPanes(painter, static_cast<int>(m_panes.size()), [&](int pane) {
        painter.drawImage(QRectF({}, m_camera.viewport), m_panes[pane].picture);
        ScenePainter::paintOverlay(painter, m_panes[pane].list, m_panes[pane].camera, picks());
    });
}

void SceneView::resizeEvent(QResizeEvent* /*event*/)
{
    invalidate();
}

void SceneView::changeEvent(QEvent* event)
{
    if (event->type() == QEvent::PaletteChange)
        invalidate();
}

} // namespace sightline
