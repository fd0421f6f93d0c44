#include "app/workbench/timeline/timeline_view.h"

#include <QScrollBar>

namespace sightline {

TimelineView::TimelineView(Session& session, Playback& playback)
    : m_session(session)
    , m_playback(playback)
{
    setAccessibleName("Timeline");
    setFrameShape(QFrame::NoFrame);
    setFocusPolicy(Qt::StrongFocus);
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOn);
    connect(&session, &Session::opened, this, &TimelineView::reset);
    connect(&session, &Session::selectionChanged, this, [this] {
        if (m_withVariables != m_session.selection().target)
            listLanes();
        revealSelection();
    });
    connect(&session, &Session::playheadMoved, this, &TimelineView::followPlayhead);
    connect(&session, &Session::chancesChanged, viewport(), qOverload<>(&QWidget::update));
    connect(&session, &Session::viewModelChanged, this, [this] {
        const std::optional<Explanation>& shown = m_session.viewModel()->explanation;
        const auto pair = shown && shown->meter
            ? std::optional(std::pair(shown->question.target, shown->question.observer))
            : std::nullopt;
        if (std::exchange(m_metered, pair) != pair) {
            listLanes();
            revealSelection();
        }
    });
    connect(&session, &Session::audited, this, [this] {
        m_painter->server().setAudit(m_session.audit());
        viewport()->update();
    });
    connect(&session.sideB(), &SideB::executed, this, [this] {
        listLanes();
        revealSelection();
    });
    connect(&session.notebook(), &Notebook::changed, this, [this] {
        m_notes.arrange();
        updateScrollBars();
    });
    connect(&playback, &Playback::changed, viewport(), qOverload<>(&QWidget::update));
    connect(horizontalScrollBar(), &QScrollBar::valueChanged, this, [this](int value) { m_axis.first = value; });
}

void TimelineView::reset(bool fresh)
{
    m_painter.emplace(m_session.execution());
    m_metered.reset();
    if (fresh) {
        m_expanded.clear();
        m_axis.first = m_session.match().info.opensAt;
    }
    // A view of the whole match stays one as the match grows.
    if (fresh || (m_axis.first == 0 && m_axis.span >= m_end))
        m_axis.span = m_session.match().end - m_axis.first;
    m_end = m_session.match().end;
    m_axis.clampTo(m_end);
    listLanes();
}

void TimelineView::listLanes()
{
    const Teams& teams = *m_session.context().declaredTeams();
    m_lanes.clear();
    m_painterB.reset();
    m_sideB = m_session.sideB().execution();
    if (m_sideB)
        m_painterB.emplace(*m_sideB);
    m_withVariables = m_session.selection().target;
    m_variables = m_withVariables < teams.ofUnit.size() ? variableTracksOf(m_session.context(), m_withVariables)
                                                        : std::vector<VariableTrack>{};
    for (const std::vector<UnitIndex>& members : teams.members) {
        for (const UnitIndex target : members) {
            m_lanes.push_back({target});
            if (m_sideB || m_painter->server().has(target))
                m_lanes.push_back({target, kNoUnit, m_sideB ? LaneKind::SideB : LaneKind::Server});
            for (int index = 0; target == m_withVariables && index < std::ssize(m_variables); ++index)
                m_lanes.push_back({target, kNoUnit, LaneKind::Variable, index});
            if (m_metered && m_metered->first == target && !m_expanded.contains(target))
                addMeterLanes(target, m_metered->second);
            for (UnitIndex observer = 0; observer < teams.ofUnit.size() && m_expanded.contains(target); ++observer) {
                if (!m_session.execution().timeline().areEverEnemies(observer, target))
                    continue;
                m_lanes.push_back({target, observer});
                if (m_sideB)
                    m_lanes.push_back({target, observer, LaneKind::SideB});
                if (!m_session.execution().timeline().meter(observer, target).empty())
                    addMeterLanes(target, observer);
            }
        }
    }
    updateScrollBars();
}

void TimelineView::addMeterLanes(UnitIndex target, UnitIndex guard)
{
    for (int band = MeterPlot::kBands - 1; band >= 0; --band)
        m_lanes.push_back({target, guard, LaneKind::Meter, band});
}

