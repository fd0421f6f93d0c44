#pragma once

#include "core/foundation/text.h"
#include "core/systems/markers.h"
#include "core/world/knowledge/knowledge.h"

#include <QColor>
#include <QPalette>
#include <QString>

namespace sightline {

/// Every colour of the workbench. None carries a meaning alone: each goes with a shape, a pattern or a word.
struct Theme {
    bool dark = true;
    QColor window, panel, line, text, dimText, accent;
    QColor horizon, zenith, rock, lowGround, highGround, unknownGround, water, solid, approximate, foliage, litFoliage,
        smoke, wreck;
    QColor open, covered, blocked, uncertain;
    QColor spotted, lingering, claim, changed, note;

    QColor of(Tone tone) const;
    QColor of(const Ink& ink) const;
    QColor team(TeamIndex index) const;
    QPalette palette() const;
};

const Theme& theme();

/// Also sets the application's palette, which repaints every widget.
void useDarkTheme(bool dark);

constexpr Qt::PenStyle penStyleOf(Dash dash)
{
    return std::array{Qt::SolidLine, Qt::DashLine, Qt::DotLine, Qt::DashDotLine}[static_cast<std::size_t>(dash)];
}

QColor withAlpha(QColor colour, double alpha);
QColor blend(const QColor& from, const QColor& to, double share);

/// Keeps each number on the line of its unit.
QString unbroken(QString text);

/// Users' text for the screen, on which it must not turn round what stands beside it.
inline QString qs(std::string_view text)
{
    return QString::fromStdString(printable(text, "\t\n"));
}

} // namespace sightline
