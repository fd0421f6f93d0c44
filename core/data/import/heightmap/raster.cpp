#include "core/data/import/heightmap/raster.h"

#include "core/data/replay/fields.h"
#include "core/data/replay/intake.h"
#include "core/foundation/limits.h"
#include "core/foundation/line_source.h"

namespace sightline {

namespace {

void reverseRows(HeightGrid& grid)
{
    const auto rowStart = [&](std::size_t row) { return grid.values.data() + row * grid.columns; };
    for (std::size_t row = 0; row < grid.rows / 2; ++row)
        std::swap_ranges(rowStart(row), rowStart(row + 1), rowStart(grid.rows - 1 - row));
}

void turnClockwise(HeightGrid& grid)
{
    HeightGrid turned{grid.rows, grid.columns, std::vector<double>(grid.values.size())};
    for (std::size_t row = 0; row < turned.rows; ++row) {
        for (std::size_t column = 0; column < turned.columns; ++column)
            turned.values[row * turned.columns + column] = grid.at(grid.columns - 1 - row, column);
    }
    grid = std::move(turned);
}

/// Puts the southern row first, and turns the grid as its exporter and the user ask.
void orient(Raster& raster, const MapOptions& options)
{
    if (std::fmod(options.turn.yaw, 90) != 0)
        refuse("a heightmap turns only by quarters, and --turn is {}", options.turn.yaw);
    if (raster.southFirst == options.flip)
        reverseRows(raster.grid);
    // A landscape's rows run along Unreal's X, which is north, and follow each other along its Y.
    const int byExporter = options.axes == MapAxes::Unreal && !raster.place ? 3 : 0;
    for (int quarter = 0; quarter < byExporter; ++quarter)
        turnClockwise(raster.grid);
    if (options.mirror)
        reverseRows(raster.grid);
    const auto quarters = static_cast<int>(compassAngle(options.turn.yaw + (options.mirror ? 180 : 0)) / 90);
    for (int quarter = 0; quarter < quarters; ++quarter)
        turnClockwise(raster.grid);
}

/// Tools for games write floats from 0 to 1, and no land is that flat.
bool isFromNothingToOne(const HeightGrid& grid)
{
    constexpr double kOvershoot = 0.1; // Resampling and erosion leave a few values outside.
    return std::ranges::none_of(
        grid.values, [](double value) { return value < -kOvershoot || value > 1 + kOvershoot; });
}

void scaleHeights(Raster& raster, const MapOptions& options)
{
    std::vector<double>& values = raster.grid.values;
    if (!raster.fullScale && isFromNothingToOne(raster.grid)
        && (options.heights || (!raster.place && meanStepOf(raster.grid) > 0)))
        raster.fullScale = 1;
    std::vector<std::string> wanted;
    if (!options.cell && !raster.cell)
        wanted.emplace_back("--cell (metres between samples)");
    if (!options.heights && raster.fullScale)
        wanted.push_back(fmt::format(
            "--heights LOW,HIGH (metres at {})", raster.fullScale == 1 ? "0 and at 1" : "black and at white"));
    if (!wanted.empty())
        refuse("the heightmap stores no scale; give {}", listed(wanted));
    if (!options.heights)
        return;
    const auto [low, high] = *options.heights;
    if (!raster.fullScale)
        refuse(
            "the heightmap is already in metres; leave out --heights, or name the map that needs it with --map-with");
    if (low >= high)
        refuse("--heights is {},{} but LOW must be under HIGH", low, high);
    for (double& value : values)
        value = low + (high - low) * (value / *raster.fullScale);
}

} // namespace

double meanStepOf(const HeightGrid& grid)
{
    double sum = 0;
    double count = 0;
    for (std::size_t index = grid.columns; index < grid.values.size(); ++index) {
        const double west = index % grid.columns > 0 ? grid.values[index - 1] : std::nan("");
        for (const double neighbour : {west, grid.values[index - grid.columns]}) {
            const double step = std::abs(grid.values[index] - neighbour);
            sum += std::isnan(step) ? 0 : step;
            count += std::isnan(step) ? 0 : 1;
        }
    }
    return sum / std::max(1.0, count);
}

void checkRasterSize(std::size_t columns, std::size_t rows, const MapSetting& setting)
{
    if (columns * rows <= limits::kTerrainSamples
        && columns * rows > setting.roomInReplay.value_or(limits::kTerrainSamples))
        refuseLargeMap();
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

MapFile mapFromRaster(Raster raster, const Path& path, const MapOptions& options, const MapSetting& setting)
{
    scaleHeights(raster, options);
    orient(raster, options);
    TerrainTile tile;
    tile.id = printable(path.stem().string());
    tile.cell = options.cell ? *options.cell : *raster.cell;
    tile.origin = flat(options.origin);
    if (raster.place && setting.firstPlace) {
        if (options.mirror || options.turn.yaw != 0 || options.flip)
            refuse("these heightmaps are laid by their own corners, so they cannot be turned, mirrored or flipped");
        tile.origin
            = tile.origin + (raster.place->corner - setting.firstPlace->corner) * (tile.cell / raster.place->step);
    }
    tile.heights = std::make_shared<HeightGrid>(std::move(raster.grid));
    checkRecord(tile);
    MapFile file{{}, std::move(raster.doubts), raster.place};
    file.terrain.push_back(std::move(tile));
    return file;
}

} // namespace sightline
