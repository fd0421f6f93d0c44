#include "core/world/rays/quick_ground.h"

#include <algorithm>

namespace sightline {

/// The plane follows the slope across the square, and is lifted until it clears every sample within half a square.
std::uint32_t QuickGround::roofOver(std::int32_t west, std::int32_t south) const
{
    using wide::Roofs;
    const std::int32_t side = m_roofSide;
    const auto [middleColumn, middleRow] = std::pair(west + side / 2, south + side / 2);
    const auto [left, right]
        = std::pair(std::max(middleColumn - side, 0), std::min(middleColumn + side, m_columns - 1));
    const auto [bottom, top] = std::pair(std::max(middleRow - side, 0), std::min(middleRow + side, m_rows - 1));
    const auto at = [&](std::int32_t column, std::int32_t row) {
        return m_heights[static_cast<std::size_t>(std::min(row, top)) * m_columns + std::min(column, right)];
    };
    const float stepACell = m_roofScale.slopeStep / static_cast<float>(side);
    const auto slopeOf = [&](float rise, std::int32_t cells) {
        constexpr float kSteepest = Roofs::kLevelSlope - 1;
        const float steps = std::rint(rise / (stepACell * static_cast<float>(cells)));
        return std::isnan(steps) ? 0 : std::clamp(steps, -kSteepest, kSteepest);
    };
    const float east = slopeOf(at(right, middleRow) - at(left, middleRow), right - left);
    const float north = slopeOf(at(middleColumn, top) - at(middleColumn, bottom), top - bottom);

    float highest = 0;
    float sum = 0;
    for (std::int32_t row = bottom; row <= top; ++row) {
        const float* line = &m_heights[static_cast<std::size_t>(row) * m_columns];
        float plane = (north * static_cast<float>(row - middleRow) + east * static_cast<float>(left - middleColumn))
            * stepACell;
        float rowHighest = 0;
        float rowSum = 0;
        for (std::int32_t column = left; column <= right; ++column, plane += east * stepACell) {
            rowHighest = std::max(rowHighest, line[column] - plane);
            rowSum += line[column];
        }
        highest = std::max(highest, rowHighest);
        sum += rowSum;
    }
    std::uint32_t flags = std::isnan(sum) ? Roofs::kSomeUnknown : 0;
    bool allUnknown = flags != 0 && west > 1 && south > 1 && west + side < m_columns - 2 && south + side < m_rows - 2;
    for (std::int32_t index = 0; allUnknown && index < (side + 1) * (side + 1); ++index)
        allUnknown = std::isnan(at(west + index % (side + 1), south + index / (side + 1)));
    flags |= allUnknown ? Roofs::kAllUnknown : 0;
    return Roofs::packed(static_cast<std::uint32_t>(highest / m_roofScale.heightStep) + 2, static_cast<int>(east),
        static_cast<int>(north), flags);
}

void QuickGround::raiseRoofs()
{
    const double side = m_roofSide / m_perCell;
    constexpr double kHeightSteps = 65'000;
    m_roofScale = {nullptr, (m_columns - 1) / m_roofSide + 1, static_cast<float>((m_relief + 2 * side) / kHeightSteps),
        static_cast<float>(side / wide::Roofs::kLevelSlope)};
    for (std::int32_t south = 0; south < m_rows; south += m_roofSide) {
        for (std::int32_t west = 0; west < m_columns; west += m_roofSide)
            m_roofs.push_back(roofOver(west, south));
    }
}

} // namespace sightline
