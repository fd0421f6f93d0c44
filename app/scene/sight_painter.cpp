#include "app/scene/sight_painter.h"

#include "app/scene/theme.h"
#include "core/foundation/math/random.h"

#include <QPainter>
#include <QPainterPath>

namespace sightline {
namespace {

/// An instrument's own colours, whatever the theme.
constexpr QColor kSightInk(140, 255, 170);
constexpr QColor kSightText(232, 240, 234);
constexpr QColor kSightDim(160, 178, 166);
constexpr QColor kSightAlarm(255, 176, 80);
constexpr QColor kSightGlass(10, 16, 14, 205);

class SightPainter {
public:
    SightPainter(QPainter& painter, const SightDisplay& display, const Camera& camera)
        : m_painter(painter)
        , m_display(display)
        , m_camera(camera)
        , m_view({}, camera.viewport)
        , m_metrics(painter.font())
        , m_row(m_metrics.height() + 2)
    {
    }

    void paint()
    {
        if (m_display.cracked)
            paintCracks();
        paintReticle();
        paintScale();
        for (const SightDisplay::Target& target : m_display.targets) {
            if (const auto point = m_camera.project(target.position))
                paintNumbered(m_painter, *point, target.current ? 20 : 14, QString::number(target.number),
                    target.current ? kSightInk : kSightText);
        }
        const double top = paintCompass().bottom() + 6;
        const QRectF status = paintLines(m_display.status, {8, top}, false);
        std::vector<SightDisplay::Line> targets;
        for (const SightDisplay::Target& target : m_display.targets)
            targets.push_back({(target.current ? "▸ " : "   ") + QString::number(target.number), target.text});
        if (targets.empty())
            targets.push_back({"No marks", ""});
        const double left = m_view.right() - 8 - sizeOf(targets).width();
        paintLines(targets, {left, left > status.right() + 4 ? top : status.bottom() + 6}, false);
        const QRectF rack = paintRack();
        const bool besideRack = sizeOf(m_display.damage).width() + 14 < rack.left();
        paintLines(m_display.damage, {8, besideRack ? rack.bottom() : rack.top() - 6}, true);
        if (!m_display.message.isEmpty()) {
            const std::vector<SightDisplay::Line> line{{"", m_display.message, true}};
            paintLines(line,
                {m_view.center().x() - sizeOf(line).width() / 2, m_view.center().y() + m_view.height() / 6}, false);
        }
    }

private:
    /// Over a dark outline, so that it shows on sky, ground and smoke alike.
    void stroke(const QPainterPath& path, const QColor& colour, double width = 1.4)
    {
        m_painter.strokePath(path, QPen(QColor(0, 0, 0, 150), width + 2));
        m_painter.strokePath(path, QPen(colour, width));
    }

    void write(const QPointF& baseline, const QString& text, const QColor& colour)
    {
        m_painter.setPen(QColor(0, 0, 0, 190));
        m_painter.drawText(baseline + QPointF(1, 1), text);
        m_painter.setPen(colour);
        m_painter.drawText(baseline, text);
    }

    void glass(const QRectF& area)
    {
        m_painter.setPen(Qt::NoPen);
        m_painter.setBrush(kSightGlass);
        m_painter.drawRoundedRect(area, 4, 4);
    }

    void paintCracks()
    {
        Random random(7);
        const QPointF blow(m_view.width() * 0.66, m_view.height() * 0.36);
        QPainterPath cracks;
        for (int crack = 0; crack < 11; ++crack) {
            cracks.moveTo(blow);
            double bearing = 33.0 * crack;
            for (int piece = 0; piece < 3 + crack % 5; ++piece) {
                const Vec3 way
                    = directionOf(bearing += random.between(-22, 22)) * (m_view.height() * random.between(0.04, 0.13));
                cracks.lineTo(cracks.currentPosition() + QPointF(way.x, way.y));
            }
        }
        m_painter.strokePath(cracks, QPen(QColor(255, 255, 255, 45), 4));
        m_painter.strokePath(cracks, QPen(QColor(235, 240, 245, 190), 1));
    }

