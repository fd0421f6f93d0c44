#pragma once

#include "core/foundation/progress.h"
#include "core/tools/ground/floor.h"

namespace sightline {

/// Squares over a map, in rows from south to north.
struct Squares {
    Vec3 origin; ///< The south-west corner.
    double side = 1;
    std::uint32_t columns = 0;
    std::uint32_t rows = 0;

    /// As many as fit best, about the area's centre, so that neither end of a map has more.
    static Squares over(const Bounds& area, double side);

    std::size_t size() const { return std::size_t{columns} * rows; }
    Vec3 centerOf(std::size_t square) const
    {
        const std::size_t row = square / columns;
        return origin + Vec3{static_cast<double>(square % columns) + 0.5, static_cast<double>(row) + 0.5, 0} * side;
    }

    /// The one that holds the place, or else the nearest.
    std::size_t at(const Vec3& place) const;
};

/// Where on a map one kind of body can get to, and by what way.
class WalkGrid {
public:
    WalkGrid(Floors floors, const Squares& squares, const Progress& progress = {});

    const Floors& floors() const { return m_floors; }
    const Squares& squares() const { return m_squares; }
    bool isOpen(std::size_t square) const { return !std::isnan(m_heights[square]); }
    Vec3 placeOf(std::size_t square) const { return m_squares.centerOf(square) + Vec3{0, 0, m_heights[square]}; }

    /// The squares of the largest piece of ground that hangs together, in order.
    std::vector<std::size_t> mainland() const;

    /// For each square, the length of the shortest way to it from any of `starts`; infinite if there is none.
    std::vector<float> distancesFrom(std::span<const std::size_t> starts) const;

    /// Whether the body can go straight from one to the other.
    bool isStraightWay(const Vec3& from, const Vec3& to) const;

    /// The corners of a way from one place to the open square nearest to the other; empty if there is none.
    std::vector<Vec3> route(const Vec3& from, const Vec3& to) const;

    /// Nothing if none is open within `reach`.
    std::optional<std::size_t> openSquareNear(const Vec3& place, double reach) const;

private:
    bool leads(std::size_t square, int east, int north) const;
    std::size_t neighbourOf(std::size_t square, int east, int north) const
    {
        return square + static_cast<std::size_t>(east + north * static_cast<std::ptrdiff_t>(m_squares.columns));
    }
    void closeSteepSquares();
    void forEachNeighbour(std::size_t square, const std::function<void(std::size_t, float)>& visit) const;
    std::vector<float> search(std::span<const std::size_t> starts, std::optional<std::size_t> goal) const;

    static constexpr std::uint8_t kEast = 1;
    static constexpr std::uint8_t kNorth = 2;

    Floors m_floors;
    Squares m_squares;
    std::vector<double> m_heights; ///< NaN where the body cannot stand.
    std::vector<std::uint8_t> m_ways; ///< To which of those two neighbours it can go, and so come back.
};

} // namespace sightline
