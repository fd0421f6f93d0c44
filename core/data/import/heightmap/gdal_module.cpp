#include "core/data/import/heightmap/raster.h"
#include "core/data/import/module.h"

#include <cpl_conv.h>
#include <cpl_error.h>
#include <gdal.h>
#include <gdal_frmts.h>
#include <ogr_srs_api.h>

namespace sightline {
namespace {

using Dataset = std::unique_ptr<void, decltype(&GDALClose)>;

/// Other drivers, VRT above all, can reach further files and the network. So can files that GDAL would look for beside
/// this one, and so it is told that there are none but a TIFF's world file.
Dataset openDataset(const Path& path, const std::function<void(const Path&)>& admit)
{
    constexpr std::array<const char*, 8> kDrivers{
        "GTiff", "PNG", "AAIGrid", "BMP", "SRTMHGT", "BT", "Terragen", nullptr};
    [[maybe_unused]] static const bool registered = [] {
        for (const auto add : {GDALRegister_GTiff, GDALRegister_PNG, GDALRegister_AAIGrid, GDALRegister_BMP,
                 GDALRegister_SRTMHGT, GDALRegister_BT, GDALRegister_Terragen})
            add();
        return true;
    }();
    const Path file = std::filesystem::canonical(path);
    std::string worldFile;
    for (const char* extension : {".prj", ".PRJ", ".tfw"}) {
        const Path beside = Path(file).replace_extension(extension);
        admit(beside);
        if (std::error_code ignored; !std::filesystem::exists(beside, ignored))
            continue;
        openFile(beside); // Some drivers read a .prj unasked, and a pipe would hang them.
        worldFile = extensionOf(beside) == ".tfw" ? beside.filename().string() : worldFile;
    }
    const std::string own = file.filename().string();
    const std::array<const char*, 3> siblings{own.c_str(), worldFile.empty() ? nullptr : worldFile.c_str(), nullptr};
    constexpr std::array<const char*, 2> kOptions{"@DATATYPE=Float64", nullptr}; // Else an .asc is read in floats.
    Dataset dataset(GDALOpenEx(file.string().c_str(), GDAL_OF_RASTER | GDAL_OF_READONLY, kDrivers.data(),
                        kOptions.data(), siblings.data()),
        GDALClose);
    if (!dataset || GDALGetRasterCount(dataset.get()) == 0)
        refuse("cannot be read as a heightmap; it is damaged, or not what its name says");
    return dataset;
}

std::string_view driverOf(const Dataset& dataset)
{
    return GDALGetDriverShortName(GDALGetDatasetDriver(dataset.get()));
}

/// Returns whether the file places itself on the earth, in which case its values are heights.
bool readPlacement(const Dataset& dataset, Raster& raster)
{
    std::array<double, 6> transform{};
    if (GDALGetGeoTransform(dataset.get(), transform.data()) != CE_None)
        return false;
    if (!(transform[1] > 0) || transform[2] != 0 || transform[4] != 0)
        refuse("its rows do not run from west to east; straighten it with gdalwarp");
    // GDAL turns Terragen's rows north first, but gives them a positive step.
    raster.southFirst = transform[5] > 0 && driverOf(dataset) != "Terragen";
    OGRSpatialReferenceH reference = GDALGetSpatialRef(dataset.get());
    const char* projection = reference != nullptr ? OSRGetAttrValue(reference, "PROJECTION", 0) : nullptr;
    const bool stretched = (reference != nullptr && OSRIsGeographic(reference) != 0)
        || (projection != nullptr && std::string_view(projection).starts_with("Mercator"));
    if (std::abs(std::abs(transform[5]) / transform[1] - 1) < 1e-6 && !stretched)
        raster.cell = transform[1] * (reference != nullptr ? OSRGetLinearUnits(reference, nullptr) : 1);
    return true;
}

double metresInUnitOf(GDALRasterBandH band)
{
    const std::string unit = lowerAscii(GDALGetRasterUnitType(band));
    if (unit == "ft" || unit == "foot" || unit == "feet")
        return 0.3048;
    if (unit == "us survey foot")
        return 1200.0 / 3937;
    if (!unit.empty() && unit != "m" && !unit.starts_with("met"))
        refuse("its heights are in \"{}\"; convert them to metres", unit);
    return 1;
}

template <class Value>
std::vector<Value> samplesOf(GDALRasterBandH band)
{
    const auto [columns, rows] = std::pair(GDALGetRasterBandXSize(band), GDALGetRasterBandYSize(band));
    std::vector<Value> samples(static_cast<std::size_t>(columns) * rows);
    CPLErrorReset(); // Some damage is only a warning.
    if (GDALRasterIO(band, GF_Read, 0, 0, columns, rows, samples.data(), columns, rows,
            std::is_same_v<Value, double> ? GDT_Float64 : GDT_Byte, 0, 0)
            != CE_None
        || CPLGetLastErrorType() != CE_None)
        refuse("the heightmap is cut or damaged: {}", CPLGetLastErrorMsg());
    return samples;
}

/// Turns a picture's values into greys, and gives the value of white.
double readGreys(const Dataset& dataset, GDALRasterBandH band, std::vector<double>& values)
{
    constexpr const char* kInColour = "is in colour, and a heightmap must be grey";
    for (int colour = 2; colour <= 3 && GDALGetRasterCount(dataset.get()) >= 3; ++colour) {
        if (samplesOf<double>(GDALGetRasterBand(dataset.get(), colour)) != values)
            refuse(kInColour);
    }
    GDALColorTableH palette = GDALGetRasterColorTable(band);
    const int typeBits = GDALGetDataTypeSizeBits(GDALGetRasterDataType(band));
    if (palette == nullptr) {
        // GDAL widens the type of a picture with fewer bits, but not its values.
        const char* bits = GDALGetMetadataItem(band, "NBITS", "IMAGE_STRUCTURE");
        return std::exp2(parseNumber(bits != nullptr ? bits : "").value_or(typeBits)) - 1;
    }
    if (typeBits > 8)
        refuse("has 16 bits and a palette, or white as zero; save it as plain grey");
    for (double& value : values) {
        const GDALColorEntry* entry = GDALGetColorEntry(palette, static_cast<int>(value));
        if (entry == nullptr || entry->c1 != entry->c2 || entry->c1 != entry->c3)
            refuse(kInColour);
        value = entry->c1;
    }
    return UINT8_MAX;
}

void checkSizes(const Dataset& dataset, GDALRasterBandH band)
{
    checkRasterSize(GDALGetRasterXSize(dataset.get()), GDALGetRasterYSize(dataset.get()));
    // GDAL reads whole blocks, of all bands, and a block may be larger than the picture.
    int wide = 0;
    int high = 0;
    GDALGetBlockSize(band, &wide, &high);
    checkRasterSize(wide, high);
    if (GDALGetRasterCount(dataset.get()) > 4)
        refuse("has too many bands to be a heightmap");
}

Raster readRaster(const Path& path, const std::function<void(const Path&)>& admit)
{
    const CPLErrorHandlerPusher quiet(CPLQuietErrorHandler);
    const CPLConfigOptionSetter noAuxiliaryFiles("GDAL_PAM_ENABLED", "NO", false);
    const Dataset dataset = openDataset(path, admit);
    GDALRasterBandH band = GDALGetRasterBand(dataset.get(), 1);
    checkSizes(dataset, band);
    Raster raster;
    raster.grid.columns = GDALGetRasterXSize(dataset.get());
    raster.grid.rows = GDALGetRasterYSize(dataset.get());
    if (driverOf(dataset) == "AAIGrid")
        checkAsciiGrid(path, std::size_t{raster.grid.columns} * raster.grid.rows);
    std::vector<double>& values = raster.grid.values = samplesOf<double>(band);

    const GDALDataType type = GDALGetRasterDataType(band);
    const char* pixelType = GDALGetMetadataItem(band, "PIXELTYPE", "IMAGE_STRUCTURE");
    const bool signedBytes = type == GDT_Byte && pixelType != nullptr && std::string_view(pixelType) == "SIGNEDBYTE";
    if (!readPlacement(dataset, raster) && !signedBytes && (type == GDT_Byte || type == GDT_UInt16)) {
        raster.fullScale = readGreys(dataset, band, values);
    } else {
        if (GDALGetRasterColorInterpretation(band) == GCI_RedBand)
            refuse("is a colour picture of the land, and holds no heights");
        const double metres = metresInUnitOf(band);
        const auto [scale, offset] = std::pair(GDALGetRasterScale(band, nullptr), GDALGetRasterOffset(band, nullptr));
        for (double& value : values)
            value = ((signedBytes && value > INT8_MAX ? value - 256 : value) * scale + offset) * metres;
    }
    // The mask covers no-data values and transparency alike.
    if ((GDALGetMaskFlags(band) & GMF_ALL_VALID) == 0) {
        std::ranges::transform(values, samplesOf<std::uint8_t>(GDALGetMaskBand(band)), values.begin(),
            [](double value, std::uint8_t valid) { return valid != 0 ? value : std::nan(""); });
    }
    return raster;
}

Map readHeightmap(const Path& path, const MapOptions& options, const std::function<void(const Path&)>& admit)
{
    return at(path.string(), [&] { return mapFromRaster(readRaster(path, admit), path, options); });
}

} // namespace
} // namespace sightline

sightline::MapFileReader sightlineMapReader()
{
    return sightline::readHeightmap;
}
