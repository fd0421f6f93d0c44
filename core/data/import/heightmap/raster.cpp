#include "core/data/import/heightmap/raster.h"

#include "core/data/replay/fields.h"
#include "core/foundation/bytes.h"
#include "core/foundation/limits.h"
#include "core/foundation/line_source.h"

namespace sightline {

void checkRasterSize(std::size_t columns, std::size_t rows)
{
    if (columns * rows > limits::kTerrainSamples)
        refuse("the heightmap has {} × {} samples and the limit is {}; split it into tiles", columns, rows,
            limits::kTerrainSamples);
}

void checkAsciiGrid(const Path& path, std::size_t samples)
{
    std::ifstream stream = openFile(path);
    LineSource source(stream, limits::kSmallFileBytes);
    std::string noData = "nan";
    std::size_t count = 0;
    const auto isHeight = [&](const std::string& word) {
        return parseDecimal(word) || word == noData || equalsIgnoringCase(word, "nan");
    };
    while (const auto line = source.next()) {
        for (const std::string& piece : split(*line, "\r")) {
            const std::vector<std::string> words = split(piece, " \t\x1A");
            if (count == 0 && !words.empty() && !isHeight(words[0]))
                noData = equalsIgnoringCase(words[0], "nodata_value") ? words.back() : noData;
            else if (const auto wrong = std::ranges::find_if_not(words, isHeight); wrong != words.end())
                refuse("line {} has \"{}\" among its heights", source.number(), *wrong);
            else
                count += words.size();
        }
    }
    if (count != samples)
        refuse("holds {} heights, where its ncols and nrows make {}", count, samples);
}

Map mapFromRaster(Raster raster, const Path& path, const MapOptions& options)
{
    std::vector<std::string> wanted;
    if (!options.cell && !raster.cell)
        wanted.emplace_back("--cell (metres between samples)");
    if (!options.heights && raster.fullScale)
        wanted.emplace_back("--heights LOW,HIGH (metres at black and at white)");
    if (!wanted.empty())
        refuse("the heightmap stores no scale; give {}", listed(wanted));

    HeightGrid& grid = raster.grid;
    if (raster.fullScale) {
        const auto [low, high] = *options.heights;
        if (low >= high)
            refuse("--heights is {},{} but LOW must be under HIGH", low, high);
        for (double& value : grid.values)
            value = low + (high - low) * (value / *raster.fullScale);
    } else if (options.heights) {
        refuse("the heightmap is already in metres; leave out --heights");
    }
    if (raster.southFirst == options.flip) {
        const auto rowStart = [&](std::size_t row) { return grid.values.data() + row * grid.columns; };
        for (std::size_t row = 0; row < grid.rows / 2; ++row)
            std::swap_ranges(rowStart(row), rowStart(row + 1), rowStart(grid.rows - 1 - row));
    }
    TerrainTile tile;
    tile.id = path.stem().string();
    tile.origin = flat(options.origin);
    tile.cell = options.cell ? *options.cell : *raster.cell;
    tile.heights = std::make_shared<HeightGrid>(std::move(grid));
    checkRecord(tile);
    Map map;
    map.terrain.push_back(std::move(tile));
    return map;
}

Map readRawHeightmap(const Path& path, const MapOptions& options)
{
    const std::string bytes = readFile(path, limits::kTerrainSamples * sizeof(std::uint16_t));
    return at(path.string(), [&] {
        const auto side = static_cast<std::uint32_t>(std::lround(std::sqrt(static_cast<double>(bytes.size()) / 2)));
        if (std::size_t{side} * side * 2 != bytes.size())
            refuse("a raw heightmap must be a square of 16-bit values, and {} bytes are not", bytes.size());
        Raster raster;
        raster.fullScale = UINT16_MAX;
        raster.grid = {side, side, std::vector<double>(std::size_t{side} * side)};
        ByteReader reader(bytes);
        for (double& value : raster.grid.values)
            value = reader.read<std::uint16_t>();
        return mapFromRaster(std::move(raster), path, options);
    });
}

} // namespace sightline
