#include "app/workbench/timeline/note_lane.h"

#include "app/scene/annotations.h"
#include "app/scene/theme.h"

namespace sightline {

void NoteLane::arrange()
{
    constexpr std::size_t kMostRows = 3;
    constexpr double kSecondsOfMark = 1;
    std::vector<double> freeFrom;
    m_rowOf.clear();
    for (const Note& note : m_session.notebook().notes()) {
        auto row = std::ranges::find_if(freeFrom, [&](double time) { return time <= note.from; });
        if (row == freeFrom.end())
            row = freeFrom.size() < (m_held ? static_cast<std::size_t>(m_rows) : kMostRows)
                ? freeFrom.insert(row, 0)
                : std::ranges::min_element(freeFrom);
        *row = std::max({*row, note.to, note.from + kSecondsOfMark});
        m_rowOf.push_back(static_cast<int>(row - freeFrom.begin()));
    }
    m_rows = m_held ? m_rows : static_cast<int>(freeFrom.size());
}

QRectF NoteLane::areaOf(std::size_t note, const QRectF& lane, const TimeAxis& axis) const
{
    const Note& shown = m_session.notebook().notes()[note];
    const double rate = m_session.match().clock().tickRate;
    const double height = lane.height() / m_rows;
    const double left = axis.x(shown.from * rate);
    const QRectF bar(
        left, lane.top() + m_rowOf[note] * height + 2, std::max(4.0, axis.x(shown.to * rate) - left), height - 4);
    return lasts(shown.kind) ? bar : QRectF(left - 5, bar.top(), 10, bar.height());
}

void NoteLane::paint(QPainter& painter, const QRectF& lane, const TimeAxis& axis) const
{
    const Notebook& notebook = m_session.notebook();
    if (m_rows == 0)
        return;
    painter.save();
    painter.fillRect(lane, withAlpha(theme().note, 0.07));
    painter.setPen(theme().text);
    painter.drawText(QRectF(8, lane.top(), axis.left, lane.height() / m_rows), Qt::AlignVCenter, "Notes");
    painter.setClipRect(QRectF(axis.left - 6, lane.top(), axis.width + 12, lane.height()));
    std::vector<double> nextIn(m_rows, axis.right());
    for (std::size_t index = notebook.notes().size(); index-- > 0;) {
        const Note& note = notebook.notes()[index];
        const QRectF area
            = areaOf(index, lane, axis) & QRectF(axis.left - 9, lane.top(), axis.width + 18, lane.height());
        if (area.isEmpty())
            continue;
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(note == notebook.selected() ? QPen(theme().text, 2) : QPen(Qt::NoPen));
        painter.setBrush(lasts(note.kind) ? QBrush(theme().note) : QBrush());
        painter.drawRoundedRect(lasts(note.kind) ? area : area.adjusted(-3, 0, 3, 0), 3, 3);
        if (!lasts(note.kind))
            paintGlyph(painter, area.center(), 4.5, glyphOf(note.kind), theme().note);

        // Its title goes on the bar or after it, wherever there is more room.
        const double next = std::exchange(nextIn[m_rowOf[index]], area.left());
        const QString title = qs(note.title());
        const bool inside = lasts(note.kind)
            && area.width()
                >= std::min<double>(next - area.right(), painter.fontMetrics().horizontalAdvance(title) + 12);
        const QRectF room = inside ? area : QRectF(area.topRight(), QPointF(next, area.bottom()));
        painter.setPen(inside ? Qt::black : theme().text);
        if (room.width() > 30)
            painter.drawText(room.adjusted(5, 0, 0, 0), Qt::AlignVCenter | Qt::TextSingleLine,
                painter.fontMetrics().elidedText(title, Qt::ElideRight, static_cast<int>(room.width()) - 8));
    }
    painter.restore();
}

bool NoteLane::take(const QPointF& point, const QRectF& lane, const TimeAxis& axis)
{
    constexpr double kEdge = 5;
    for (std::size_t index = 0; index < m_rowOf.size(); ++index) {
        const QRectF area = areaOf(index, lane, axis);
        if (!area.adjusted(-3, -2, 3, 2).contains(point))
            continue;
        const Note note = m_session.notebook().notes()[index];
        const bool stretches = lasts(note.kind) && area.width() > 3 * kEdge;
        m_held = {note, !stretches || point.x() < area.right() - kEdge, !stretches || point.x() > area.left() + kEdge};
        m_session.showNote(note);
        return true;
    }
    return false;
}

void NoteLane::dragBy(Tick ticks)
{
    if (!m_held)
        return;
    const Clock& clock = m_session.match().clock();
    const Tick from = clock.ticks(m_held->note.from);
    const Tick to = clock.ticks(m_held->note.to);
    const Tick earliest = m_held->start ? -from : from - to;
    const Tick latest = m_held->end ? std::max(0, m_session.match().end - to) : to - from;
    const Tick moved = std::clamp(ticks, earliest, latest);
    Note note = m_held->note;
    note.from = clock.seconds(from + (m_held->start ? moved : 0));
    note.to = clock.seconds(to + (m_held->end ? moved : 0));
    m_session.notebook().draft(note);
    m_session.seek((m_held->start ? from : to) + moved);
}

void NoteLane::release()
{
    if (std::exchange(m_held, std::nullopt))
        m_session.notebook().commitDraft();
}

} // namespace sightline