    void paintReticle()
    {
        const QPointF center = m_view.center();
        QPainterPath cross;
        for (const QPointF& way : {QPointF(1, 0), QPointF(-1, 0), QPointF(0, 1), QPointF(0, -1)}) {
            cross.moveTo(center + way * 5);
            cross.lineTo(center + way * (way.y() == 0 ? 90 : 44));
        }
        stroke(cross, kSightInk, 1.1);
        if (const auto lead = m_display.leadPoint ? m_camera.project(*m_display.leadPoint) : std::nullopt;
            lead && m_view.contains(*lead)) {
            paintGlyph(m_painter, *lead, 3.5, Glyph::Square, kSightAlarm);
            write(*lead + QPointF(-m_metrics.horizontalAdvance("lead") / 2, 14 + m_metrics.ascent()), "lead",
                kSightAlarm);
        }
        // A gun that points out of view is shown at the edge, on the side that it will come from.
        const double aside = turnBetween(m_display.bearing, m_display.gunBearing);
        QPointF gun = m_camera.project(m_display.gunPoint).value_or(center + QPointF(aside, 0) * m_view.width());
        const bool inView = m_view.contains(gun);
        const double reach = m_view.height() / 4;
        if (!inView)
            gun = center + (gun - center) * (reach / QLineF(center, gun).length());
        QPainterPath circle;
        circle.addEllipse(gun, 10, 10);
        if (!inView) {
            circle.moveTo(gun + (gun - center) * (10 / reach));
            circle.lineTo(gun + (gun - center) * (26 / reach));
        }
        stroke(circle, kSightText);
        if (QLineF(center, gun).length() > 60)
            write(gun + QPointF(14, -12), inView ? "gun" : "gun, out of view", kSightText);
    }

    void paintScale()
    {
        QPainterPath ticks;
        double free = -kInfinity;
        for (const SightDisplay::ScaleMark& mark : m_display.scale) {
            const QPointF place = m_camera.project(mark.position).value_or(QPointF()) - QPointF(100, 0);
            const bool labelled = place.y() >= free;
            ticks.moveTo(place);
            ticks.lineTo(place - QPointF(labelled ? 18 : 9, 0));
            if (!labelled)
                continue;
            const QString text = QString::number(mark.range);
            write(place + QPointF(-23 - m_metrics.horizontalAdvance(text), m_metrics.capHeight() / 2), text, kSightInk);
            free = place.y() + m_metrics.capHeight() + 3;
        }
        stroke(ticks, kSightInk, 1);
    }

    double nameWidth(const std::vector<SightDisplay::Line>& lines) const
    {
        double widest = 0;
        for (const SightDisplay::Line& line : lines)
            widest = std::max(widest, line.name.isEmpty() ? 0 : m_metrics.horizontalAdvance(line.name) + 9);
        return widest;
    }

    QSizeF sizeOf(const std::vector<SightDisplay::Line>& lines) const
    {
        double widest = 0;
        for (const SightDisplay::Line& line : lines)
            widest = std::max(widest, m_metrics.horizontalAdvance(line.value));
        return {nameWidth(lines) + widest + 16, m_row * static_cast<double>(lines.size()) + 8};
    }

    QRectF paintLines(const std::vector<SightDisplay::Line>& lines, const QPointF& corner, bool upward)
    {
        const QRectF area(corner - QPointF(0, upward ? sizeOf(lines).height() : 0), sizeOf(lines));
        glass(area);
        QPointF baseline = area.topLeft() + QPointF(8, 5 + m_metrics.ascent());
        for (const SightDisplay::Line& line : lines) {
            write(baseline, line.name, kSightDim);
            write(baseline + QPointF(nameWidth(lines), 0), line.value, line.alarming ? kSightAlarm : kSightText);
            baseline.ry() += m_row;
        }
        return area;
    }

