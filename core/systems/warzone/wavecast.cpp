#include "core/systems/warzone/wavecast.h"

namespace sightline {
namespace {

/// One quadrant round the centre of a tile. Its corner (a, b) lies (a + ½, b + ½) tiles out, and is the north-west
/// corner of the tile that it stands for.
struct WaveQuadrant {
    Cell eye;
    bool east = false;
    bool south = false;

    Cell tileOf(int a, int b) const { return {eye.column + (east ? a + 1 : -a), eye.row + (south ? b + 1 : -b)}; }
};

double tilesOut(int a, int b)
{
    return std::sqrt((a + 0.5) * (a + 0.5) + (b + 0.5) * (b + 0.5));
}

/// The engine divides by the distance in whole numbers.
double waveSlope(double rise, int a, int b)
{
    constexpr double kScale = 46340.95;
    return rise * std::floor(kScale / tilesOut(a, b));
}

/// The directions that a corner hides, as |y| / (|x| + |y|).
struct WaveShadow {
    double from = 0;
    double to = 0;
    double slope = 0; ///< NaN for unknown ground.
    Cell tile;
};

/// `shadows` are in order of their starts.
bool coverAll(const std::vector<WaveShadow>& shadows, double from, double to, bool withUnknown)
{
    for (const WaveShadow& shadow : shadows) {
        if (shadow.from <= from && (withUnknown || !std::isnan(shadow.slope)))
            from = std::max(from, shadow.to);
    }
    return from >= to;
}

} // namespace

void castWave(Lighting& lighting, double hover, const Lattice& lattice, Tick tick)
{
    constexpr double kMostTilesOut = 4096;
    const Cell offset{
        lighting.end.cell.column - lighting.eye.cell.column, lighting.end.cell.row - lighting.eye.cell.row};
    const WaveQuadrant quadrant{lighting.eye.cell, offset.column > 0, offset.row > 0};
    const int a = quadrant.east ? offset.column - 1 : -offset.column;
    const int b = quadrant.south ? offset.row - 1 : -offset.row;
    const double reach = std::min(kMostTilesOut, lighting.range.value_or(kInfinity) / lighting.side);
    lighting.inRange = tilesOut(a, b) < reach;
    if (!lighting.inRange)
        return;

    Lattice::Heights heights(lattice, lighting.side, tick);
    const double ground = heights.of(lighting.end.cell);
    lighting.outcome = Outcome::Unknown;
    if (std::isnan(ground))
        return;
    lighting.end.place.z = ground + hover;
    const double needed = waveSlope(ground + hover - lighting.eye.place.z, a, b);
    const int ring = a + b + 1;
    std::vector<WaveShadow> shadows;
    for (int inner = 1; inner < ring; ++inner) {
        for (int row = b * inner / ring; row * ring < (b + 1) * inner; ++row) {
            const int column = inner - 1 - row;
            if (tilesOut(column, row) >= reach)
                continue;
            const Cell tile = quadrant.tileOf(column, row);
            const double slope = waveSlope(heights.of(tile) - lighting.eye.place.z, column, row);
            if (!(slope <= needed))
                shadows.push_back({static_cast<double>(row) / inner, (row + 1.0) / inner, slope, tile});
        }
    }
    std::ranges::stable_sort(shadows, {}, &WaveShadow::from);
    const double from = static_cast<double>(b) / ring;
    const double to = (b + 1.0) / ring;
    if (!coverAll(shadows, from, to, false)) {
        lighting.outcome = coverAll(shadows, from, to, true) ? Outcome::Unknown : Outcome::Passed;
        return;
    }
    lighting.outcome = Outcome::Failed;
    const Cell steepest = std::ranges::max(shadows, {}, [middle = (from + to) / 2](const WaveShadow& shadow) {
        return shadow.from <= middle && middle <= shadow.to && !std::isnan(shadow.slope) ? shadow.slope : -kInfinity;
    }).tile;
    lighting.blocker = {steepest, lattice.placeOf(steepest, lighting.side, 0, heights.of(steepest))};
}

} // namespace sightline
