#include "core/tools/ground/walk_grid.h"

#include <queue>
#include <tbb/parallel_for.h>

namespace sightline {

Squares Squares::over(const Bounds& area, double side)
{
    const auto count = [&](double span) { return std::max(1.0, std::ceil(span / side - 0.5)); };
    const Vec3 counts{count(area.size().x), count(area.size().y), 0};
    return {flat(area.center()) - counts * (side / 2), side, static_cast<std::uint32_t>(counts.x),
        static_cast<std::uint32_t>(counts.y)};
}

std::size_t Squares::at(const Vec3& place) const
{
    const auto indexOf = [&](double offset, std::uint32_t count) {
        return static_cast<std::size_t>(std::clamp(std::floor(offset / side), 0.0, count - 1.0));
    };
    return indexOf(place.y - origin.y, rows) * columns + indexOf(place.x - origin.x, columns);
}

WalkGrid::WalkGrid(Floors floors, const Squares& squares, const Progress& progress)
    : m_floors(std::move(floors))
    , m_squares(squares)
    , m_heights(squares.size())
    , m_ways(squares.size())
{
    const auto forEachSquare = [&](const Progress& stage, const auto& visit) {
        for (std::size_t row = 0; row < squares.rows; ++row) {
            report(stage, static_cast<double>(row) / squares.rows);
            tbb::parallel_for(row * squares.columns, (row + 1) * squares.columns, visit);
        }
    };
    forEachSquare(stageOf(progress, 0, 0.2), [&](std::size_t square) {
        const Floor floor = m_floors.at(squares.centerOf(square));
        m_heights[square] = floor.isOpen() ? floor.height : std::nan("");
    });
    closeSteepSquares();
    forEachSquare(stageOf(progress, 0.2, 1), [&](std::size_t square) {
        const auto joins = [&](std::size_t other) {
            return std::abs(m_heights[other] - m_heights[square]) <= m_floors.walker().steepest * squares.side
                && m_floors.isClear(placeOf(square), placeOf(other));
        };
        const bool east = (square + 1) % squares.columns != 0 && joins(square + 1);
        const bool north = square + squares.columns < squares.size() && joins(square + squares.columns);
        m_ways[square] = static_cast<std::uint8_t>((east ? kEast : 0) | (north ? kNorth : 0));
    });
}

/// Or a cliff could be crossed along its contours. The edge of a ledge is level on one side, and so stays open.
void WalkGrid::closeSteepSquares()
{
    const std::vector<double> heights = m_heights;
    const auto riseAlong = [&](std::size_t square, std::size_t stride, bool hasBefore, bool hasAfter) {
        const auto rise = [&](bool has, std::size_t other) {
            return has ? std::abs(heights[other] - heights[square]) : std::nan("");
        };
        const double least = std::fmin(rise(hasBefore, square - stride), rise(hasAfter, square + stride));
        return std::isnan(least) ? 0 : least;
    };
    const std::size_t columns = m_squares.columns;
    for (std::size_t square = 0; square < heights.size(); ++square) {
        const Vec3 rise{riseAlong(square, 1, square % columns != 0, (square + 1) % columns != 0),
            riseAlong(square, columns, square >= columns, square + columns < heights.size()), 0};
        if (length(rise) > m_floors.walker().steepest * m_squares.side)
            m_heights[square] = std::nan("");
    }
}

/// A diagonal step needs both ways round its corner.
bool WalkGrid::leads(std::size_t square, int east, int north) const
{
    const auto along = [&](std::size_t from, int way, std::size_t stride, std::uint8_t bit) {
        return way == 0 || (way > 0 ? m_ways[from] & bit : from >= stride ? m_ways[from - stride] & bit : 0) != 0;
    };
    return along(square, east, 1, kEast) && along(square, north, m_squares.columns, kNorth)
        && along(neighbourOf(square, 0, north), east, 1, kEast)
        && along(neighbourOf(square, east, 0), north, m_squares.columns, kNorth);
}

void WalkGrid::forEachNeighbour(std::size_t square, const std::function<void(std::size_t, float)>& visit) const
{
    for (const int north : {-1, 0, 1}) {
        for (const int east : {-1, 0, 1}) {
            if ((east != 0 || north != 0) && leads(square, east, north))
                visit(neighbourOf(square, east, north),
                    static_cast<float>(m_squares.side * (east * north != 0 ? std::numbers::sqrt2 : 1)));
        }
    }
}

std::vector<std::size_t> WalkGrid::mainland() const
{
    std::vector<bool> taken(m_squares.size());
    std::vector<std::size_t> largest;
    for (std::size_t first = 0; first < taken.size(); ++first) {
        if (taken[first] || !isOpen(first))
            continue;
        taken[first] = true;
        std::vector<std::size_t> piece{first};
        for (std::size_t next = 0; next < piece.size(); ++next) {
            forEachNeighbour(piece[next], [&](std::size_t other, float) {
                if (!taken[other])
                    piece.push_back(other);
                taken[other] = true;
            });
        }
        if (piece.size() > largest.size())
            largest = std::move(piece);
    }
    std::ranges::sort(largest);
    return largest;
}

/// Dijkstra's search, or with a goal A*.
std::vector<float> WalkGrid::search(std::span<const std::size_t> starts, std::optional<std::size_t> goal) const
{
    std::vector<float> distances(m_squares.size(), std::numeric_limits<float>::infinity());
    using Entry = std::tuple<double, std::size_t, float>;
    std::priority_queue<Entry, std::vector<Entry>, std::greater<>> open;
    const auto reach = [&](std::size_t square, float way) {
        if (way < distances[square])
            open.emplace((distances[square] = way)
                    + (goal ? distance(m_squares.centerOf(square), m_squares.centerOf(*goal)) : 0),
                square, way);
    };
    for (const std::size_t start : starts)
        reach(start, 0);
    while (!open.empty() && std::get<1>(open.top()) != goal) {
        const std::size_t square = std::get<1>(open.top());
        const float way = std::get<2>(open.top());
        open.pop();
        if (way == distances[square])
            forEachNeighbour(square, [&](std::size_t other, float step) { reach(other, way + step); });
    }
    return distances;
}

std::vector<float> WalkGrid::distancesFrom(std::span<const std::size_t> starts) const
{
    return search(starts, std::nullopt);
}

bool WalkGrid::isStraightWay(const Vec3& from, const Vec3& to) const
{
    const int steps = 1 + static_cast<int>(2 * groundDistance(from, to) / m_squares.side);
    std::size_t last = m_squares.at(from);
    Vec3 foot = flat(from) + Vec3{0, 0, m_floors.at(from).height};
    for (int step = 1; step <= steps; ++step) {
        const Vec3 place = flat(mix(from, to, static_cast<double>(step) / steps));
        const std::size_t square = m_squares.at(place);
        const Vec3 way = (m_squares.centerOf(square) - m_squares.centerOf(last)) / m_squares.side;
        const Floor floor = m_floors.at(place);
        const Vec3 next = place + Vec3{0, 0, floor.height};
        if (!floor.isOpen() || !leads(last, static_cast<int>(std::lround(way.x)), static_cast<int>(std::lround(way.y)))
            || !m_floors.isClear(foot, next))
            return false;
        last = square;
        foot = next;
    }
    return true;
}

std::optional<std::size_t> WalkGrid::openSquareNear(const Vec3& place, double reach) const
{
    const std::size_t first = m_squares.at(place - Vec3{reach, reach, 0});
    const std::size_t last = m_squares.at(place + Vec3{reach, reach, 0});
    std::optional<std::size_t> nearest;
    for (std::size_t row = first / m_squares.columns; row <= last / m_squares.columns; ++row) {
        for (std::size_t column = first % m_squares.columns; column <= last % m_squares.columns; ++column) {
            const std::size_t square = row * m_squares.columns + column;
            const double away = groundDistance(m_squares.centerOf(square), place);
            if (away < reach
                && (leads(square, 1, 0) || leads(square, -1, 0) || leads(square, 0, 1) || leads(square, 0, -1))) {
                reach = away;
                nearest = square;
            }
        }
    }
    return nearest;
}

std::vector<Vec3> WalkGrid::route(const Vec3& from, const Vec3& to) const
{
    constexpr std::size_t kLongestLeg = 24; // In squares.
    const auto start = openSquareNear(from, 3 * m_squares.side);
    const auto goal = openSquareNear(to, std::max(25.0, 3 * m_squares.side));
    const std::vector<float> left = start && goal ? search(std::array{*goal}, start) : std::vector<float>{};
    if (left.empty() || std::isinf(left[*start]))
        return {};
    std::vector<Vec3> path{from, placeOf(*start)};
    for (std::size_t square = *start; square != *goal; path.push_back(placeOf(square)))
        forEachNeighbour(
            square, [&](std::size_t other, float) { square = left[other] < left[square] ? other : square; });
    std::vector<Vec3> way{from};
    for (std::size_t corner = 0; corner + 1 < path.size(); way.push_back(path[corner])) {
        std::size_t next = std::min(path.size() - 1, corner + kLongestLeg);
        while (next > corner + 1 && !isStraightWay(path[corner], path[next]))
            next = corner + (next - corner) * 2 / 3;
        corner = next;
    }
    return way;
}

} // namespace sightline
