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
    makeControls();
    connect(&session, &Session::opened, this, &TimelineView::reset);
    connect(&session, &Session::selectionChanged, this, [this] {
        m_cursor.reset();
        if (m_withVariables != focusUnit())
            listLanes();
        revealSelection();
    });
    connect(&session, &Session::framingRequested, this, &TimelineView::closeIn);
    connect(&session.tracing(), &Tracing::changed, this, [this] {
        const Traced& traced = m_session.tracing().traced();
        m_figures = looseFiguresOf(traced);
        m_stacked = std::ranges::any_of(
            traced.pair, [](const PairValues& values) { return values.plotted(Plot::Sum) != nullptr; });
        listLanes();
    });
    connect(&session, &Session::playheadMoved, this, &TimelineView::followPlayhead);
    connect(&session, &Session::chancesChanged, viewport(), qOverload<>(&QWidget::update));
    connect(&session, &Session::viewModelChanged, this, [this] {
        followSubjects();
        viewport()->update();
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
    connect(horizontalScrollBar(), &QScrollBar::valueChanged, this, [this](int value) {
        m_axis.first = value;
        updateScrollBars();
    });
}

void TimelineView::makeControls()
{
    m_filter->setObjectName("lane filter");
    m_filter->setAccessibleName("Filter the units");
    m_filter->setPlaceholderText("Name, team or class");
    m_filter->setClearButtonEnabled(true);
    m_legend->setObjectName("legend");
    m_legend->setText("Key");
    m_legend->setToolTip("What the marks mean");
    m_legend->setCheckable(true);
    m_legend->setAutoRaise(true);
    connect(m_filter, &QLineEdit::textChanged, this, &TimelineView::listLanes);
    connect(m_legend, &QToolButton::toggled, this, &TimelineView::updateScrollBars);
}

void TimelineView::reset(bool fresh)
{
    m_painter.emplace(m_session.execution());
    m_subjects = {};
    m_figures.clear();
    if (fresh) {
        m_expanded.clear();
        const QSignalBlocker quiet(m_filter);
        m_filter->clear();
        m_axis.first = m_session.match().info.opensAt;
    }
    // A view of the whole match stays one as the match grows.
    if (fresh || (m_axis.first == 0 && m_axis.span >= m_end))
        m_axis.span = m_session.match().end - m_axis.first;
    m_end = m_session.match().end;
    m_axis.clampTo(m_end);
    listLanes();
}

/// Curves of a whole match are too crowded to show one crossing.
void TimelineView::closeIn()
{
    constexpr double kShownSeconds = 40;
    const double span = m_session.match().clock().ticks(kShownSeconds);
    if ((m_subjects.observer == kNoUnit && m_subjects.gunner == kNoUnit) || m_axis.span < 3 * span)
        return;
    m_axis.span = span;
    m_axis.first = m_session.playhead() - span / 2;
    updateScrollBars();
}

void TimelineView::updateScrollBars()
{
    constexpr double kRightMargin = 8;
    m_legendRows = m_legend->isChecked() ? LanePainter::paintLegend(fontMetrics(), nullptr, legendRow(0)) : 0;
    m_axis.left = std::min(fontMetrics().averageCharWidth() * 29.0, viewport()->width() / 3.0);
    const int button = m_legend->sizeHint().width();
    m_filter->setGeometry(4, 1, static_cast<int>(m_axis.left) - button - 14, rowHeight() + 2);
    m_legend->setGeometry(m_filter->geometry().right() + 3, 1, button, rowHeight() + 2);
    m_axis.width = std::max(1.0, viewport()->width() - m_axis.left - kRightMargin);
    const Tick end = m_session.isOpen() ? m_session.match().end : 0;
    m_axis.clampTo(end);
    const QSignalBlocker quiet(horizontalScrollBar());
    horizontalScrollBar()->setRange(0, std::max(0, end - static_cast<int>(m_axis.span)));
    horizontalScrollBar()->setPageStep(static_cast<int>(m_axis.span));
    horizontalScrollBar()->setSingleStep(static_cast<int>(m_axis.span / 20) + 1);
    horizontalScrollBar()->setValue(static_cast<int>(m_axis.first));
    setHorizontalScrollBarPolicy(horizontalScrollBar()->maximum() > 0 ? Qt::ScrollBarAlwaysOn : Qt::ScrollBarAlwaysOff);

    layOutRows();
    const auto shown = static_cast<int>(lanesArea().height());
    verticalScrollBar()->setRange(0, std::max(0, m_tops.back() - shown));
    verticalScrollBar()->setPageStep(shown);
    verticalScrollBar()->setSingleStep(rowHeight());
    if (m_session.isOpen()) {
        m_subjects.range
            = {static_cast<Tick>(m_axis.first), std::min(end, static_cast<Tick>(m_axis.first + m_axis.span))};
        m_session.tracing().follow(m_session.viewModel()->execution, m_sideB, m_subjects);
    }
    viewport()->update();
}

void TimelineView::resizeEvent(QResizeEvent* /*event*/)
{
    updateScrollBars();
    revealSelection();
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
    return QRectF(viewport()->rect()).adjusted(0, notesArea().bottom(), 0, -rowHeight() * m_legendRows);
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
    followSubjects();
    listLanes();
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
