#include "app/scene/theme.h"
#include "app/workbench/timeline/timeline_view.h"
#include "core/tools/shots/gun_state.h"

#include <QScrollBar>

/// Which lanes the timeline has, and where each lies.
namespace sightline {

UnitIndex TimelineView::focusUnit() const
{
    const Selection& selection = m_session.selection();
    return selection.shot ? selection.shot->shooter : selection.target;
}

bool TimelineView::passesFilter(UnitIndex unit) const
{
    const Unit& own = m_session.match().units[unit];
    const std::string words
        = folded(fmt::format("{} {} {} {}", own.label(), own.team, nameOf(own.unitClass), own.vehicleType));
    return std::ranges::all_of(split(folded(m_filter->text().toStdString()), " "),
        [&](const std::string& word) { return words.find(word) != std::string::npos; });
}

void TimelineView::followSubjects()
{
    const ViewModel& viewModel = *m_session.viewModel();
    const std::optional<Explanation>& shown = viewModel.explanation;
    TraceRequest subjects;
    if (shown)
        subjects = {shown->question.observer, shown->question.target};
    if (const UnitIndex unit = focusUnit(); unit != kNoUnit && (m_session.selection().shot || m_expanded.contains(unit))
        && (unit == m_subjects.gunner || hasFireControl(m_session.match(), unit)))
        subjects.gunner = unit;
    const bool same = subjects.isAboutSame(std::exchange(m_subjects, subjects));
    const bool stacked
        = (same && m_stacked) || (viewModel.pairValues && viewModel.pairValues->plotted(Plot::Sum) != nullptr);
    const bool metered = shown && shown->meter;
    if (same && stacked == m_stacked && metered == m_metered)
        return;
    m_stacked = stacked;
    m_metered = metered;
    m_figures.resize(same ? m_figures.size() : 0);
    listLanes();
    revealSelection();
}

void TimelineView::addLanesUnder(UnitIndex unit)
{
    const Timeline& timeline = m_session.execution().timeline();
    if (m_sideB || m_painter->server().has(unit))
        m_lanes.push_back({unit, kNoUnit, m_sideB ? LaneKind::SideB : LaneKind::Server});
    for (int index = 0; unit == m_withVariables && index < std::ssize(m_variables); ++index)
        m_lanes.push_back({unit, kNoUnit, LaneKind::Variable, index});
    if (const UnitIndex observer = m_subjects.observer; unit == m_subjects.target) {
        if (m_metered && !m_expanded.contains(unit))
            addMeterLanes(unit, observer);
        m_lanes.push_back({unit, observer, LaneKind::Distance});
        if (m_stacked)
            m_lanes.push_back({unit, observer, LaneKind::Camouflage});
        for (int index = 0; index < std::ssize(m_figures); ++index)
            m_lanes.push_back({unit, observer, LaneKind::Figure, index});
    }
    for (int index = 0; unit == m_subjects.gunner && index < static_cast<int>(kCountOf<GunLane>); ++index)
        m_lanes.push_back({unit, kNoUnit, LaneKind::Gunner, index});
    for (UnitIndex observer = 0; observer < m_session.context().unitCount() && m_expanded.contains(unit); ++observer) {
        if (!timeline.areEverEnemies(observer, unit))
            continue;
        m_lanes.push_back({unit, observer});
        if (m_sideB)
            m_lanes.push_back({unit, observer, LaneKind::SideB});
        if (!timeline.meter(observer, unit).empty())
            addMeterLanes(unit, observer);
    }
}

void TimelineView::addMeterLanes(UnitIndex target, UnitIndex guard)
{
    for (int band = MeterPlot::kBands - 1; band >= 0; --band)
        m_lanes.push_back({target, guard, LaneKind::Meter, band});
}

void TimelineView::listLanes()
{
    constexpr std::size_t kMostInFull = 6;
    if (m_sideB != m_session.sideB().execution()) {
        m_painterB.reset();
        m_sideB = m_session.sideB().execution();
        if (m_sideB)
            m_painterB.emplace(*m_sideB);
    }
    m_withVariables = focusUnit();
    m_variables = m_withVariables < m_session.context().unitCount()
        ? variableTracksOf(m_session.context(), m_withVariables)
        : std::vector<VariableTrack>{};
    std::vector<UnitIndex> units;
    for (const std::vector<UnitIndex>& members : m_session.context().declaredTeams()->members)
        std::ranges::copy_if(members, std::back_inserter(units),
            [&](UnitIndex unit) { return unit == focusUnit() || passesFilter(unit); });
    m_crowded = units.size() > kMostInFull;
    m_lanes.clear();
    for (const UnitIndex unit : units) {
        m_lanes.push_back({unit});
        if (!m_crowded || isOpen(unit))
            addLanesUnder(unit);
    }
    updateScrollBars();
}

void TimelineView::layOutRows()
{
    constexpr int kThinnest = 3;
    const int text = fontMetrics().height();
    const auto heightOf = [&](const Lane& lane) {
        if (lane.kind == LaneKind::Distance || lane.kind == LaneKind::Camouflage)
            return 3 * text + 8;
        if (lane.kind == LaneKind::Gunner)
            return static_cast<GunLane>(lane.band) == GunLane::Range ? 2 * text + 2 : text;
        return m_crowded && !isOpen(lane.target) ? 0 : rowHeight();
    };
    int spare = static_cast<int>(lanesArea().height());
    int thin = 0;
    for (const Lane& lane : m_lanes) {
        spare -= heightOf(lane);
        thin += heightOf(lane) == 0 ? 1 : 0;
    }
    const int thinHeight = thin > 0 ? std::clamp(spare / thin, kThinnest, rowHeight()) : 0;
    // Curves take the room that is left.
    const auto isCurve = [](const Lane& lane) { return lane.kind >= LaneKind::Distance; };
    const int curves = std::max(1, static_cast<int>(std::ranges::count_if(m_lanes, isCurve)));
    const int more = std::clamp((spare - thin * thinHeight) / curves, 0, 2 * text);
    m_tops = {0};
    for (const Lane& lane : m_lanes)
        m_tops.push_back(
            m_tops.back() + (heightOf(lane) > 0 ? heightOf(lane) : thinHeight) + (isCurve(lane) ? more : 0));
}

QRectF TimelineView::rowArea(std::size_t row) const
{
    return {0, lanesArea().top() + m_tops[row] - verticalScrollBar()->value(), lanesArea().width(),
        static_cast<double>(m_tops[row + 1] - m_tops[row])};
}

std::optional<std::size_t> TimelineView::rowAt(const QPointF& point) const
{
    const auto after
        = std::ranges::upper_bound(m_tops, point.y() - lanesArea().top() + verticalScrollBar()->value(), std::less{});
    if (!lanesArea().contains(point) || after == m_tops.end())
        return std::nullopt;
    return after - m_tops.begin() - 1;
}

std::optional<std::size_t> TimelineView::selectedRow() const
{
    const Selection& selection = m_session.selection();
    const Lane lane{
        focusUnit(), m_expanded.contains(selection.target) && !selection.shot ? selection.observer : kNoUnit};
    const auto found = std::ranges::find(m_lanes, lane);
    return found == m_lanes.end() ? std::nullopt : std::optional<std::size_t>(found - m_lanes.begin());
}

/// Where the rows do not all fit, the first counts most.
void TimelineView::reveal(std::size_t first, std::size_t last)
{
    QScrollBar& bar = *verticalScrollBar();
    bar.setValue(std::min(m_tops[first], std::max(bar.value(), m_tops[last + 1] - bar.pageStep())));
    viewport()->update();
}

void TimelineView::revealSelection()
{
    if (const auto row = selectedRow()) {
        std::size_t last = *row;
        while (last + 1 < m_lanes.size() && m_lanes[last + 1].kind != LaneKind::Ours)
            ++last;
        reveal(*row, last);
    }
    viewport()->update();
}

} // namespace sightline
