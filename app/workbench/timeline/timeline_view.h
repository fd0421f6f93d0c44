#pragma once

#include "app/lanes/gun_lanes.h"
#include "app/lanes/lanes.h"
#include "app/lanes/pair_lanes.h"
#include "app/lanes/variable_lanes.h"
#include "app/workbench/session/playback.h"
#include "app/workbench/timeline/note_lane.h"

#include <QAbstractScrollArea>

#include <QLineEdit>
#include <QToolButton>
#include <set>

namespace sightline {

/// A ruler, and a lane for each unit by team. Where there are many, all but the selection's are thin.
class TimelineView : public QAbstractScrollArea {
    Q_OBJECT

public:
    TimelineView(Session& session, Playback& playback);

    const std::vector<Lane>& lanes() const { return m_lanes; }
    const TimeAxis& axis() const { return m_axis; }

    /// Where in the viewport a lane's tick is.
    QPointF placeOf(const Lane& lane, Tick tick) const;

    QRectF areaOfNote(std::size_t note) const { return m_notes.areaOf(note, notesArea(), m_axis); }
    /// A factor under 1 shows less time.
    void zoom(double factor, double aroundTick);

    QSize sizeHint() const override { return {900, 230}; }

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    bool viewportEvent(QEvent* event) override;

private:
    enum class Drag { None, Scrub, Loop, Pan, Note };

    void reset(bool fresh);
    void makeControls();
    /// Lists the lanes anew if they are now about another pair or gunner.
    void followSubjects();
    void listLanes();
    void addLanesUnder(UnitIndex unit);
    bool passesFilter(UnitIndex unit) const;
    bool isOpen(UnitIndex unit) const { return unit == focusUnit() || m_expanded.contains(unit); }
    /// The shooter of a selected shot, or else the target.
    UnitIndex focusUnit() const;
    void layOutRows();
    void reveal(std::size_t first, std::size_t last);
    void closeIn();
    void addMeterLanes(UnitIndex target, UnitIndex guard);
    void updateScrollBars();
    void setExpanded(UnitIndex unit, bool expanded);
    void revealSelection();
    void followPlayhead();
    void moveCursor(int rows);
    void activateCursor();
    /// Returns whether the selection changed.
    bool selectLane(const Lane& lane);
    void clickLane(const Lane& lane, const QPointF& point);

    int rowHeight() const { return fontMetrics().height() + 5; }
    QRectF legendRow(double top) const;
    QRectF notesArea() const;
    QRectF lanesArea() const;
    QRectF rowArea(std::size_t row) const;
    std::optional<std::size_t> rowAt(const QPointF& point) const;
    std::optional<std::size_t> selectedRow() const;

    void paintHeader(QPainter& painter, const Lane& lane, const QRectF& area) const;
    std::vector<CurveCaption> captionsOf(const Lane& lane) const;
    void paintTeams(QPainter& painter) const;
    void paintLane(QPainter& painter, const Lane& lane, const QRectF& area) const;
    void paintDifferences(QPainter& painter, UnitIndex unit, const QRectF& area) const;
    void paintRuler(QPainter& painter) const;
    void paintPlayhead(QPainter& painter) const;

    Session& m_session;
    Playback& m_playback;
    NoteLane m_notes{m_session};
    std::optional<LanePainter> m_painter;
    std::shared_ptr<const Execution> m_sideB;
    std::optional<LanePainter> m_painterB;
    std::vector<Lane> m_lanes;
    std::vector<int> m_tops; ///< Of each lane, and the bottom of the last.
    bool m_crowded = false;
    std::optional<Lane> m_cursor; ///< Where the arrow keys have gone, which changes no selection.
    QLineEdit* m_filter = new QLineEdit(this);
    QToolButton* m_legend = new QToolButton(this);
    TraceRequest m_subjects;
    std::vector<std::string_view> m_figures;
    bool m_stacked = false; ///< The pair has camouflage terms.
    std::set<UnitIndex> m_expanded;
    bool m_metered = false;
    UnitIndex m_withVariables = kNoUnit;
    std::vector<VariableTrack> m_variables;
    TimeAxis m_axis;
    Tick m_end = 0;
    Drag m_drag = Drag::None;
    double m_dragTick = 0;
    double m_pressX = 0;
    int m_legendRows = 0;
};

} // namespace sightline
