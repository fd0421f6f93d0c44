#include "app/workbench/timeline/lanes.h"

#include "app/scene/overlay.h"
#include "app/scene/theme.h"

namespace sightline {
namespace {

constexpr double kMouseReach = 6;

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
    else if (visibility == Visibility::Unknown)
        painter.fillRect(area, QBrush(withAlpha(theme().uncertain, 0.85), Qt::BDiagPattern));
}

void paintPresence(QPainter& painter, const QRectF& area, Presence presence)
{
    if (presence == Presence::Active)
        painter.fillRect(area, withAlpha(theme().text, 0.1));
    else if (presence == Presence::Asleep)
        painter.fillRect(area, QBrush(theme().dimText, Qt::Dense6Pattern));
    else if (presence == Presence::Absent)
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

void paintClaim(QPainter& painter, const QRectF& area, double x, bool spotted)
{
    paintGlyph(
        painter, {x, area.center().y()}, spotted ? 4.6 : 3.4, spotted ? Glyph::Diamond : Glyph::Ring, theme().claim);
}

/// Calls `paint(rectangle, value)` for each stretch in view, about one to a pixel at most.
template <class Value>
void forEachStretch(std::span<const Timed<Value>> entries, const QRectF& area, const TimeAxis& axis, const auto& paint)
{
    const auto stretch = [&](const Timed<Value>& entry) {
        const double from = std::floor(std::max(area.left(), axis.x(entry.tick)));
        const double to
            = &entry == &entries.back() ? area.right() : std::floor(std::min(area.right(), axis.x((&entry + 1)->tick)));
        paint(QRectF(from, area.top(), std::max(1.0, to - from), area.height()), entry);
    };
    if (const auto* before = latestOf(entries, static_cast<Tick>(std::ceil(axis.first)) - 1))
        stretch(*before);
    forEachVisible(entries, axis, 1, &Timed<Value>::tick, [&](const Timed<Value>& entry, double x) {
        stretch(entry);
        if (const auto* last = latestOf(entries, static_cast<Tick>(axis.tickAt(x + 1)));
            last != nullptr && last > &entry)
            stretch(*last);
    });
}

Tick tickOfClaim(const Claim* claim)
{
    return claim->tick;
}

} // namespace

LanePainter::LanePainter(const Execution& execution)
    : m_execution(execution)
    , m_marks(execution.stage().unitCount())
{
    for (const Event& event : execution.timeline().events()) {
        if (event.kind == EventKind::Shot || event.kind == EventKind::Indicator)
            (event.kind == EventKind::Shot ? m_marks[event.unit].shots : m_marks[event.unit].indicators)
                .push_back(event.tick);
    }
    for (const Claim& claim : execution.match().claims) {
        if (claim.target == kNoUnit)
            continue;
        if (claim.means != ClaimKind::Check || !execution.match().info.allChecks)
            m_marks[claim.target].claims.push_back(&claim);
        if (claim.observer != kNoUnit)
            m_marks[claim.target].claimsByObserver[claim.observer].push_back(&claim);
    }
}

std::span<const Claim* const> LanePainter::claimsOf(const Lane& lane) const
{
    const UnitMarks& marks = m_marks[lane.target];
    if (lane.observer == kNoUnit)
        return marks.claims;
    const auto found = marks.claimsByObserver.find(lane.observer);
    return found == marks.claimsByObserver.end() ? std::span<const Claim* const>{} : found->second;
}

void LanePainter::paintUnit(QPainter& painter, UnitIndex unit, const QRectF& area, const TimeAxis& axis) const
{
    const Timeline& timeline = m_execution.timeline();
    const auto presence = timeline.presence(unit);
    forEachStretch(presence, area, axis,
        [&](const QRectF& part, const Timed<Presence>& entry) { paintPresence(painter, part, entry.value); });
    for (TeamIndex team = 0; team < m_execution.stage().teams.count(); ++team) {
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
    forEachVisible(
        m_marks[unit].indicators, axis, 4, std::identity{}, [&](Tick, double x) { paintIndicator(painter, area, x); });
    forEachVisible(m_marks[unit].shots, axis, 3, std::identity{}, [&](Tick, double x) { paintShot(painter, area, x); });
    if (!presence.empty() && presence.back().value == Presence::Destroyed)
        paintGlyph(painter, {axis.x(presence.back().tick), area.center().y()}, 5, Glyph::Cross, theme().text);
}

void LanePainter::paint(QPainter& painter, const Lane& lane, const QRectF& area, const TimeAxis& axis) const
{
    if (lane.observer == kNoUnit) {
        paintUnit(painter, lane.target, area, axis);
    } else {
        const auto checks = m_execution.timeline().checks(lane.observer, lane.target);
        forEachVisible(checks, axis, 1, &Timed<Outcome>::tick,
            [&](const Timed<Outcome>& check, double x) { paintCheck(painter, area, x, check.value); });
    }
    const bool crowded = lane.observer != kNoUnit && m_execution.match().info.allChecks && axis.span > axis.width;
    if (!crowded)
        forEachVisible(claimsOf(lane), axis, 3, tickOfClaim,
            [&](const Claim* claim, double x) { paintClaim(painter, area, x, claim->spotted); });
}

const Claim* LanePainter::claimNear(const Lane& lane, double x, const TimeAxis& axis) const
{
    const auto claims = claimsOf(lane);
    const auto away = [&](const Claim* claim) { return std::abs(axis.x(claim->tick) - x); };
    const auto nearest = std::ranges::min_element(claims, {}, away);
    return nearest != claims.end() && away(*nearest) <= kMouseReach ? *nearest : nullptr;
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
    for (TeamIndex team = 0; team < m_execution.stage().teams.count() && lane.observer == kNoUnit; ++team)
        offer(m_execution.timeline().visibility(team, lane.target));
    return nearest;
}

double LanePainter::paintLegend(QPainter& painter, const QRectF& area)
{
    double x = area.left();
    const auto item = [&](const char* name, const auto& paintSample) {
        const double width = 19 + QFontMetricsF(painter.font()).horizontalAdvance(name);
        if (x + width <= area.right()) {
            paintSample(QRectF(std::floor(x), std::floor(area.center().y() - 6), 14, 12));
            painter.setPen(theme().dimText);
            painter.drawText(QRectF(x + 19, area.top(), width, area.height()), Qt::AlignVCenter, name);
        }
        x += width + 12;
    };
    for (const Visibility visibility :
        {Visibility::Spotted, Visibility::Lingering, Visibility::Fading, Visibility::Unknown})
        item(nameOf(visibility).data(), [&](const QRectF& sample) { paintVisibility(painter, sample, visibility); });
    item("hidden", [&](const QRectF& sample) { paintPresence(painter, sample, Presence::Active); });
    item("absent", [&](const QRectF& sample) { paintPresence(painter, sample, Presence::Absent); });
    item("asleep", [&](const QRectF& sample) { paintPresence(painter, sample, Presence::Asleep); });
    item("server: spotted", [&](const QRectF& sample) { paintClaim(painter, sample, sample.center().x(), true); });
    item("lost", [&](const QRectF& sample) { paintClaim(painter, sample, sample.center().x(), false); });
    item("shot", [&](const QRectF& sample) { paintShot(painter, sample.translated(0, -3), sample.center().x()); });
    item("indicator",
        [&](const QRectF& sample) { paintIndicator(painter, sample.translated(0, 4), sample.center().x()); });
    item("passed check",
        [&](const QRectF& sample) { paintCheck(painter, sample, sample.center().x(), Outcome::Passed); });
    item("failed", [&](const QRectF& sample) { paintCheck(painter, sample, sample.center().x(), Outcome::Failed); });
    return x - area.left();
}

} // namespace sightline
