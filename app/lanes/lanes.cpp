#include "app/lanes/lanes.h"

#include "app/scene/drawing_painter.h"
#include "app/scene/overlay.h"
#include "app/scene/theme.h"

namespace sightline {
namespace {

QRectF lowerPart(const QRectF& area, double share)
{
    return area.adjusted(0, area.height() * (1 - share), 0, 0);
}

void paintVisibility(QPainter& painter, const QRectF& area, Visibility visibility)
{
    if (visibility == Visibility::Spotted)
        painter.fillRect(area, theme().spotted);
    else if (visibility == Visibility::Lingering || visibility == Visibility::Fading)
        painter.fillRect(lowerPart(area, visibility == Visibility::Lingering ? 0.55 : 0.25), theme().lingering);
    else if (visibility == Visibility::Contact)
        painter.fillRect(area.adjusted(0, 0, 0, -area.height() * 0.7), theme().claim);
    else if (visibility == Visibility::Unknown)
        painter.fillRect(area, QBrush(withAlpha(theme().uncertain, 0.85), Qt::BDiagPattern));
}

void paintPresence(QPainter& painter, const QRectF& area, Presence presence)
{
    if (presence == Presence::Active)
        painter.fillRect(area, withAlpha(theme().text, 0.1));
    else if (presence == Presence::Asleep)
        painter.fillRect(area, QBrush(theme().dimText, Qt::Dense6Pattern));
    else if (presence == Presence::Absent || presence == Presence::Unsure)
        painter.fillRect(QRectF(area.left(), std::floor(area.center().y()), area.width(), 1),
            QBrush(theme().dimText, Qt::Dense4Pattern));
}

void paintCheck(QPainter& painter, const QRectF& area, double x, Outcome outcome)
{
    const QRectF stem(std::floor(x), area.top(), outcome == Outcome::Failed ? 1 : 2, area.height());
    if (outcome == Outcome::Passed)
        painter.fillRect(stem, theme().spotted);
    else if (outcome == Outcome::Unknown)
        painter.fillRect(stem.adjusted(0, 0, 0, -area.height() * 0.6), theme().uncertain);
    else
        painter.fillRect(lowerPart(stem, outcome == Outcome::Smoked ? 0.65 : 0.3),
            outcome == Outcome::Smoked ? theme().text : theme().dimText);
}

void paintShot(QPainter& painter, const QRectF& area, double x)
{
    paintGlyph(painter, {x, area.bottom() - 2.5}, 3.6, Glyph::Triangle, theme().text);
}

void paintIndicator(QPainter& painter, const QRectF& area, double x)
{
    paintGlyph(painter, {x, area.top() + 1.5}, 2.6, Glyph::Dot, theme().covered);
}

void paintHit(QPainter& painter, const QRectF& area, double x)
{
    paintGlyph(painter, {x, area.center().y()}, 3, Glyph::Ring, theme().text);
}

void paintChance(QPainter& painter, const QRectF& area)
{
    painter.fillRect(area, withAlpha(theme().covered, 0.25));
    painter.fillRect(area, QBrush(theme().covered, Qt::FDiagPattern));
}

} // namespace

LanePainter::LanePainter(const Execution& execution)
    : m_execution(execution)
    , m_marks(execution.context().unitCount())
    , m_server(execution.match())
    , m_encounters(encountersOf(execution))
{
    for (const Event& event : execution.timeline().events()) {
        if (event.kind == EventKind::Shot || event.kind == EventKind::Indicator)
            (event.kind == EventKind::Shot ? m_marks[event.unit].shots : m_marks[event.unit].indicators)
                .push_back(event.tick);
        if (event.kind == EventKind::Hit)
            m_marks[event.unit].hits.push_back(event.tick);
    }
    for (const Claim& claim : execution.match().claims) {
        if (claim.target != kNoUnit && claim.observer != kNoUnit)
            m_marks[claim.target].claimsByObserver[claim.observer].push_back(&claim);
    }
}

std::span<const Claim* const> LanePainter::claimsOf(const Lane& lane) const
{
    const UnitMarks& marks = m_marks[lane.target];
    if (lane.kind == LaneKind::Server)
        return m_server.claimsOf(lane.target);
    const auto found = marks.claimsByObserver.find(lane.observer);
    return found == marks.claimsByObserver.end() ? std::span<const Claim* const>{} : found->second;
}

void LanePainter::paintThin(QPainter& painter, UnitIndex unit, const QRectF& area, const TimeAxis& axis) const
{
    const Timeline& timeline = m_execution.timeline();
    const auto presence = timeline.presence(unit);
    forEachStretch(presence, area, axis,
        [&](const QRectF& part, const Timed<Presence>& entry) { paintPresence(painter, part, entry.value); });
    for (TeamIndex team = 0; team < m_execution.context().teamCount(); ++team) {
        forEachStretch(
            timeline.visibility(team, unit), area, axis, [&](const QRectF& part, const Timed<Visibility>& entry) {
                if (entry.value != Visibility::Unknown)
                    return paintVisibility(painter, part, entry.value);
                // While the unit is absent its dotted line already says that nothing is known.
                TimeAxis within{
                    part.left(), part.width(), axis.tickAt(part.left()), part.width() * axis.span / axis.width};
                forEachStretch(presence, part, within, [&](const QRectF& piece, const Timed<Presence>& there) {
                    if (isCheckable(there.value))
                        paintVisibility(painter, piece, Visibility::Unknown);
                });
            });
    }
}

void LanePainter::paintUnit(QPainter& painter, UnitIndex unit, const QRectF& area, const TimeAxis& axis) const
{
    paintThin(painter, unit, area, axis);
    forEachVisible(
        m_marks[unit].indicators, axis, 4, std::identity{}, [&](Tick, double x) { paintIndicator(painter, area, x); });
    forEachVisible(m_marks[unit].shots, axis, 3, std::identity{}, [&](Tick, double x) { paintShot(painter, area, x); });
    forEachVisible(m_marks[unit].hits, axis, 3, std::identity{}, [&](Tick, double x) { paintHit(painter, area, x); });
    for (const auto& [tick, value] : m_execution.timeline().presence(unit)) {
        if (value == Presence::Destroyed)
            paintGlyph(painter, {axis.x(tick), area.center().y()}, 5, Glyph::Cross, theme().text);
    }
}

/// A sense checks so often that its verdicts are shown as stretches.
void LanePainter::paintSenses(QPainter& painter, const Lane& lane, const QRectF& area, const TimeAxis& axis) const
{
    const std::vector<CompiledSense>& senses = m_execution.context().program().senses;
    for (const Outcome outcome : {Outcome::Failed, Outcome::Smoked, Outcome::Unknown, Outcome::Passed}) {
        for (std::size_t sense = 0; sense < senses.size(); ++sense) {
            const Visibility shown = outcome == Outcome::Unknown ? Visibility::Unknown
                : senses[sense].spots()                          ? Visibility::Spotted
                                                                 : Visibility::Contact;
            for (const SenseLog::Run& run :
                m_execution.timeline().senseLog()->runs(lane.observer, lane.target, sense)) {
                const double from = std::max(area.left(), axis.x(run.tick));
                const double to = std::min(area.right(), axis.x(run.last + run.step));
                if (run.value != outcome || to <= from)
                    continue;
                const QRectF part(from, area.top(), std::max(1.0, to - from), area.height());
                if (rankOf(outcome) > 0)
                    paintVisibility(painter, part, shown);
                else
                    painter.fillRect(lowerPart(part, 0.12), theme().dimText);
            }
        }
    }
}

void LanePainter::paintDifference(QPainter& painter, const QRectF& area)
{
    painter.setPen(QPen(theme().changed, 1.5));
    painter.setBrush(withAlpha(theme().changed, 0.2));
    painter.drawRect(area);
}

void LanePainter::paintChances(
    QPainter& painter, std::span<const TickRange> missed, const QRectF& area, const TimeAxis& axis)
{
    for (const TickRange& range : missed) {
        const double from = std::max(axis.left, axis.x(range.first));
        if (const double to = std::min(axis.right(), axis.x(range.last + 1)); to > from)
            paintChance(painter, QRectF(from, area.top(), std::max(2.0, to - from), area.height()));
    }
}

void LanePainter::paint(QPainter& painter, const Lane& lane, const QRectF& area, const TimeAxis& axis) const
{
    if (lane.kind == LaneKind::Server)
        return m_server.paint(painter, lane.target, area, axis);
    if (lane.observer == kNoUnit) {
        paintUnit(painter, lane.target, area, axis);
    } else {
        paintSenses(painter, lane, area, axis);
        const auto checks = m_execution.timeline().checks(lane.observer, lane.target);
        forEachVisible(checks, axis, 1, &Timed<Outcome>::tick,
            [&](const Timed<Outcome>& check, double x) { paintCheck(painter, area, x, check.value); });
    }
    const bool crowded = lane.observer != kNoUnit && m_execution.match().info.allChecks && axis.span > axis.width;
    if (!crowded)
        forEachVisible(claimsOf(lane), axis, 3, &Claim::tick,
            [&](const Claim* claim, double x) { paintClaim(painter, {x, area.center().y()}, claim->spotted); });
}

void LanePainter::paintMeter(
    QPainter& painter, const Lane& lane, const QRectF& area, const TimeAxis& axis, bool ofB) const
{
    const MeterPlot plot{lane.observer, lane.target, {axis.first, axis.span, axis.left, axis.width},
        area.top() - (MeterPlot::kBands - 1 - lane.band) * area.height(), area.height()};
    Drawing drawing;
    if (!ofB)
        drawMeterBands(drawing, plot, m_encounters, m_execution.match().clock());
    drawMeterCurve(
        drawing, plot, m_execution, {ofB ? Tone::Changed : Tone::Text, 1, ofB ? Dash::Dashed : Dash::Solid, 1.5});
    paintDrawing(painter, drawing);
}

const Claim* LanePainter::claimNear(const Lane& lane, double x, const TimeAxis& axis) const
{
    return nearestTo(claimsOf(lane), x, axis);
}

std::optional<Tick> LanePainter::markNear(const Lane& lane, double x, const TimeAxis& axis) const
{
    std::optional<Tick> nearest;
    double least = kMouseReach;
    const auto offer = [&](const auto& entries) {
        for (const auto& entry : entries) {
            if (const double away = std::abs(axis.x(entry.tick) - x); away < least) {
                least = away;
                nearest = entry.tick;
            }
        }
    };
    if (lane.observer != kNoUnit)
        offer(m_execution.timeline().checks(lane.observer, lane.target));
    for (TeamIndex team = 0; team < m_execution.context().teamCount() && lane.observer == kNoUnit; ++team)
        offer(m_execution.timeline().visibility(team, lane.target));
    return nearest;
}

int LanePainter::paintLegend(const QFontMetricsF& metrics, QPainter* painter, const QRectF& firstRow)
{
    int rows = 1;
    QRectF rest = firstRow;
    const auto item = [&](const char* name, const auto& paintSample) {
        const double width = 18 + metrics.horizontalAdvance(name);
        if (width > rest.width())
            rest = firstRow.translated(0, firstRow.height() * rows++);
        if (painter != nullptr) {
            paintSample(QRectF(std::floor(rest.left()), std::floor(rest.center().y() - 6), 14, 12));
            painter->setPen(theme().dimText);
            painter->drawText(rest.adjusted(18, 0, 8, 0), Qt::AlignVCenter, name);
        }
        rest.setLeft(rest.left() + width + 10);
    };
    for (const Visibility visibility :
        {Visibility::Spotted, Visibility::Lingering, Visibility::Fading, Visibility::Contact, Visibility::Unknown})
        item(nameOf(visibility).data(), [&](const QRectF& sample) { paintVisibility(*painter, sample, visibility); });
    item("hidden", [&](const QRectF& sample) { paintPresence(*painter, sample, Presence::Active); });
    item("absent", [&](const QRectF& sample) { paintPresence(*painter, sample, Presence::Absent); });
    item("asleep", [&](const QRectF& sample) { paintPresence(*painter, sample, Presence::Asleep); });
    item("shot", [&](const QRectF& sample) { paintShot(*painter, sample.translated(0, -3), sample.center().x()); });
    item("hit", [&](const QRectF& sample) { paintHit(*painter, sample, sample.center().x()); });
    item("indicator",
        [&](const QRectF& sample) { paintIndicator(*painter, sample.translated(0, 4), sample.center().x()); });
    item("passed check",
        [&](const QRectF& sample) { paintCheck(*painter, sample, sample.center().x(), Outcome::Passed); });
    item("failed", [&](const QRectF& sample) { paintCheck(*painter, sample, sample.center().x(), Outcome::Failed); });
    item("would pass, none due", [&](const QRectF& sample) { paintChance(*painter, sample); });
    item("A ≠ B", [&](const QRectF& sample) { paintDifference(*painter, sample); });
    item("server: spotted", [&](const QRectF& sample) { paintClaim(*painter, sample.center(), true); });
    item("lost", [&](const QRectF& sample) { paintClaim(*painter, sample.center(), false); });
    for (const ClaimStatus status :
        {ClaimStatus::Timing, ClaimStatus::Borderline, ClaimStatus::Disagrees, ClaimStatus::Unknown})
        item(nameOf(status).data(), [&](const QRectF& sample) {
            paintGlyph(*painter, sample.center(), 4.2, lookOf(status).first, lookOf(status).second);
        });
    return rows;
}

} // namespace sightline
