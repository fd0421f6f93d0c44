#include "app/scene/theme.h"
#include "app/workbench/timeline/timeline_view.h"
#include "core/data/match/variables.h"
#include "core/world/words/phrases.h"

#include <QApplication>
#include <QMouseEvent>
#include <QToolTip>

namespace sightline {

void TimelineView::clickLane(const Lane& lane, const QPointF& point)
{
    m_cursor = lane;
    if (point.x() < m_axis.left) {
        if (lane.observer == kNoUnit && lane.kind == LaneKind::Ours && point.x() < rowHeight())
            setExpanded(lane.target, !m_expanded.contains(lane.target));
        else
            selectLane(lane);
        return;
    }
    const Finding* finding
        = lane.kind == LaneKind::Server ? m_painter->server().findingNear(lane.target, point.x(), m_axis) : nullptr;
    if (finding != nullptr && finding->question)
        return m_session.show(*finding->question);
    if (const Claim* claim = m_painter->claimNear(lane, point.x(), m_axis)) {
        m_session.show(questionOf(*claim, m_session.execution()).value_or(Question{claim->tick, kNoUnit, lane.target}));
        return;
    }
    m_drag = Drag::Scrub;
    m_session.seek((lane.kind == LaneKind::SideB ? m_painterB : m_painter)
            ->markNear(lane, point.x(), m_axis)
            .value_or(m_axis.nearestTick(point.x())));
    selectLane(lane);
}

/// Among the lanes of the selected unit, only another observer's changes the selection.
bool TimelineView::selectLane(const Lane& lane)
{
    const bool ofChecks = lane.observer != kNoUnit && lane.kind <= LaneKind::Meter;
    const Selection before = m_session.selection();
    if (lane.target != focusUnit() || (ofChecks && lane.observer != before.observer))
        m_session.select({lane.target, lane.observer});
    return m_session.selection() != before;
}

void TimelineView::mousePressEvent(QMouseEvent* event)
{
    const QPointF point = event->position();
    m_drag = Drag::None;
    m_dragTick = m_axis.tickAt(point.x());
    m_pressX = point.x();
    if (!m_session.isOpen())
        return;
    if (event->button() == Qt::BackButton || event->button() == Qt::ForwardButton) {
        event->ignore();
    } else if (event->button() != Qt::LeftButton) {
        m_drag = Drag::Pan;
    } else if (event->modifiers().testFlag(Qt::ShiftModifier)) {
        m_drag = Drag::Loop;
        m_playback.setLoop(std::nullopt);
    } else if (point.x() >= m_axis.left - 6 && m_notes.take(point, notesArea(), m_axis)) {
        m_drag = Drag::Note;
    } else if (const auto row = rowAt(point)) {
        clickLane(Lane(m_lanes[*row]), point);
    } else if (point.x() >= m_axis.left && point.y() < lanesArea().bottom()) {
        m_drag = Drag::Scrub;
        m_session.seek(m_axis.nearestTick(point.x()));
    }
}

void TimelineView::mouseMoveEvent(QMouseEvent* event)
{
    const double x = event->position().x();
    if (m_drag == Drag::None || std::abs(x - m_pressX) < 3)
        return;
    m_pressX = kInfinity;
    const Tick tick = m_axis.nearestTick(std::clamp(x, m_axis.left, m_axis.right()));
    if (m_drag == Drag::Scrub) {
        m_session.seek(tick);
    } else if (m_drag == Drag::Note) {
        m_notes.dragBy(static_cast<Tick>(std::lround(tick - m_dragTick)));
    } else if (m_drag == Drag::Loop) {
        const Tick start = std::clamp(static_cast<Tick>(std::lround(m_dragTick)), 0, m_session.match().end);
        m_playback.setLoop(Playback::Loop{std::min(start, tick), std::max(start, tick)});
    } else {
        m_axis.first += m_dragTick - m_axis.tickAt(x);
        updateScrollBars();
    }
}

void TimelineView::mouseReleaseEvent(QMouseEvent* /*event*/)
{
    m_notes.release();
}

void TimelineView::mouseDoubleClickEvent(QMouseEvent* event)
{
    const auto row = rowAt(event->position());
    if (row && event->position().x() < m_axis.left)
        setExpanded(m_lanes[*row].target, !m_expanded.contains(m_lanes[*row].target));
    else if (row)
        m_session.requestFraming();
}

void TimelineView::wheelEvent(QWheelEvent* event)
{
    const bool overRuler = event->position().y() < lanesArea().top();
    if (m_session.isOpen() && (overRuler || event->modifiers().testFlag(Qt::ControlModifier)))
        zoom(std::pow(0.998, event->angleDelta().y()), m_axis.tickAt(event->position().x()));
    else
        QAbstractScrollArea::wheelEvent(event);
}

void TimelineView::moveCursor(int rows)
{
    if (m_lanes.empty())
        return;
    const auto found = m_cursor ? std::ranges::find(m_lanes, *m_cursor) : m_lanes.end();
    const auto row = found != m_lanes.end() ? std::optional<std::size_t>(found - m_lanes.begin()) : selectedRow();
    const auto next = static_cast<std::size_t>(
        std::clamp<std::ptrdiff_t>(row ? static_cast<std::ptrdiff_t>(*row) + rows : 0, 0, std::ssize(m_lanes) - 1));
    m_cursor = m_lanes[next];
    reveal(next, next);
}

void TimelineView::activateCursor()
{
    if (const UnitIndex unit = focusUnit(); (!m_cursor || !selectLane(Lane(*m_cursor))) && unit != kNoUnit)
        setExpanded(unit, !m_expanded.contains(unit));
}

void TimelineView::keyPressEvent(QKeyEvent* event)
{
    if (!m_session.isOpen())
        return;
    const Tick stride = event->modifiers().testFlag(Qt::ShiftModifier) ? m_session.match().clock().ticks(1) : 1;
    switch (event->key()) {
    case Qt::Key_Up: return moveCursor(-1);
    case Qt::Key_Down: return moveCursor(1);
    case Qt::Key_Left: return m_playback.stepTicks(-stride);
    case Qt::Key_Right: return m_playback.stepTicks(stride);
    case Qt::Key_Home: return m_session.seek(0);
    case Qt::Key_End: return m_session.seek(m_session.match().end);
    case Qt::Key_Plus:
    case Qt::Key_Equal: return zoom(0.5, m_session.playhead());
    case Qt::Key_Minus: return zoom(2, m_session.playhead());
    case Qt::Key_Return:
    case Qt::Key_Enter: return activateCursor();
    default: QAbstractScrollArea::keyPressEvent(event);
    }
}

bool TimelineView::viewportEvent(QEvent* event)
{
    if (event->type() != QEvent::ToolTip)
        return QAbstractScrollArea::viewportEvent(event);
    const auto* help = static_cast<QHelpEvent*>(event);
    std::string text;
    if (const auto row = rowAt(help->pos())) {
        const Lane& lane = m_lanes[*row];
        const Unit& unit = m_session.match().units[lane.observer != kNoUnit ? lane.observer : lane.target];
        if (const auto* entry = lane.kind == LaneKind::Variable
                ? latestOf<VarValue>(m_variables[lane.band].values, m_axis.nearestTick(help->x()))
                : nullptr)
            text = fmt::format("{} is {}, from {}", m_variables[lane.band].name, valueWords(entry->value),
                m_session.match().clock().format(entry->tick));
        else if (help->x() < m_axis.left || (m_crowded && !isOpen(lane.target)))
            text = fmt::format("{}, team {}, {}", unit.label(), unit.team,
                unit.vehicleType.empty() ? nameOf(unit.unitClass) : unit.vehicleType);
        else if (const Finding* finding
            = lane.kind == LaneKind::Server ? m_painter->server().findingNear(lane.target, help->x(), m_axis) : nullptr)
            text = fmt::format("{}: {}", nameOf(finding->status), finding->summary);
        else if (const Claim* claim = m_painter->claimNear(lane, help->x(), m_axis))
            text = fmt::format("{} The server says that {}", m_session.match().clock().format(claim->tick),
                claimWords(*claim, m_session.context()));
    }
    QToolTip::showText(
        help->globalPos(), text.empty() ? QString() : "<p>" + qs(text).toHtmlEscaped() + "</p>", viewport());
    return true;
}

} // namespace sightline
