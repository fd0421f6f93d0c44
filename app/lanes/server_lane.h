#pragma once

#include "app/lanes/time_axis.h"
#include "app/scene/draw_list.h"
#include "core/tools/audit/audit.h"

class QPainter;

namespace sightline {

std::pair<Glyph, QColor> lookOf(ClaimStatus status);

/// What the server said of each unit, to lie under our own lane, with the audit's marks.
class ServerLanes {
public:
    explicit ServerLanes(const Match& match);

    /// The audit must outlive this, or the next call.
    void setAudit(const Audit* audit);

    bool has(UnitIndex unit) const { return m_allClaims || !m_units[unit].claims.empty(); }
    std::span<const Claim* const> claimsOf(UnitIndex unit) const { return m_units[unit].claims; }
    const Finding* findingNear(UnitIndex unit, double x, const TimeAxis& axis) const;

    void paint(QPainter& painter, UnitIndex unit, const QRectF& area, const TimeAxis& axis) const;

private:
    struct Record {
        std::vector<const Claim*> claims;
        std::vector<Timed<int>> teamsSeeing;
        std::vector<const Finding*> remarks;
    };

    std::vector<Record> m_units;
    bool m_allClaims;
};

} // namespace sightline
