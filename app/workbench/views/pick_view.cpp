#include "app/workbench/views/pick_view.h"

#include "app/scene/annotations.h"
#include "app/scene/theme.h"

#include <QApplication>
#include <QMouseEvent>

namespace sightline {

PickView::PickView(Session& session)
    : m_session(session)
{
    setFocusPolicy(Qt::StrongFocus);
    setMouseTracking(true);
    setAttribute(Qt::WA_OpaquePaintEvent);
    setContextMenuPolicy(Qt::PreventContextMenu);
    setMinimumSize(160, 120);
    connect(&session.notebook(), &Notebook::toolChanged, this,
        [this] { setCursor(m_session.notebook().tool() ? Qt::CrossCursor : Qt::ArrowCursor); });
}

Pointer PickView::pointerAt(const QPointF& place) const
{
    return {projection(), {std::fmod(place.x(), paneSize().width()), place.y()}, m_picks.at(place)};
}

void PickView::mousePressEvent(QMouseEvent* event)
{
    if (event->button() == Qt::BackButton || event->button() == Qt::ForwardButton)
        return event->ignore();
    m_lastMouse = event->position();
    m_dragged = false;
    m_grab.reset();
    m_hand = m_session.isOpen() && event->button() == Qt::LeftButton ? NoteHand::take(m_session, pointerAt(m_lastMouse))
                                                                     : std::nullopt;
    if (!m_hand && m_session.sandbox() && event->button() == Qt::LeftButton)
        m_grab = Grab::take(m_session, m_picks.at(m_lastMouse), projection().rayThrough(m_lastMouse),
            event->modifiers().testFlag(Qt::ShiftModifier));
}

void PickView::mouseMoveEvent(QMouseEvent* event)
{
    if (m_session.isOpen() && m_session.surveying().kind() == SurveyKind::FromHere) {
        const Segment ray = projection().rayThrough(pointerAt(event->position()).place);
        if (const auto ground = m_session.context().world->trace({ray, m_session.playhead()}).blocker)
            m_session.surveying().setCursor(ray.at(ground->share));
    }
    if (event->buttons() == Qt::NoButton)
        return setCursor(m_session.notebook().tool()       ? Qt::CrossCursor
                : m_picks.at(event->position()) != kNoUnit ? Qt::PointingHandCursor
                                                           : Qt::ArrowCursor);
    const QPointF moved = event->position() - m_lastMouse;
    if (!m_dragged && moved.manhattanLength() < QApplication::startDragDistance())
        return;
    m_dragged = true;
    m_lastMouse = event->position();
    if (m_hand)
        return m_hand->dragTo(m_session, pointerAt(m_lastMouse));
    if (m_grab && m_session.sandbox())
        return m_grab->dragTo(m_session, projection().rayThrough(m_lastMouse));
    dragBy(moved, event->buttons() != Qt::LeftButton || event->modifiers().testFlag(Qt::ShiftModifier));
}

void PickView::mouseReleaseEvent(QMouseEvent* event)
{
    if (std::exchange(m_hand, std::nullopt))
        return m_session.notebook().commitDraft();
    if (const UnitIndex unit = m_picks.at(event->position()); !m_dragged && !m_grab && unit != kNoUnit)
        m_session.pick(unit, event->button() == Qt::RightButton || event->modifiers() != Qt::NoModifier);
}

void PickView::mouseDoubleClickEvent(QMouseEvent* event)
{
    m_dragged = true; // The release that follows must not pick again.
    if (m_picks.at(event->position()) != kNoUnit)
        m_session.requestFraming();
}

void PickView::wheelEvent(QWheelEvent* event)
{
    zoomBy(std::pow(0.9985, event->angleDelta().y()), pointerAt(event->position()).place);
}

void PickView::keyPressEvent(QKeyEvent* event)
{
    constexpr double kPixels = 30;
    switch (event->key()) {
    case Qt::Key_Left: return dragBy({kPixels, 0}, false);
    case Qt::Key_Right: return dragBy({-kPixels, 0}, false);
    case Qt::Key_Up: return dragBy({0, kPixels}, false);
    case Qt::Key_Down: return dragBy({0, -kPixels}, false);
    case Qt::Key_A: return dragBy({kPixels, 0}, true);
    case Qt::Key_D: return dragBy({-kPixels, 0}, true);
    case Qt::Key_W: return dragBy({0, kPixels}, true);
    case Qt::Key_S: return dragBy({0, -kPixels}, true);
    case Qt::Key_Plus:
    case Qt::Key_Equal: return zoomBy(0.8, QRectF({}, paneSize()).center());
    case Qt::Key_Minus: return zoomBy(1.25, QRectF({}, paneSize()).center());
    default: QWidget::keyPressEvent(event);
    }
}

int PickView::paneCount() const
{
    constexpr int kNarrowestSplit = 460;
    return m_session.viewModel() && m_session.viewModel()->sideB && (isMain() || width() >= kNarrowestSplit) ? 2 : 1;
}

void PickView::hideEvent(QHideEvent* /*event*/)
{
    m_session.surveying().setArea(this, {});
}

QSizeF PickView::paneSize() const
{
    return {std::floor(width() / static_cast<double>(paneCount())), static_cast<double>(height())};
}

DrawList PickView::composePane(int pane, ViewOptions options) const
{
    const ViewModel& a = *m_session.viewModel();
    const ViewModel& shown = pane == 0 ? a : *a.sideB;
    options.knownTo = m_session.knownTo();
    options.overlays = m_session.overlays();
    options.survey = m_session.surveying().survey(pane > 0);
    options.overlays.closeUp = options.overlays.closeUp && isMain();
    options.scenery = m_session.scenery().get();
    DrawList list = compose(shown, options);
    const std::optional<Note>& selected = m_session.notebook().selected();
    addNotes(list, shown, m_session.notebook().notes(), pane == 0 ? NoteSide::A : NoteSide::B,
        selected ? &*selected : nullptr);
    list.hasSurveyKey = pane == 0 || list.survey != m_session.surveying().survey();
    if (!isMain())
        std::erase_if(list.annotations, [](const Annotation& note) { return note.kind == NoteKind::Caption; });
    if (a.sideB)
        list.title = paneCount() == 1
            ? "A"
            : qs(pane == 0 ? "A: " + a.context().rules->name : "B: " + m_session.sideB().editWords());
    return list;
}

void PickView::paintPanes(QPainter& painter, int count, const std::function<void(int)>& paint)
{
    m_picks.clear();
    for (int pane = 0; pane < count; ++pane) {
        const QPointF origin(projection().size().width() * pane, 0);
        m_picks.setOrigin(origin);
        painter.save();
        painter.translate(origin);
        painter.setClipRect(QRectF({}, projection().size()));
        paint(pane);
        painter.restore();
        if (pane > 0)
            painter.fillRect(QRectF(origin.x() - 1, 0, 3, height()), theme().window);
    }
    if (!hasFocus())
        return;
    painter.setPen(QPen(theme().accent, 2));
    painter.setBrush(Qt::NoBrush);
    painter.drawRect(rect());
}

} // namespace sightline
