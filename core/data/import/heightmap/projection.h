#pragma once

#include "core/data/import/heightmap/raster.h"

#include <ogr_srs_api.h>

namespace sightline {

/// Gives a raster its place and its cell, from GDAL's account of its pixels. One whose cells are not square metres, or
/// that lies on another plane than the survey beside it, is sampled anew. `reference` may be null.
void placeOnEarth(Raster& raster, const std::array<double, 6>& transform, OGRSpatialReferenceH reference,
    const MapOptions& options, const MapSetting& setting);

} // namespace sightline
