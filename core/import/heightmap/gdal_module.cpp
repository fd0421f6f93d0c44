#include "core/import/heightmap/raster.h"
#include "core/import/module.h"

#include <cpl_error.h>
#include <gdal.h>
#include <ogr_srs_api.h>

namespace sightline {
namespace {

using Dataset = std::unique_ptr<void, decltype(&GDALClose)>;

Dataset openDataset(const Path& path)
{
    // Other drivers, VRT above all, can reach further files and the network.
    constexpr std::array<const char*, 8> kDrivers{
        "GTiff", "PNG", "AAIGrid", "BMP", "SRTMHGT", "BT", "Terragen", nullptr};
    [[maybe_unused]] static const bool registered = (GDALAllRegister(), true);
    const std::string name = std::filesystem::canonical(path).string();
    Dataset dataset(
        GDALOpenEx(name.c_str(), GDAL_OF_RASTER | GDAL_OF_READONLY, kDrivers.data(), nullptr, nullptr), GDALClose);
    if (!dataset || GDALGetRasterCount(dataset.get()) == 0)
        refuse("cannot be read as a heightmap; it is damaged, or not what its name says");
    return dataset;
}

/// Returns whether the file places itself on the earth, in which case its values are metres.
bool readPlacement(const Dataset& dataset, Raster& raster)
{
    std::array<double, 6> transform{};
    if (GDALGetGeoTransform(dataset.get(), transform.data()) != CE_None)
        return false;
    raster.southFirst = transform[5] > 0;
    OGRSpatialReferenceH reference = GDALGetSpatialRef(dataset.get());
    const bool inDegrees = reference != nullptr && OSRIsGeographic(reference) != 0;
    const bool square
        = std::abs(std::abs(transform[5]) / transform[1] - 1) < 1e-6 && transform[2] == 0 && transform[4] == 0;
    if (square && !inDegrees)
        raster.cell = transform[1] * (reference != nullptr ? OSRGetLinearUnits(reference, nullptr) : 1);
    return true;
}

Raster readRaster(const Path& path)
{
    const CPLErrorHandlerPusher quiet(CPLQuietErrorHandler);
    const Dataset dataset = openDataset(path);
    const int columns = GDALGetRasterXSize(dataset.get());
    const int rows = GDALGetRasterYSize(dataset.get());
    checkRasterSize(columns, rows);

    Raster raster;
    raster.grid = {static_cast<std::uint32_t>(columns), static_cast<std::uint32_t>(rows),
        std::vector<double>(std::size_t{1} * columns * rows)};
    GDALRasterBandH band = GDALGetRasterBand(dataset.get(), 1);
    if (GDALRasterIO(band, GF_Read, 0, 0, columns, rows, raster.grid.values.data(), columns, rows, GDT_Float64, 0, 0)
        != CE_None)
        refuse("the heightmap is cut or damaged: {}", CPLGetLastErrorMsg());

    const GDALDataType type = GDALGetRasterDataType(band);
    const bool placed = readPlacement(dataset, raster);
    GDALColorTableH palette = GDALGetRasterColorTable(band);
    // GDAL widens the type of a picture with fewer bits, but not its values.
    const char* bits = palette == nullptr ? GDALGetMetadataItem(band, "NBITS", "IMAGE_STRUCTURE") : nullptr;
    if (!placed && (type == GDT_Byte || type == GDT_UInt16))
        raster.fullScale
            = std::exp2(parseNumber(bits != nullptr ? bits : "").value_or(GDALGetDataTypeSizeBits(type))) - 1;

    int hasNoData = 0;
    const double noData = GDALAdjustValueToDataType(type, GDALGetRasterNoDataValue(band, &hasNoData), nullptr, nullptr);
    const double scale = GDALGetRasterScale(band, nullptr);
    const double offset = GDALGetRasterOffset(band, nullptr);
    for (double& value : raster.grid.values) {
        if (hasNoData != 0 && value == noData)
            value = std::nan("");
        else if (const GDALColorEntry* grey
            = palette != nullptr ? GDALGetColorEntry(palette, static_cast<int>(value)) : nullptr)
            value = grey->c1;
        else
            value = value * scale + offset;
    }
    return raster;
}

Map readHeightmap(const Path& path, const MapOptions& options)
{
    return at(path.string(), [&] { return mapFromRaster(readRaster(path), path, options); });
}

} // namespace
} // namespace sightline

sightline::MapFileReader sightlineMapReader()
{
    return sightline::readHeightmap;
}