void TimelineView::updateScrollBars()
{
    constexpr double kRightMargin = 8;
    m_legendRows = LanePainter::paintLegend(fontMetrics(), nullptr, legendRow(0));
    m_axis.left = std::min(fontMetrics().averageCharWidth() * 27.0, viewport()->width() / 3.0);
    m_axis.width = std::max(1.0, viewport()->width() - m_axis.left - kRightMargin);
    const Tick end = m_session.isOpen() ? m_session.match().end : 0;
    m_axis.clampTo(end);
    const QSignalBlocker quiet(horizontalScrollBar());
    horizontalScrollBar()->setRange(0, std::max(0, end - static_cast<int>(m_axis.span)));
    horizontalScrollBar()->setPageStep(static_cast<int>(m_axis.span));
    horizontalScrollBar()->setSingleStep(static_cast<int>(m_axis.span / 20) + 1);
    horizontalScrollBar()->setValue(static_cast<int>(m_axis.first));
    setHorizontalScrollBarPolicy(horizontalScrollBar()->maximum() > 0 ? Qt::ScrollBarAlwaysOn : Qt::ScrollBarAlwaysOff);

    const int shown = std::max(1, static_cast<int>(lanesArea().height()) / rowHeight());
    verticalScrollBar()->setRange(0, std::max(0, static_cast<int>(m_lanes.size()) - shown));
    verticalScrollBar()->setPageStep(shown);
    viewport()->update();
}

void TimelineView::resizeEvent(QResizeEvent* /*event*/)
{
    updateScrollBars();
}

QRectF TimelineView::legendRow(double top) const
{
    return {8, top, viewport()->width() - 12.0, static_cast<double>(rowHeight())};
}

QRectF TimelineView::notesArea() const
{
    return QRect(0, rowHeight() + 4, viewport()->width(), m_notes.rows() * rowHeight());
}

QRectF TimelineView::lanesArea() const
{
    return QRectF(viewport()->rect()).adjusted(0, notesArea().bottom(), 0, -rowHeight() * m_legendRows - 2);
}

QRectF TimelineView::rowArea(std::size_t row) const
{
    const double offset = static_cast<double>(row) - verticalScrollBar()->value();
    return {0, lanesArea().top() + offset * rowHeight(), lanesArea().width(), static_cast<double>(rowHeight())};
}

std::optional<std::size_t> TimelineView::rowAt(const QPointF& point) const
{
    if (!lanesArea().contains(point))
        return std::nullopt;
    const auto row
        = static_cast<std::size_t>(verticalScrollBar()->value() + (point.y() - lanesArea().top()) / rowHeight());
    return row < m_lanes.size() ? std::optional(row) : std::nullopt;
}

std::optional<std::size_t> TimelineView::selectedRow() const
{
    const Selection& selection = m_session.selection();
    const Lane lane{selection.target, m_expanded.contains(selection.target) ? selection.observer : kNoUnit};
    const auto found = std::ranges::find(m_lanes, lane);
    return found == m_lanes.end() ? std::nullopt : std::optional<std::size_t>(found - m_lanes.begin());
}

QPointF TimelineView::placeOf(const Lane& lane, Tick tick) const
{
    return {m_axis.x(tick),
        rowArea(static_cast<std::size_t>(std::ranges::find(m_lanes, lane) - m_lanes.begin())).center().y()};
}

void TimelineView::setExpanded(UnitIndex unit, bool expanded)
{
    if (expanded)
        m_expanded.insert(unit);
    else
        m_expanded.erase(unit);
    listLanes();
}

void TimelineView::revealSelection()
{
    if (const auto row = selectedRow()) {
        QScrollBar& bar = *verticalScrollBar();
        const int index = static_cast<int>(*row);
        const int under = (m_metered ? MeterPlot::kBands + 1 : 0) + static_cast<int>(m_variables.size());
        if (index < bar.value() || index + under >= bar.value() + bar.pageStep())
            bar.setValue(index - std::max(0, bar.pageStep() - under) / 2);
    }
    viewport()->update();
}

void TimelineView::followPlayhead()
{
    const Tick tick = m_session.playhead();
    if (tick < m_axis.first || tick > m_axis.first + m_axis.span) {
        m_axis.first = tick - m_axis.span * (tick < m_axis.first ? 0.8 : 0.2);
        updateScrollBars();
    }
    viewport()->update();
}

void TimelineView::zoom(double factor, double aroundTick)
{
    const double x = m_axis.x(aroundTick);
    m_axis.span *= factor;
    m_axis.clampTo(m_session.match().end);
    m_axis.first += aroundTick - m_axis.tickAt(x);
    updateScrollBars();
}

} // namespace sightline
