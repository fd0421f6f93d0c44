#pragma once

#include "app/lanes/server_lane.h"
#include "core/engine/execution.h"
#include "core/tools/encounters/encounters.h"
#include "core/tools/explain/what_if.h"
#include "core/tools/figures/figures.h"

#include <QPainter>

namespace sightline {

enum class LaneKind { Ours, SideB, Server, Meter, Variable, Distance, Camouflage, Figure, Gunner };

/// A unit's lane, or, with an observer, the lane of that observer's checks of it.
struct Lane {
    UnitIndex target = kNoUnit;
    UnitIndex observer = kNoUnit;
    LaneKind kind = LaneKind::Ours;
    int band = 0; ///< Of a meter; or which variable, figure or GunLane.

    friend bool operator==(const Lane&, const Lane&) = default;
};

/// Paints the inside of lanes, from lists that it prepares once for a match.
class LanePainter {
public:
    explicit LanePainter(const Execution& execution);

    ServerLanes& server() { return m_server; }

    static void paintDifference(QPainter& painter, const QRectF& area);
    static void paintChances(
        QPainter& painter, std::span<const TickRange> missed, const QRectF& area, const TimeAxis& axis);
    void paint(QPainter& painter, const Lane& lane, const QRectF& area, const TimeAxis& axis) const;

    /// A unit's lane in a few pixels of height: only how its enemies see it.
    void paintThin(QPainter& painter, UnitIndex unit, const QRectF& area, const TimeAxis& axis) const;
    /// One band's row of it. Side B's curve is dashed.
    void paintMeter(QPainter& painter, const Lane& lane, const QRectF& area, const TimeAxis& axis, bool ofB) const;

    /// The lane's claim nearest to a pixel, if one is within reach of the mouse.
    const Claim* claimNear(const Lane& lane, double x, const TimeAxis& axis) const;

    /// The lane's change of state, or its check, nearest to a pixel.
    std::optional<Tick> markNear(const Lane& lane, double x, const TimeAxis& axis) const;

    /// What the patterns mean, in as many rows as it needs. Returns their number; with no painter, it only counts.
    static int paintLegend(const QFontMetricsF& metrics, QPainter* painter, const QRectF& firstRow);

private:
    struct UnitMarks {
        std::vector<Tick> shots;
        std::vector<Tick> indicators;
        std::vector<Tick> hits;
        std::map<UnitIndex, std::vector<const Claim*>> claimsByObserver;
    };

    std::span<const Claim* const> claimsOf(const Lane& lane) const;
    void paintSenses(QPainter& painter, const Lane& lane, const QRectF& area, const TimeAxis& axis) const;
    void paintUnit(QPainter& painter, UnitIndex unit, const QRectF& area, const TimeAxis& axis) const;

    const Execution& m_execution;
    std::vector<UnitMarks> m_marks;
    ServerLanes m_server;
    std::vector<Encounter> m_encounters;
};

} // namespace sightline
