#include "app/workbench/views/map_view.h"

#include "app/scene/compose.h"
#include "app/scene/theme.h"

namespace sightline {

MapView::MapView(Session& session)
    : PickView(session)
{
    setAccessibleName("Map");
    connect(&session, &Session::opened, this, [this](bool fresh) {
        if (fresh)
            showAll();
    });
    connect(&session, &Session::viewModelChanged, this, qOverload<>(&QWidget::update));
    connect(&session.surveying(), &Surveying::changed, this, qOverload<>(&QWidget::update));
    connect(&session.notebook(), &Notebook::changed, this, qOverload<>(&QWidget::update));
    connect(&session.sandbox(), &Sandbox::chosenChanged, this, qOverload<>(&QWidget::update));
    connect(&session, &Session::framingRequested, this, &MapView::frameSelection);
    const auto show = [this](const Bounds& bounds) {
        m_fitted = bounds;
        update();
    };
    connect(&session, &Session::objectRequested, this,
        [show](const Bounds& bounds) { show(bounds.padded(10 + length(bounds.size()))); });
    connect(&session, &Session::viewpointRequested, this, [this, show](const Viewpoint& viewpoint) {
        if (isMain())
            show(Bounds{viewpoint.focus, viewpoint.focus}.padded(distance(viewpoint.eye, viewpoint.focus) / 2));
        else
            frameSelection();
    });
}

void MapView::showAll()
{
    m_fitted = session().scenery()->bounds();
    update();
}

void MapView::frameSelection()
{
    Bounds pair;
    const Selection& selection = session().selection();
    for (const UnitIndex unit :
        {selection.target, selection.observer != kNoUnit ? selection.observer : session().viewModel()->observer()}) {
        if (const auto pose
            = unit == kNoUnit ? std::nullopt : session().match().tracks[unit].poseAt(session().playhead()))
            pair.add(pose->position);
    }
    if (!pair.empty())
        m_fitted = pair.padded((isCloseRange(session().execution()) ? 20 : 70) + length(pair.size()) * 0.35);
    update();
}

void MapView::dragBy(const QPointF& pixels, bool /*panning*/)
{
    m_fitted.reset();
    m_projection.center = m_projection.center + Vec3{-pixels.x(), pixels.y(), 0} / m_projection.pixelsPerMetre;
    update();
}

void MapView::zoomBy(double factor, const QPointF& around)
{
    m_fitted.reset();
    const Vec3 fixed = m_projection.groundAt(around);
    m_projection.pixelsPerMetre = std::clamp(m_projection.pixelsPerMetre / factor, 1e-4, 40.0);
    m_projection.center = m_projection.center + fixed - m_projection.groundAt(around);
    update();
}

void MapView::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    const std::shared_ptr<const ViewModel>& viewModel = session().viewModel();
    if (!viewModel)
        return painter.fillRect(rect(), theme().panel);
    m_projection.viewport = paneSize();
    if (m_fitted)
        m_projection.fit(*m_fitted);
    if (isMain()) {
        const double across = std::min(paneSize().width(), paneSize().height()) / m_projection.pixelsPerMetre;
        session().notebook().setViewpoint({m_projection.center - directionOf(0, -60) * across, m_projection.center});
    }
    session().surveying().setArea(
        this, {m_projection.groundAt({0, paneSize().height()}), m_projection.groundAt({paneSize().width(), 0})});
    painter.fillRect(rect(), theme().panel);
    paintPanes(painter, paneCount(), [&](int pane) {
        m_painters[pane].setScenery(session().shownScenery(pane > 0));
        m_painters[pane].paint(painter, composePane(pane, {.focus = m_projection.center}), m_projection,
            viewModel->snapshot.tick, picks());
    });
}

} // namespace sightline
