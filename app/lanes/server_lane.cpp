#include "app/lanes/server_lane.h"

#include "app/scene/overlay.h"
#include "app/scene/theme.h"

#include <QPainter>
#include <set>

namespace sightline {

std::pair<Glyph, QColor> lookOf(ClaimStatus status)
{
    switch (status) {
    case ClaimStatus::Agrees: return {Glyph::Diamond, theme().claim};
    case ClaimStatus::Timing: return {Glyph::Triangle, theme().covered};
    case ClaimStatus::Borderline: return {Glyph::Square, theme().covered};
    case ClaimStatus::Disagrees: return {Glyph::Cross, theme().blocked};
    case ClaimStatus::Unknown: break;
    }
    return {Glyph::Question, theme().uncertain};
}

ServerLanes::ServerLanes(const Match& match)
    : m_units(match.units.size())
    , m_allClaims(match.info.allClaims)
{
    std::vector<std::set<std::string_view>> seeing(match.units.size());
    for (const Claim& claim : match.claims) {
        if (claim.target == kNoUnit || match.isRoutine(claim))
            continue;
        Record& record = m_units[claim.target];
        record.claims.push_back(&claim);
        // Without every claim, a spot's end may be missing, and a bar would run on too long.
        if (claim.means != ClaimKind::Team || !m_allClaims)
            continue;
        if (claim.spotted)
            seeing[claim.target].insert(claim.team);
        else
            seeing[claim.target].erase(claim.team);
        record.teamsSeeing.push_back({claim.tick, static_cast<int>(seeing[claim.target].size())});
    }
}

void ServerLanes::setAudit(const Audit* audit)
{
    for (Record& record : m_units)
        record.remarks.clear();
    if (audit == nullptr)
        return;
    for (const std::vector<Finding>* list : {&audit->claims, &audit->unclaimed}) {
        for (const Finding& finding : *list) {
            if (finding.status != ClaimStatus::Agrees && finding.target != kNoUnit)
                m_units[finding.target].remarks.push_back(&finding);
        }
    }
    for (Record& record : m_units)
        std::ranges::stable_sort(record.remarks, {}, &Finding::tick);
}

const Finding* ServerLanes::findingNear(UnitIndex unit, double x, const TimeAxis& axis) const
{
    return nearestTo(m_units[unit].remarks, x, axis);
}

void ServerLanes::paint(QPainter& painter, UnitIndex unit, const QRectF& area, const TimeAxis& axis) const
{
    const Record& record = m_units[unit];
    forEachStretch(std::span(record.teamsSeeing), area, axis, [&](const QRectF& part, const Timed<int>& entry) {
        if (entry.value > 0)
            painter.fillRect(part.adjusted(0, 2, 0, -2), withAlpha(theme().claim, 0.4));
    });
    forEachVisible(record.claims, axis, 3, &Claim::tick,
        [&](const Claim* claim, double x) { paintClaim(painter, {x, area.center().y()}, claim->spotted); });
    forEachVisible(record.remarks, axis, 3, &Finding::tick, [&](const Finding* finding, double x) {
        const auto [glyph, colour] = lookOf(finding->status);
        paintGlyph(painter, {x, area.center().y()}, 7, Glyph::Dot, theme().panel);
        paintGlyph(painter, {x, area.center().y()}, 4.6, glyph, colour);
    });
}

} // namespace sightline
