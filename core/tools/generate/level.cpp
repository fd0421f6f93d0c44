#include "core/tools/generate/level.h"

namespace sightline {
namespace {

Squares squaresOfLevel(const Floors& floors, double side, const std::optional<Vec3>& center)
{
    constexpr double kMostAcross = 500;
    const Bounds& whole = floors.bounds();
    const Vec3 half = Vec3{std::min(side, whole.size().x), std::min(side, whole.size().y), 0} / 2;
    const Vec3 wanted = center.value_or(whole.center());
    const Vec3 middle{std::min(std::max(wanted.x, whole.low.x + half.x), whole.high.x - half.x),
        std::min(std::max(wanted.y, whole.low.y + half.y), whole.high.y - half.y), 0};
    return Squares::over({middle - half, middle + half},
        std::max({0.5, floors.walker().width / 2, 2 * std::max(half.x, half.y) / kMostAcross}));
}

} // namespace

Level::Level(const Floors& floors, double side, const std::optional<Vec3>& center)
    : m_grid(floors, squaresOfLevel(floors, side, center))
    , m_squares(m_grid.mainland())
{
    constexpr double kFewestWidths = 12;
    for (const std::size_t square : m_squares)
        m_bounds.add(m_grid.placeOf(square));
    if (m_squares.empty() || length(flat(m_bounds.size())) < kFewestWidths * floors.walker().width)
        refuse("the map has too little dry, level ground for bots to move on; are its scale and its axes right?");
}

Vec3 Level::placeNear(const Vec3& place) const
{
    return freePlaceNear(place, {}, 0);
}

Vec3 Level::freePlaceNear(const Vec3& place, std::span<const Vec3> taken, double apart) const
{
    std::optional<Vec3> nearest;
    double least = kInfinity;
    for (const std::size_t square : m_squares) {
        const Vec3 candidate = m_grid.placeOf(square);
        const auto isFar = [&](const Vec3& other) { return groundDistance(other, candidate) >= apart; };
        if (const double away = groundDistance(candidate, place); away < least && std::ranges::all_of(taken, isFar)) {
            least = away;
            nearest = candidate;
        }
    }
    if (!nearest)
        refuse("the map has room for only {}; use fewer", counted(taken.size(), "unit"));
    return *nearest;
}

} // namespace sightline