    /// The whole circle, with the reticle in the middle: degrees above; hull, gun, marks and the laser below.
    QRectF paintCompass()
    {
        const double width = std::min(m_view.width() - 16, 760.0);
        const QRectF area(m_view.center().x() - width / 2, 6, width, 3 * m_row + 6);
        glass(area);
        const auto xOf = [&](double bearing) {
            return area.center().x() + turnBetween(m_display.bearing, bearing) / 360 * (width - 44);
        };
        const auto label = [&](double x, int row, const QString& text, const QColor& colour) {
            write({x - m_metrics.horizontalAdvance(text) / 2, area.top() + 3 + m_metrics.ascent() + row * m_row}, text,
                colour);
        };
        const double line = area.top() + 1.5 * m_row + 2;
        for (int bearing = 0; bearing < 360; bearing += 15) {
            m_painter.fillRect(
                QRectF(xOf(bearing), line - (bearing % 45 == 0 ? 8 : 4), 1, bearing % 45 == 0 ? 8 : 4), kSightDim);
            if (bearing % 90 == 0 && std::abs(xOf(bearing) - area.center().x()) > 36)
                label(xOf(bearing), 0, QChar("NESW"[bearing / 90]), kSightText);
        }
        label(area.center().x(), 0, QString("%1°").arg(m_display.bearing, 0, 'f', 1), kSightInk);
        std::vector<std::pair<double, QString>> names{
            {xOf(m_display.hullBearing), "hull"}, {xOf(m_display.gunBearing), "gun"}};
        paintGlyph(m_painter, {names[0].first, line + 2}, 4.5, Glyph::Square, kSightDim);
        paintGlyph(m_painter, {names[1].first, line + 2}, 6, Glyph::Ring, kSightText);
        if (m_display.laserBearing) {
            paintGlyph(m_painter, {names.emplace_back(xOf(*m_display.laserBearing), "laser").first, line + 2}, 5.5,
                Glyph::Triangle, QColor(255, 90, 90));
        }
        for (const SightDisplay::Target& target : m_display.targets) {
            paintGlyph(m_painter,
                {names.emplace_back(xOf(target.bearing), QString::number(target.number)).first, line + 2}, 3,
                Glyph::Diamond, kSightInk);
        }
        std::ranges::sort(names);
        for (std::size_t first = 0, last = 0; first < names.size(); first = last) {
            QString text = names[first].second;
            const auto crowds = [&](const auto& next) {
                return next.first - names[first].first < m_metrics.horizontalAdvance(text + " " + next.second);
            };
            for (last = first + 1; last < names.size() && crowds(names[last]); ++last)
                text += " " + names[last].second;
            label((names[first].first + names[last - 1].first) / 2, 2, text, kSightText);
        }
        return area;
    }

    QRectF paintRack()
    {
        const double cell = m_metrics.horizontalAdvance("APFSDS") + 12;
        const QSizeF size(cell * static_cast<double>(m_display.rounds.size()) + 12, 2 * m_row + 24);
        const QRectF area({m_view.center().x() - size.width() / 2, m_view.bottom() - size.height() - 8}, size);
        glass(area);
        for (std::size_t round = 0; round < m_display.rounds.size(); ++round) {
            const QRectF box(area.left() + 6 + cell * static_cast<double>(round), area.top() + 5, cell, m_row + 2);
            m_painter.setPen(round == m_display.round ? kSightInk : kSightDim);
            m_painter.setBrush(Qt::NoBrush);
            if (round == m_display.round)
                m_painter.drawRoundedRect(box, 3, 3);
            m_painter.drawText(box, Qt::AlignCenter, m_display.rounds[round]);
        }
        const QRectF bar(area.left() + 6, area.top() + m_row + 12, area.width() - 12, 4);
        m_painter.fillRect(bar, withAlpha(kSightDim, 0.35));
        m_painter.fillRect(bar.adjusted(0, 0, (m_display.loaded - 1) * bar.width(), 0),
            m_display.loaded < 1 ? kSightAlarm : kSightInk);
        m_painter.setPen(kSightText);
        m_painter.drawText(QRectF(bar.bottomLeft(), area.bottomRight()), Qt::AlignCenter, m_display.loading);
        return area;
    }

    QPainter& m_painter;
    const SightDisplay& m_display;
    const Camera& m_camera;
    QRectF m_view;
    QFontMetricsF m_metrics;
    double m_row;
};

} // namespace

void paintSight(QPainter& painter, const SightDisplay& display, const Camera& camera)
{
    // In a smaller view than this, the instruments shrink so that they leave the reticle free.
    constexpr QSizeF kRoomNeeded(600, 430);
    const double scale = std::min(
        {1.0, camera.viewport.width() / kRoomNeeded.width(), camera.viewport.height() / kRoomNeeded.height()});
    Camera enlarged = camera;
    enlarged.viewport /= scale;
    painter.save();
    painter.scale(scale, scale);
    SightPainter(painter, display, enlarged).paint();
    painter.restore();
}

} // namespace sightline
