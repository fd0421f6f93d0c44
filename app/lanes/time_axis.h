#pragma once

#include "core/world/knowledge/timeline.h"

#include <QRectF>

#include <QRectF>

#include <algorithm>
#include <cmath>

namespace sightline {

/// Which ticks lie under which pixels.
struct TimeAxis {
    double left = 0;
    double width = 1;
    double first = 0; ///< The tick at the left edge.
    double span = 1; ///< Ticks across the width.

    double x(double tick) const { return left + (tick - first) * width / span; }
    double tickAt(double pixel) const { return first + (pixel - left) * span / width; }
    Tick nearestTick(double pixel) const { return static_cast<Tick>(std::lround(tickAt(pixel))); }
    double right() const { return left + width; }

    /// Keeps the view within a match that ends at `end`.
    void clampTo(Tick end)
    {
        constexpr double kFewestTicks = 20;
        const double whole = std::max<double>(end, 1);
        span = std::clamp(span, std::min(kFewestTicks, whole), whole);
        first = std::clamp(first, 0.0, whole - span);
    }
};

/// Visits the items of a list in tick order that are in view, skipping those that would fall within `pixels` of one
/// already visited. So a lane costs by its width, however many items it has.
template <class Items, class TickOf, class Visit>
void forEachVisible(const Items& items, const TimeAxis& axis, double pixels, TickOf tickOf, Visit visit)
{
    auto item = std::ranges::lower_bound(items, axis.first, std::less{}, tickOf);
    while (item != items.end() && std::invoke(tickOf, *item) <= axis.first + axis.span) {
        const double x = axis.x(std::invoke(tickOf, *item));
        visit(*item, x);
        item = std::ranges::lower_bound(item + 1, items.end(), axis.tickAt(x + pixels), std::less{}, tickOf);
    }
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

constexpr double kMouseReach = 6;

/// Of pointers to timed things, the one nearest to a pixel, if it is within reach of the mouse.
auto nearestTo(const auto& items, double x, const TimeAxis& axis)
{
    const auto away = [&](const auto* item) { return std::abs(axis.x(item->tick) - x); };
    const auto nearest = std::ranges::min_element(items, {}, away);
    return nearest != items.end() && away(*nearest) <= kMouseReach ? *nearest : nullptr;
}

} // namespace sightline
