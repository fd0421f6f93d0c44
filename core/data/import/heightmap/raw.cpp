#include "core/data/import/heightmap/raster.h"
#include "core/foundation/bytes.h"
#include "core/foundation/limits.h"

namespace sightline {
namespace {

/// Fewer samples can be as rough as they like.
constexpr std::uint32_t kNarrowestToJudge = 8;

template <class Value>
HeightGrid rawGridOf(std::string_view bytes, std::uint32_t columns, std::uint32_t rows, ByteOrder order)
{
    HeightGrid grid{columns, rows, std::vector<double>(std::size_t{columns} * rows)};
    ByteReader reader(bytes);
    for (double& value : grid.values) {
        auto own = reader.read<std::array<char, sizeof(Value)>>();
        if (order == ByteOrder::Big)
            std::ranges::reverse(own);
        value = std::bit_cast<Value>(own);
    }
    return grid;
}

/// Whether the ground is far smoother with its bytes the other way round. Where either byte never changes, that says
/// nothing.
bool looksBigEndian(std::string_view bytes, const HeightGrid& grid)
{
    double other = 0;
    double own = 0;
    bool lowChanges = false;
    const auto swapped = [&](std::size_t index) {
        return static_cast<std::uint8_t>(bytes[2 * index]) * 256.0 + static_cast<std::uint8_t>(bytes[2 * index + 1]);
    };
    for (std::size_t index = grid.columns; index < grid.values.size(); ++index) {
        for (const std::size_t neighbour : {index - 1, index - grid.columns}) {
            own += std::abs(grid.values[index] - grid.values[neighbour]);
            other += std::abs(swapped(index) - swapped(neighbour));
        }
        lowChanges = lowChanges || bytes[2 * index] != bytes[0];
    }
    return lowChanges && own > 3 * other;
}

/// A map four times as wide as it is deep has as many samples as a square, whose rows then take turns.
bool rowsTakeTurns(const HeightGrid& grid)
{
    std::array<double, 2> steps{};
    for (std::size_t index = std::size_t{2} * grid.columns; index < grid.values.size(); ++index) {
        steps[0] += std::abs(grid.values[index] - grid.values[index - grid.columns]);
        steps[1] += std::abs(grid.values[index] - grid.values[index - std::size_t{2} * grid.columns]);
    }
    return grid.columns >= 2 * kNarrowestToJudge && grid.columns % 2 == 0 && steps[0] > 3 * steps[1];
}

Raster rawRasterOf(const Path& path, const MapOptions& options, const MapSetting& setting)
{
    const std::size_t size = checkSize(path, limits::kTerrainSamples * sizeof(float));
    const auto sideFor = [&](std::size_t width) {
        const auto side
            = static_cast<std::size_t>(std::lround(std::sqrt(static_cast<double>(size) / static_cast<double>(width))));
        return static_cast<std::uint32_t>(side * side * width == size ? side : 0);
    };
    const std::string kind = extensionOf(path);
    const std::size_t width = kind == ".r32" ? 4 : kind == ".r8" || (kind == ".raw" && sideFor(2) == 0) ? 1 : 2;
    const std::uint32_t side = sideFor(width);
    if (side == 0)
        refuse("a raw heightmap must be a square of {} values, and {} bytes are not",
            kind == ".raw" ? "8-bit or 16-bit" : fmt::format("{}-bit", 8 * width), size);
    checkRasterSize(side, side, setting);

    const std::string bytes = readFile(path, size);
    const ByteOrder order = options.byteOrder.value_or(ByteOrder::Little);
    Raster raster;
    if (width == 4) {
        raster.grid = rawGridOf<float>(bytes, side, side, order);
        if (std::ranges::any_of(raster.grid.values, [](double value) { return std::abs(value) > limits::kCoordinate; }))
            refuse("its values are no heights; check the byte order, with --byte-order");
        return raster;
    }
    raster.fullScale = width == 1 ? UINT8_MAX : UINT16_MAX;
    raster.grid = width == 1 ? rawGridOf<std::uint8_t>(bytes, side, side, order)
                             : rawGridOf<std::uint16_t>(bytes, side, side, order);
    if (side >= kNarrowestToJudge && width == 2 && !options.byteOrder && looksBigEndian(bytes, raster.grid))
        refuse("is noise in the usual byte order, and ground in the other; give --byte-order big");
    if (rowsTakeTurns(raster.grid))
        refuse("is no ground as a square, and a raw heightmap must be one; save it as a PNG or a TIFF");
    const auto [least, most] = std::ranges::minmax(raster.grid.values);
    if (side >= kNarrowestToJudge && width == 2 && !options.byteOrder && least < most && most <= UINT8_MAX)
        raster.doubts.push_back(
            storedDoubt("input", "every other byte is 0, so it is nearly flat in the usual byte order",
                "give --byte-order big, or little if that is right"));
    // Values drawn at random are a third of their range apart.
    if (side >= kNarrowestToJudge && meanStepOf(raster.grid) > *raster.fullScale / 5)
        refuse("is noise, and no ground; {}",
            width == 1 ? "if it holds floats, name it .r32" : "check its byte order, with --byte-order");
    return raster;
}

} // namespace

MapFile readRawHeightmap(const Path& path, const MapOptions& options, const MapSetting& setting)
{
    checkSize(path, limits::kTerrainSamples * sizeof(float));
    return at(
        path.string(), [&] { return mapFromRaster(rawRasterOf(path, options, setting), path, options, setting); });
}

} // namespace sightline
