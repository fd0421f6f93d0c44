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
    const auto showTool = [this] { setCursor(hasTool() ? Qt::CrossCursor : Qt::ArrowCursor); };
    connect(&session.notebook(), &Notebook::toolChanged, this, showTool);
    connect(&session.sandbox(), &Sandbox::handChanged, this, [this, showTool] {
        showTool();
        if (m_session.sandbox().inHand() && isMain())
            setFocus();
    });
}

Pointer PickView::pointerAt(const QPointF& place) const
{
    return {projection(), {std::fmod(place.x(), paneSize().width()), place.y()}, m_picks.at(place)};
}

void PickView::putDownAt(const QPointF& place)
{
    if (const auto ground = groundUnder(rayAt(place), *m_session.viewModel()))
        m_session.sandbox().putDown(
            *ground, *m_session.viewModel()->context().match, m_session.sideB().execution().get());
}

void PickView::grabAt(const QMouseEvent& event)
{
    const Segment ray = rayAt(m_lastMouse);
    const Vec3 ground = groundUnder(ray, *m_session.viewModel()).value_or(ray.from);
    const Segment beside = rayAt(m_lastMouse + QPointF(1, 0));
    const double share = distance(ray.from, ground) / length(ray.step());
    const Grab::Way way = event.modifiers().testFlag(Qt::ShiftModifier) ? Grab::Way::TurnTurret
        : event.modifiers().testFlag(Qt::ControlModifier)               ? Grab::Way::Turn
                                                                        : Grab::Way::Slide;
    m_grab = Grab::take(m_session, m_picks.at(m_lastMouse), ray, way, distance(ray.at(share), beside.at(share)));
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
    if (!m_hand && m_session.isEditing() && !m_session.sandbox().inHand() && event->button() == Qt::LeftButton)
        grabAt(*event);
}

void PickView::mouseMoveEvent(QMouseEvent* event)
{
    if (const auto ground = m_session.isOpen() && m_session.surveying().followsCursor()
            ? groundUnder(rayAt(event->position()), *m_session.viewModel())
            : std::nullopt)
        m_session.surveying().setCursor(*ground);
    if (event->buttons() == Qt::NoButton)
        return setCursor(hasTool()                         ? Qt::CrossCursor
                : m_picks.at(event->position()) != kNoUnit ? Qt::PointingHandCursor
                                                           : Qt::ArrowCursor);
    const QPointF moved = event->position() - m_lastMouse;
    if (!m_dragged && moved.manhattanLength() < QApplication::startDragDistance())
        return;
    m_dragged = true;
    m_lastMouse = event->position();
    if (m_hand)
        return m_hand->dragTo(m_session, pointerAt(m_lastMouse));
    if (m_grab && m_grab->drags() && m_session.isEditing())
        return m_grab->dragTo(m_session, rayAt(m_lastMouse));
    dragBy(moved, event->buttons() != Qt::LeftButton || event->modifiers().testFlag(Qt::ShiftModifier));
}

void PickView::mouseReleaseEvent(QMouseEvent* event)
{
    if (std::exchange(m_hand, std::nullopt))
        return m_session.notebook().commitDraft();
    if (!m_dragged && m_session.sandbox().inHand() && event->button() == Qt::LeftButton)
        return putDownAt(event->position());
    if (!m_dragged && m_grab)
        m_session.sandbox().choose(m_grab->thing());
    // In the sandbox, a click on one of the pair only chooses it.
    const UnitIndex unit = m_picks.at(event->position());
    const Selection& selection = m_session.selection();
    if (!m_dragged && unit != kNoUnit && !(m_grab && (unit == selection.target || unit == selection.observer)))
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
    Sandbox& sandbox = m_session.sandbox();
    if (sandbox.inHand() && (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter))
        return putDownAt(QRectF({}, paneSize()).center());
    if (sandbox.inHand() && event->key() == Qt::Key_Escape)
        return sandbox.takeInHand(std::nullopt);
    if (m_session.isEditing() && sandbox.chosen() && event->key() == Qt::Key_Delete)
        return sandbox.remove(Thing(*sandbox.chosen()));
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
    options.scenery = m_session.shownScenery(pane > 0).get();
    options.editing = m_session.isEditing();
    options.chosen = options.editing && pane == 0 ? m_session.sandbox().chosen() : std::nullopt;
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
