#include "core/tools/overlays/horizon.h"

#include <tbb/parallel_for.h>

#include <span>

namespace sightline {
namespace {

/// One quarter of the view, whose lines of samples lie one behind another. A slope is a rise for each line's way.
///
/// Its directions are split into sectors that are at most a cell wide. Each has a slope that the ground so far reaches
/// all across it, and one that it reaches nowhere.
class Quarter {
public:
    /// `eye` is in cells of the tile. The lines are its rows, or else its columns, taken upward or downward.
    Quarter(const HeightGrid& grid, const Vec3& eye, bool ofRows, int way)
        : m_grid(grid)
        , m_ofRows(ofRows)
        , m_way(way)
        , m_lines(static_cast<int>(ofRows ? grid.rows : grid.columns))
        , m_samples(static_cast<int>(ofRows ? grid.columns : grid.rows))
        , m_eye(ofRows ? eye : Vec3{eye.y, eye.x, eye.z})
        , m_half(static_cast<int>(way > 0 ? m_lines - m_eye.y : m_eye.y) + 1)
        , m_least(std::size_t{2} * m_half, -kInfinity)
        , m_most(m_least.size(), nearestSlope())
        , m_lowest(m_samples)
        , m_highest(m_samples)
    {
    }

    void sweep(double targetHeight, std::span<Horizon> result)
    {
        for (int line = firstLine(); line >= 0 && line < m_lines; line += m_way) {
            const double ahead = std::abs(line - m_eye.y);
            const int first = clamped(m_eye.x - ahead - kSpare);
            const int last = clamped(m_eye.x + ahead + kSpare + 1);
            measure(line, first, last, 1 / ahead);
            raise(ahead);
            for (int sample = first; sample <= last; ++sample) {
                const double aside = sample - m_eye.x;
                if (!(std::abs(aside) < ahead - kRoom))
                    continue;
                const auto sector = static_cast<std::size_t>((aside / ahead + 1) * m_half);
                const double slope = (m_grid.values[indexOf(line, sample)] + targetHeight - m_eye.z) / ahead;
                result[indexOf(line, sample)] = slope > m_most[sector] + kRoom ? Horizon::Above
                    : slope < m_least[sector] - kRoom                          ? Horizon::Below
                                                                               : Horizon::Near;
            }
        }
    }

private:
    static constexpr double kRoom = 1e-6; ///< Far past any rounding, and the exact test's tolerance.
    /// A sector meets the triangles on both sides of a line within so many samples of the one before its own edge.
    static constexpr int kSpare = 3;

    std::size_t indexOf(int line, int sample) const
    {
        return m_ofRows ? std::size_t{m_grid.columns} * line + sample : std::size_t{m_grid.columns} * sample + line;
    }
    int clamped(double sample) const { return static_cast<int>(std::clamp(sample, 0.0, m_samples - 1.0)); }
    int firstLine() const { return static_cast<int>(std::rint(m_eye.y)) + m_way; }

    /// Slopes have no bound beside the eye, so the ground up to the first line counts by its greatest height.
    double nearestSlope() const
    {
        double rise = -kInfinity;
        for (int back = 0; back < 3; ++back) {
            for (int sample = clamped(m_eye.x - kSpare); sample <= clamped(m_eye.x + kSpare); ++sample) {
                const double height
                    = m_grid.values[indexOf(std::clamp(firstLine() - back * m_way, 0, m_lines - 1), sample)];
                rise = height < m_eye.z ? std::max(rise, height - m_eye.z) : kInfinity;
            }
        }
        return rise / std::abs(firstLine() - m_eye.y);
    }

    /// For a sector whose edge lies just past each sample. Ground beside an unknown sample is unknown too.
    void measure(int line, int first, int last, double perAhead)
    {
        const int from = first - kSpare;
        m_slopes.resize(last + kSpare - from + 1);
        m_known.resize(m_slopes.size());
        const int before = line - m_way >= 0 && line - m_way < m_lines ? line - m_way : line;
        for (int place = 0; place < std::ssize(m_slopes); ++place) {
            const int sample = std::clamp(from + place, 0, m_samples - 1);
            const double slope = (m_grid.values[indexOf(line, sample)] - m_eye.z) * perAhead;
            m_slopes[place] = std::isnan(slope) ? kInfinity : slope;
            m_known[place] = std::isnan(slope + m_grid.values[indexOf(before, sample)]) ? -kInfinity : slope;
        }
        for (int sample = first; sample <= last; ++sample) {
            const double* slopes = &m_slopes[sample - from];
            const double* known = &m_known[sample - from];
            m_highest[sample] = std::max({slopes[-1], slopes[0], slopes[1], slopes[2], slopes[3]});
            m_lowest[sample] = std::min({known[0], known[1], known[2]});
        }
    }

    void raise(double ahead)
    {
        const double width = ahead / m_half;
        for (std::size_t sector = 0; sector < m_least.size(); ++sector) {
            const int sample = clamped(m_eye.x - ahead + static_cast<double>(sector) * width);
            m_least[sector] = std::max(m_least[sector], m_lowest[sample]);
            m_most[sector] = std::max(m_most[sector], m_highest[sample]);
        }
    }

    const HeightGrid& m_grid;
    bool m_ofRows;
    int m_way;
    int m_lines;
    int m_samples; ///< In a line.
    Vec3 m_eye; ///< Along the lines, across them, and up.
    int m_half; ///< Of the sectors.
    std::vector<double> m_least;
    std::vector<double> m_most;
    std::vector<double> m_lowest; ///< These four are of the line in hand.
    std::vector<double> m_highest;
    std::vector<double> m_slopes;
    std::vector<double> m_known;
};

} // namespace

std::vector<Horizon> horizonOver(const TerrainTile& tile, const Vec3& eye, double targetHeight)
{
    const Vec3 own{(eye.x - tile.origin.x) / tile.cell, (eye.y - tile.origin.y) / tile.cell, eye.z};
    std::vector<Horizon> result(tile.heights->values.size());
    tbb::parallel_for(0, 4, [&](int quarter) {
        Quarter(*tile.heights, own, quarter < 2, quarter % 2 == 0 ? 1 : -1).sweep(targetHeight, result);
    });
    return result;
}

} // namespace sightline
