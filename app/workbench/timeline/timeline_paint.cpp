#include "app/scene/compose.h"
#include "app/scene/overlay.h"
#include "app/scene/theme.h"
#include "app/workbench/timeline/timeline_view.h"

#include <QScrollBar>

namespace sightline {
namespace {

/// The shortest round number of seconds that is at least `seconds`.
double roundInterval(double seconds)
{
    for (const double interval : {0.1, 0.2, 0.5, 1., 2., 5., 10., 15., 30., 60., 120., 300., 600., 1800., 3600.}) {
        if (interval >= seconds)
            return interval;
    }
    return 3600 * std::ceil(seconds / 3600);
}

} // namespace

std::vector<CurveCaption> TimelineView::captionsOf(const Lane& lane) const
{
    const ViewModel& viewModel = *m_session.viewModel();
    const PairValues now = viewModel.pairValues.value_or(PairValues{});
    if (lane.kind == LaneKind::Gunner)
        return gunCaptions(
            static_cast<GunLane>(lane.band), viewModel.gunner == lane.target ? viewModel.gunValues : std::nullopt);
    if (lane.kind == LaneKind::Figure)
        return {figureCaption(now, m_figures[lane.band])};
    return lane.kind == LaneKind::Camouflage ? camouflageCaptions(now)
                                             : distanceCaptions(now, m_session.context().label(lane.observer));
}

/// Lanes that are too thin for names are headed by their team's, once for each run of them.
void TimelineView::paintTeams(QPainter& painter) const
{
    const Teams& teams = *m_session.context().declaredTeams();
    const auto teamOf = [&](std::size_t row) {
        return rowArea(row).height() < fontMetrics().ascent() ? teams.ofUnit[m_lanes[row].target] : kNoTeam;
    };
    for (std::size_t first = 0, end = 0; first < m_lanes.size(); first = end) {
        const TeamIndex team = teamOf(first);
        while (end < m_lanes.size() && teamOf(end) == team)
            ++end;
        const QRectF run = (rowArea(first) | rowArea(end - 1)) & lanesArea();
        if (team == kNoTeam || run.isEmpty())
            continue;
        painter.fillRect(QRectF(m_axis.left - 6, run.top(), 3, run.height() - 1), theme().team(team));
        if (run.height() < fontMetrics().ascent() - 1)
            continue;
        paintGlyph(painter, {rowHeight() * 1.3, run.center().y()}, 4, glyphOf(team), theme().team(team));
        painter.setPen(theme().dimText);
        const QRectF text(rowHeight() * 1.3 + 10, run.top(), m_axis.left - rowHeight() * 1.3 - 20, run.height());
        painter.drawText(text, Qt::AlignVCenter | Qt::TextSingleLine | Qt::TextDontClip,
            fontMetrics().elidedText(qs(fmt::format("{} of team {}", end - first, teams.names[team])), Qt::ElideRight,
                static_cast<int>(text.width())));
    }
}

void TimelineView::paintHeader(QPainter& painter, const Lane& lane, const QRectF& area) const
{
    const MatchContext& context = m_session.context();
    if (lane.kind >= LaneKind::Distance)
        return paintCaptions(painter, captionsOf(lane),
            QRectF(rowHeight() * 0.8, area.top(), m_axis.left - rowHeight() * 0.8 - 8, area.height()));
    if (area.height() < fontMetrics().ascent())
        return;
    if (lane.kind == LaneKind::Meter) {
        const QRectF text(area.height() * 1.3 + 10, area.top(), m_axis.left - area.height() * 1.3 - 16, area.height());
        const QString band
            = qs(bandWords(*meterScaleOf(context.declaredStats(lane.observer), *context.rules), lane.band));
        painter.setPen(theme().dimText);
        painter.drawText(text, Qt::AlignVCenter | Qt::AlignRight, band);
        painter.setPen(theme().text);
        if (lane.band == 1)
            painter.drawText(text, Qt::AlignVCenter,
                fontMetrics().elidedText(qs(context.label(lane.observer)), Qt::ElideRight,
                    static_cast<int>(text.width()) - fontMetrics().horizontalAdvance(band) - 6));
        return;
    }
    if (lane.kind != LaneKind::Ours) {
        painter.setPen(theme().dimText);
        const double indent = area.height() * (lane.observer == kNoUnit ? 1.3 : 2) + 10;
        const QString title = lane.kind == LaneKind::Variable ? qs(m_variables[lane.band].name)
            : lane.kind == LaneKind::SideB                    ? "under B"
                                                              : "the server's word";
        return painter.drawText(area.adjusted(indent, 0, 0, 0), Qt::AlignVCenter | Qt::TextSingleLine,
            fontMetrics().elidedText(title, Qt::ElideRight, static_cast<int>(m_axis.left - indent)));
    }
    const bool own = lane.observer == kNoUnit;
    const UnitIndex unit = own ? lane.target : lane.observer;
    const QPointF arrow(rowHeight() / 2.0, area.center().y());
    if (own) {
        painter.save();
        painter.translate(arrow);
        painter.rotate(m_expanded.contains(unit) ? 180 : 90);
        paintGlyph(painter, {}, 3.6, Glyph::Triangle, theme().dimText);
        painter.restore();
    }
    const double indent = rowHeight() * (own ? 1.3 : 2);
    paintGlyph(painter, {indent, arrow.y()}, 4, glyphOf(context.declaredTeams()->ofUnit[unit]),
        theme().team(context.declaredTeams()->ofUnit[unit]));
    const QRectF text(indent + 10, area.top(), m_axis.left - indent - 16, area.height());
    painter.setPen(own ? theme().text : theme().dimText);
    painter.drawText(text, Qt::AlignVCenter | Qt::TextSingleLine | Qt::TextDontClip,
        fontMetrics().elidedText(
            (own ? "" : "by ") + qs(context.label(unit)), Qt::ElideRight, static_cast<int>(text.width())));
}

/// Boxes that take in B's lane and A's above it.
void TimelineView::paintDifferences(QPainter& painter, UnitIndex unit, const QRectF& area) const
{
    const QRectF both = area.adjusted(0, m_crowded && !isOpen(unit) ? 0 : 1 - area.height(), 0, -1);
    painter.setClipRect(QRectF(m_axis.left, both.top() - 1, m_axis.width, both.height() + 2) & lanesArea());
    for (const Difference& difference : m_session.sideB().comparison().differences) {
        const double from = std::max(m_axis.left - 2, m_axis.x(difference.from));
        if (const double to = std::min(m_axis.right() + 2, m_axis.x(difference.until));
            difference.subject.target == unit && to > from)
            LanePainter::paintDifference(painter, QRectF(from, both.top(), to - from, both.height()));
    }
}

void TimelineView::paintRuler(QPainter& painter) const
{
    constexpr double kPixelsPerLabel = 76;
    const Clock& clock = m_session.match().clock();
    const QRectF lanes = lanesArea();
    const double interval = roundInterval(kPixelsPerLabel * m_axis.span / m_axis.width / clock.tickRate);
    painter.fillRect(QRectF(0, 0, lanes.width(), notesArea().top()), theme().window);
    for (auto step = static_cast<int>(std::ceil(m_axis.first / clock.tickRate / interval));; ++step) {
        const double seconds = step * interval;
        const double x = std::floor(m_axis.x(seconds * clock.tickRate));
        if (x > m_axis.right())
            break;
        painter.fillRect(QRectF(x, 4, 1, lanes.bottom() - 4), withAlpha(theme().line, 0.6));
        const int tenths = static_cast<int>(std::lround(seconds * 10));
        const QString label = qs(fmt::format(
            "{}:{:02}{}", tenths / 600, tenths / 10 % 60, interval < 1 ? fmt::format(".{}", tenths % 10) : ""));
        painter.setPen(theme().dimText);
        if (x + 4 + fontMetrics().horizontalAdvance(label) < lanes.width())
            painter.drawText(QRectF(x + 4, 0, kPixelsPerLabel, notesArea().top()), Qt::AlignVCenter, label);
    }
}

void TimelineView::paintPlayhead(QPainter& painter) const
{
    const QRectF lanes = lanesArea().adjusted(0, -notesArea().height(), 0, 0);
    painter.setClipRect(QRectF(m_axis.left - 6, 0, m_axis.width + 12, lanes.bottom()));
    if (const auto& loop = m_playback.loop()) {
        const QRectF range(QPointF(m_axis.x(loop->first), 0), QPointF(m_axis.x(loop->last), lanes.bottom()));
        painter.fillRect(range, withAlpha(theme().accent, 0.18));
        painter.fillRect(QRectF(range.left(), 0, range.width(), 3), theme().accent);
    }
    const double x = std::floor(m_axis.x(m_session.playhead()));
    painter.fillRect(QRectF(x, lanes.top() - 6, 1, lanes.height() + 6), theme().text);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(theme().text);
    painter.drawPolygon(
        QPolygonF({{x - 4.5, lanes.top() - 6}, {x + 5.5, lanes.top() - 6}, {x + 0.5, lanes.top() + 1}}));
}

void TimelineView::paintLane(QPainter& painter, const Lane& lane, const QRectF& area) const
{
    const auto inside = [&](double margin) {
        return QRectF(m_axis.left, area.top() + margin, m_axis.width, area.height() - 2 * margin);
    };
    const Traced& traced = m_session.tracing().traced();
    if (lane.kind >= LaneKind::Distance) {
        painter.setClipRect(inside(0) & lanesArea());
        painter.fillRect(QRectF(m_axis.left, area.bottom() - 1, m_axis.width, 1), withAlpha(theme().line, 0.6));
    }
    switch (lane.kind) {
    case LaneKind::Variable: return paintVariable(painter, m_variables[lane.band], inside(2), m_axis);
    case LaneKind::Distance: return paintDistances(painter, traced, inside(2), m_axis);
    case LaneKind::Camouflage: return paintCamouflage(painter, traced, inside(2), m_axis);
    case LaneKind::Figure: return paintFigure(painter, traced, m_figures[lane.band], inside(1), m_axis);
    case LaneKind::Gunner:
        return paintGunLane(painter, static_cast<GunLane>(lane.band), traced, m_session.execution(), inside(1), m_axis);
    case LaneKind::Meter:
        m_painter->paintMeter(painter, lane, inside(0), m_axis, false);
        if (m_painterB)
            m_painterB->paintMeter(painter, lane, inside(0), m_axis, true);
        return;
    default: break;
    }
    const Chances& chances = m_session.chances();
    if (lane.target == chances.target && lane.kind == LaneKind::Ours
        && (lane.observer == kNoUnit || lane.observer == chances.observer))
        LanePainter::paintChances(painter, chances.missed, area, m_axis);
    const bool underB = lane.kind == LaneKind::SideB;
    if (area.height() < fontMetrics().height()) {
        painter.setOpacity(0.6); // They are the background of the selection.
        m_painter->paintThin(painter, lane.target, inside(0).adjusted(0, 0, 0, -1), m_axis);
        painter.setOpacity(1);
    } else {
        (underB ? m_painterB : m_painter)->paint(painter, lane, inside(3), m_axis);
    }
    if (m_sideB && lane.observer == kNoUnit && (underB || (m_crowded && !isOpen(lane.target))))
        paintDifferences(painter, lane.target, area);
}

void TimelineView::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(viewport());
    painter.fillRect(viewport()->rect(), theme().panel);
    if (!m_painter)
        return;
    const QRectF lanes = lanesArea();
    const QRectF legend(0, lanes.bottom(), lanes.width(), viewport()->height() - lanes.bottom());
    painter.fillRect(legend, theme().window);
    if (m_legendRows > 0)
        LanePainter::paintLegend(fontMetrics(), &painter, legendRow(legend.top() + 1));
    paintRuler(painter);
    m_notes.paint(painter, notesArea(), m_axis);

    const auto selected = selectedRow();
    for (std::size_t row = rowAt(lanes.topLeft()).value_or(m_lanes.size());
        row < m_lanes.size() && rowArea(row).top() < lanes.bottom(); ++row) {
        const QRectF area = rowArea(row);
        painter.setClipRect(lanes);
        if (row == selected)
            painter.fillRect(area, withAlpha(theme().accent, hasFocus() ? 0.45 : 0.28));
        paintHeader(painter, m_lanes[row], area);
        if (m_lanes[row] == m_cursor && hasFocus()) {
            painter.setPen(theme().accent);
            painter.setBrush(Qt::NoBrush);
            painter.drawRect(area.adjusted(0, 0, -1, -1));
        }
        painter.setClipRect(QRectF(m_axis.left - 6, area.top(), m_axis.width + 12, area.height()) & lanes);
        paintLane(painter, m_lanes[row], area);
    }
    painter.setClipRect(lanes);
    paintTeams(painter);
    paintPlayhead(painter);
}

} // namespace sightline
