#pragma once

#include "core/data/match/map_options.h"

namespace sightline {

/// A heightmap's samples as its file has them.
struct Raster {
    HeightGrid grid; ///< In the file's order of rows; NaN is no data.
    bool southFirst = false;
    std::optional<double> cell;
    std::optional<double> fullScale; ///< The largest value of the pixel type, when values are not metres.
    std::optional<EarthPlace> place;
    Doubts doubts;
};

void checkRasterSize(std::size_t columns, std::size_t rows, const MapSetting& setting = {});

/// GDAL would read a word among an .asc's heights as 0, and a row of the wrong length as the start of the next.
void checkAsciiGrid(const Path& path, std::size_t samples);

/// Puts in the raster, which holds a picture's red, the greys or the metres that its colours stand for.
void readColours(Raster& raster, const std::vector<float>& green, const std::vector<float>& blue);

/// Between neighbouring samples.
double meanStepOf(const HeightGrid& grid);

/// A map of one tile. Asks for whatever scale neither the file nor `options` gives.
MapFile mapFromRaster(Raster raster, const Path& path, const MapOptions& options, const MapSetting& setting);

/// A headerless square of bytes, 16-bit values or floats.
MapFile readRawHeightmap(const Path& path, const MapOptions& options, const MapSetting& setting);

} // namespace sightline
