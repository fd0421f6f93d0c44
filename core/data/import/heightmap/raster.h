#pragma once

#include "core/data/match/map_options.h"

namespace sightline {

/// A heightmap's samples as its file has them.
struct Raster {
    HeightGrid grid; ///< In the file's order of rows; NaN is no data.
    bool southFirst = false;
    std::optional<double> cell;
    std::optional<double> fullScale; ///< The largest value of the pixel type, when values are not metres.
};

void checkRasterSize(std::size_t columns, std::size_t rows);

/// GDAL would read a word among an .asc's heights as 0, and a row of the wrong length as the start of the next.
void checkAsciiGrid(const Path& path, std::size_t samples);

/// A map of one tile. Asks for whatever scale neither the file nor `options` gives.
Map mapFromRaster(Raster raster, const Path& path, const MapOptions& options);

/// A headerless square of little-endian 16-bit values.
Map readRawHeightmap(const Path& path, const MapOptions& options);

} // namespace sightline
