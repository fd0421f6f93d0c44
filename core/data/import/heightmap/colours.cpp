#include "core/data/import/heightmap/raster.h"

namespace sightline {
namespace {

/// A way in which web maps spread metres over a picture's red, green and blue. The earth's heights keep the red narrow.
struct Encoding {
    const char* name;
    double leastRed;
    double mostRed;
    double offset;
    double step;
};

constexpr std::array kEncodings{
    Encoding{"Terrarium", 85, 162, -32768, 1.0 / 256}, Encoding{"Mapbox Terrain-RGB", 1, 2, -10000, 0.1}};

} // namespace

void readColours(Raster& raster, const std::vector<float>& green, const std::vector<float>& blue)
{
    constexpr double kMostTint = 2; // Colour management leaves greys a step or two off.
    constexpr double kSteepestMeanStep = 100; // One step of a photograph's red would be 256 m.
    std::vector<double>& red = raster.grid.values;
    const auto sortedAt = [&](std::size_t index) {
        std::array<double, 3> channels{red[index], green[index], blue[index]};
        std::ranges::sort(channels);
        return channels;
    };
    std::size_t greys = 0;
    while (greys < red.size() && !(sortedAt(greys)[2] - sortedAt(greys)[0] > kMostTint))
        ++greys;
    for (std::size_t index = 0; index < red.size() && greys == red.size(); ++index)
        red[index] = std::isnan(red[index]) ? red[index] : sortedAt(index)[1];
    if (greys == red.size())
        return;

    const auto* encoding = std::ranges::find_if(kEncodings, [&](const Encoding& one) {
        return raster.fullScale == UINT8_MAX
            && std::ranges::none_of(red, [&](double value) { return value < one.leastRed || value > one.mostRed; });
    });
    for (std::size_t index = 0; index < red.size() && encoding != kEncodings.end(); ++index)
        red[index] = encoding->offset + (red[index] * 65536 + green[index] * 256.0 + blue[index]) * encoding->step;
    if (encoding == kEncodings.end() || meanStepOf(raster.grid) > kSteepestMeanStep)
        refuse("is in colour, and a heightmap must be grey, or a tile of Terrarium or Mapbox Terrain-RGB");
    raster.fullScale.reset();
    raster.doubts.push_back(
        storedDoubt("input", fmt::format("its colours are taken as heights in the {} encoding", encoding->name)));
}

} // namespace sightline
