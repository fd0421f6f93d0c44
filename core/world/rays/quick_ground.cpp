#include "core/world/rays/quick_ground.h"

namespace sightline {

/// Over this, most land departs from a plane by less than a vehicle's height.
constexpr double kRoofMetres = 8;

QuickGround::QuickGround(const TerrainTile& tile, const Bounds& bounds)
    : m_perCell(1 / tile.cell)
    , m_columns(static_cast<std::int32_t>(tile.heights->columns) + 2)
    , m_rows(static_cast<std::int32_t>(tile.heights->rows) + 2)
    , m_heights(static_cast<std::size_t>(m_columns) * m_rows)
    , m_roofSide(2 * static_cast<std::int32_t>(std::clamp(std::rint(kRoofMetres / 2 / tile.cell), 1.0, 4.0)))
{
    const HeightGrid& grid = *tile.heights;

    m_origin = {tile.origin.x, tile.origin.y, bounds.low.z};
    m_relief = bounds.size().z;
    float steepest = 0;
    for (std::int32_t row = 0; row < m_rows; ++row) {
        const double* source = &grid.values[std::size_t{grid.columns} * std::clamp(row - 1, 0, m_rows - 3)];
        float* line = &m_heights[static_cast<std::size_t>(row) * m_columns];
        const float* southern = row > 0 ? line - m_columns : line;
        line[0] = static_cast<float>(source[0] - m_origin.z);
        for (std::int32_t column = 1; column < m_columns - 1; ++column) {
            line[column] = static_cast<float>(source[column - 1] - m_origin.z);
            steepest = std::max(steepest,
                std::max(std::abs(line[column] - line[column - 1]), std::abs(line[column] - southern[column])));
        }
        line[m_columns - 1] = line[m_columns - 2];
    }
    // A roof across a hole can rise a cell in a cell, however level the known ground is.
    const bool holes = std::ranges::any_of(grid.values, [](double height) { return std::isnan(height); });
    m_steepest = std::max<double>(steepest, holes ? tile.cell : 0);
    raiseRoofs();
    hideUnknown(grid);
}

/// Rounding can move a ray onto the next edge, so the samples round an unknown one count as unknown too.
void QuickGround::hideUnknown(const HeightGrid& grid)
{
    for (std::size_t index = 0; index < grid.values.size(); ++index) {
        if (!std::isnan(grid.values[index]))
            continue;
        for (std::size_t row = 0; row < 3; ++row)
            std::fill_n(&m_heights[(index / grid.columns + row) * m_columns + index % grid.columns], 3, std::nanf(""));
    }
}

Vec3 QuickGround::own(const Vec3& point) const
{
    const Vec3 offset = point - m_origin;
    return {offset.x * m_perCell + 1, offset.y * m_perCell + 1, offset.z};
}

float QuickGround::heightAt(const Vec3& own) const
{
    const auto column = static_cast<std::size_t>(own.x);
    const auto row = static_cast<std::size_t>(own.y);
    const auto east = static_cast<float>(own.x - static_cast<double>(column));
    const auto north = static_cast<float>(own.y - static_cast<double>(row));
    const float* start = &m_heights[row * m_columns + column];
    const float corner = start[east >= north ? 1 : m_columns];
    return *start + std::max(east, north) * (corner - *start) + std::min(east, north) * (start[m_columns + 1] - corner);
}

float QuickGround::marginFor(double reach, double height) const
{
    return static_cast<float>(
        floatSlack((m_columns + m_rows + reach * m_perCell) * m_steepest / 2 + m_relief + reach + std::abs(height)));
}

/// A ray's height over the ground is linear between the cells' edges, so those and its two ends decide.
wide::Lowest QuickGround::lowestOf(const Segment& own) const
{
    const auto runOver = [](double start, double change, double along, double alongChange, std::int32_t lineStride,
                             std::int32_t stride) {
        const double way = change < 0 ? -1 : 1;
        const double first = std::floor(start * way) + 1;
        const auto count = static_cast<std::int32_t>(std::floor((start + change) * way) + 1 - first);
        const double each = count > 0 ? 1 / std::abs(change) : 0;
        const double share = std::min((first - start * way) * each, 1.0);
        return wide::EdgeRun{count, static_cast<std::int32_t>(first * way) * lineStride,
            static_cast<std::int32_t>(way) * lineStride, stride, static_cast<float>(along + alongChange * share),
            static_cast<float>(alongChange * std::min(each, 1.0)), static_cast<float>(share),
            static_cast<float>(std::min(each, 1.0))};
    };
    const Vec3& from = own.from;
    const Vec3 step = own.step();
    const float atStart = static_cast<float>(from.z) - heightAt(from);
    const float atEnd = static_cast<float>(own.to.z) - heightAt(own.to);
    wide::Lowest lowest = std::isnan(atStart + atEnd)
        ? wide::Lowest{std::numeric_limits<float>::infinity(), 0, true}
        : wide::Lowest{std::min(atStart, atEnd), atStart < atEnd ? 0.0F : 1.0F};
    wide::sweepEdges(ground(),
        {runOver(from.x, step.x, from.y, step.y, 1, m_columns), runOver(from.y, step.y, from.x, step.x, m_columns, 1),
            runOver(from.x - from.y, step.x - step.y, from.y, step.y, 1, m_columns + 1)},
        static_cast<float>(from.z), static_cast<float>(step.z), lowest);
    return lowest;
}

/// The roofs clear most of a ray. Only the stretch that dips under them is set against the cells themselves.
RayPassage QuickGround::passageOf(const Segment& ray, double size, bool stopAtDoubt) const
{
    if (!resolvesCells(size))
        return {Passing::Unsure};
    constexpr double kRim = 0.1; // Rounding decides whether the tile's very edge is ground.
    const Bounds tile{{1, 1, -kInfinity}, {m_columns - 2.0, m_rows - 2.0, kInfinity}};
    Segment inside{own(ray.from), own(ray.to)};
    Span span;
    if (!tile.contains(inside.from) || !tile.contains(inside.to)) {
        if (!tile.padded(kRim).clip(inside, span))
            return {};
        inside = {inside.at(span.enter), inside.at(span.exit)};
    }

    const Vec3 step = inside.step();
    const double perSide = 1.0 / m_roofSide;
    constexpr double kOverlap = 1.05;
    const double count = std::floor(std::max(std::abs(step.x), std::abs(step.y)) * perSide * kOverlap) + 1;
    const double each = 1 / count;
    const float margin = marginFor(size, inside.from.z);
    wide::Roofs roofs = m_roofScale;
    roofs.roofs = m_roofs.data();
    const wide::Overflight flight = wide::overfly(roofs,
        floatsOf({inside.from.x * perSide, inside.from.y * perSide, inside.from.z}),
        floatsOf(Vec3{step.x * perSide, step.y * perSide, step.z} * each), static_cast<std::int32_t>(count), margin);
    const bool overUnknown = (flight.flags & wide::Roofs::kAllUnknown) != 0;
    const bool nearUnknown = flight.flags != 0 && !overUnknown;
    if (!flight.low && !nearUnknown)
        return {Passing::Clear, overUnknown};

    if (overUnknown && stopAtDoubt)
        return {Passing::Unsure, true};
    double share = (flight.lowest + 0.5) * each;
    wide::Lowest lowest{static_cast<float>(inside.at(share).z) - heightAt(inside.at(share)), 0};
    if (!(lowest.clearance < -margin)) {
        const Span low = nearUnknown ? Span{} : Span{flight.first * each, (flight.last + 1) * each};
        lowest = lowestOf({inside.at(low.enter), inside.at(low.exit)});
        share = low.enter + (low.exit - low.enter) * lowest.share;
    }
    if (lowest.clearance < -margin && tile.padded(-kRim).contains(inside.at(share)))
        return {Passing::Blocked, overUnknown, span.enter + (span.exit - span.enter) * share};
    return {lowest.clearance > margin && !lowest.unknown ? Passing::Clear : Passing::Unsure, overUnknown};
}

RayMask QuickGround::buried(const Bundle& bundle, double share) const
{
    const Vec3 origin = own(bundle.corridor.origin);
    return bundle.all
        & wide::buried(ground(), bundle.rays, floatsOf(origin), static_cast<float>(m_perCell),
            static_cast<float>(share), marginFor(bundle.corridor.size, origin.z));
}

} // namespace sightline
