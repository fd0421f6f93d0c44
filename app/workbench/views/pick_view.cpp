#include "app/workbench/views/pick_view.h"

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
}

void PickView::mousePressEvent(QMouseEvent* event)
{
    m_lastMouse = event->position();
    m_dragged = false;
    m_grab.reset();
    if (m_session.sandbox() && event->button() == Qt::LeftButton)
        m_grab = Grab::take(m_session, m_picks.at(m_lastMouse), projection().rayThrough(m_lastMouse),
            event->modifiers().testFlag(Qt::ShiftModifier));
}

void PickView::mouseMoveEvent(QMouseEvent* event)
{
    if (event->buttons() == Qt::NoButton)
        return setCursor(m_picks.at(event->position()) != kNoUnit ? Qt::PointingHandCursor : Qt::ArrowCursor);
    const QPointF moved = event->position() - m_lastMouse;
    if (!m_dragged && moved.manhattanLength() < QApplication::startDragDistance())
        return;
    m_dragged = true;
    m_lastMouse = event->position();
    if (m_grab && m_session.sandbox())
        return m_grab->dragTo(m_session, projection().rayThrough(m_lastMouse));
    dragBy(moved, event->buttons() != Qt::LeftButton || event->modifiers().testFlag(Qt::ShiftModifier));
}

void PickView::mouseReleaseEvent(QMouseEvent* event)
{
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
    zoomBy(std::pow(0.9985, event->angleDelta().y()), event->position());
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
    case Qt::Key_Equal: return zoomBy(0.8, rect().center());
    case Qt::Key_Minus: return zoomBy(1.25, rect().center());
    default: QWidget::keyPressEvent(event);
    }
}

void PickView::paintFocusFrame(QPainter& painter) const
{
    if (!hasFocus())
        return;
    painter.setPen(QPen(theme().accent, 2));
    painter.setBrush(Qt::NoBrush);
    painter.drawRect(rect());
}

} // namespace sightline
