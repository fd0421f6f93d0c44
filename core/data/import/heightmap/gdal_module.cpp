#include "core/data/import/heightmap/projection.h"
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
/// this one, and so it is told that there are none but a world file, a projection and an ESRI header.
Dataset openDataset(const Path& path, const std::function<void(const Path&)>& admit)
{
    constexpr std::array<const char*, 8> kDrivers{
        "GTiff", "PNG", "AAIGrid", "BMP", "SRTMHGT", "BT", "Terragen", nullptr};
    constexpr std::array<const char*, 3> kHeaderDriver{"ENVI", "EHdr", nullptr};
    const bool hasHeader = hasExtension(path, ".bil .flt");
    [[maybe_unused]] static const bool registered = [] {
        for (const auto add : {GDALRegister_GTiff, GDALRegister_PNG, GDALRegister_AAIGrid, GDALRegister_BMP,
                 GDALRegister_SRTMHGT, GDALRegister_BT, GDALRegister_Terragen, GDALRegister_ENVI, GDALRegister_EHdr})
            add();
        return true;
    }();
    const Path file = std::filesystem::canonical(path);
    std::vector<std::string> names{file.filename().string()};
    for (const std::string& extension :
        split(hasHeader ? ".prj .PRJ .hdr .HDR .blw .stx .clr .rep" : ".prj .PRJ .tfw", " ")) {
        const Path beside = Path(file).replace_extension(extension);
        admit(beside);
        if (std::error_code ignored; !std::filesystem::exists(beside, ignored))
            continue;
        openFile(beside); // Some drivers read these unasked, and a pipe would hang them.
        names.push_back(beside.filename().string());
    }
    if (hasHeader && std::ranges::none_of(names, [](const std::string& name) { return extensionOf(name) == ".hdr"; }))
        refuse("needs its header beside it, as {}.hdr", file.stem().string());
    std::vector<const char*> siblings(names.size() + 1);
    std::ranges::transform(names, siblings.begin(), &std::string::c_str);
    constexpr std::array<const char*, 2> kOptions{"@DATATYPE=Float64", nullptr}; // Else an .asc is read in floats.
    Dataset dataset(GDALOpenEx(file.string().c_str(), GDAL_OF_RASTER | GDAL_OF_READONLY,
                        hasHeader ? kHeaderDriver.data() : kDrivers.data(), kOptions.data(), siblings.data()),
        GDALClose);
    if (!dataset || GDALGetRasterCount(dataset.get()) == 0)
        refuse("cannot be read as a heightmap; it is damaged, or not what its name says");
    return dataset;
}

std::string_view driverOf(const Dataset& dataset)
{
    return GDALGetDriverShortName(GDALGetDatasetDriver(dataset.get()));
}

/// Without PROJ's database, GDAL silently drops a file's units and projection. conda-forge's PROJ does not find its
/// own, and another program may have left PROJ_DATA set to a different version's.
bool opensProjectionDatabase()
{
    const auto opens = [] {
        const std::unique_ptr<void, decltype(&OSRRelease)> reference(OSRNewSpatialReference(nullptr), OSRRelease);
        return OSRImportFromEPSG(reference.get(), 4326) == OGRERR_NONE;
    };
    if (opens())
        return true;
    const std::string folder = (ownProgram().parent_path() / SIGHTLINE_PROJ_DATA).string();
    OSRSetPROJSearchPaths(std::array<const char*, 2>{folder.c_str(), nullptr}.data());
    return opens();
}

/// Nothing unless the file places itself on the earth, in which case its values are heights.
std::optional<std::array<double, 6>> placementOf(const Dataset& dataset)
{
    std::array<double, 6> transform{};
    if (GDALGetGeoTransform(dataset.get(), transform.data()) != CE_None)
        return std::nullopt;
    if (!(transform[1] > 0) || transform[2] != 0 || transform[4] != 0 || transform[5] == 0)
        refuse("its rows do not run from west to east; straighten it with gdalwarp");
    return transform;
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
            std::is_same_v<Value, double>      ? GDT_Float64
                : std::is_same_v<Value, float> ? GDT_Float32
                                               : GDT_Byte,
            0, 0)
            != CE_None
        || CPLGetLastErrorType() != CE_None)
        refuse("the heightmap is cut or damaged: {}", CPLGetLastErrorMsg());
    return samples;
}

void readPicture(const Dataset& dataset, GDALRasterBandH band, Raster& raster)
{
    GDALColorTableH palette = GDALGetRasterColorTable(band);
    const int typeBits = GDALGetDataTypeSizeBits(GDALGetRasterDataType(band));
    if (palette == nullptr) {
        // GDAL widens the type of a picture with fewer bits, but not its values.
        const char* bits = GDALGetMetadataItem(band, "NBITS", "IMAGE_STRUCTURE");
        raster.fullScale = std::exp2(parseNumber(bits != nullptr ? bits : "").value_or(typeBits)) - 1;
        if (GDALGetRasterCount(dataset.get()) >= 3)
            readColours(raster, samplesOf<float>(GDALGetRasterBand(dataset.get(), 2)),
                samplesOf<float>(GDALGetRasterBand(dataset.get(), 3)));
        return;
    }
    if (typeBits > 8)
        refuse("has 16 bits and a palette, or white as zero; save it as plain grey");
    std::array<std::vector<float>, 2> others;
    for (double& value : raster.grid.values) {
        const GDALColorEntry* entry = std::isnan(value) ? nullptr : GDALGetColorEntry(palette, static_cast<int>(value));
        value = entry != nullptr ? entry->c1 : std::nan("");
        others[0].push_back(entry != nullptr ? static_cast<float>(entry->c2) : 0);
        others[1].push_back(entry != nullptr ? static_cast<float>(entry->c3) : 0);
    }
    raster.fullScale = UINT8_MAX;
    readColours(raster, others[0], others[1]);
}

/// What surveys commonly leave unsaid.
void noteUnstated(const Dataset& dataset, GDALRasterBandH band, Raster& raster)
{
    OGRSpatialReferenceH reference = GDALGetSpatialRef(dataset.get());
    if (reference != nullptr && OSRIsProjected(reference) != 0 && OSRGetLinearUnits(reference, nullptr) < 0.9
        && *GDALGetRasterUnitType(band) == '\0')
        raster.doubts.push_back(
            storedDoubt("input", "its cells are in feet, and its heights name no unit and are taken as metres",
                "save it as a GeoTIFF and name the unit, as with gdal_edit.py -units ft", {{Doubted::Map}}));
    // An ESRI header without PIXELTYPE is unsigned, but no hill is 49 km high beside ground that is low.
    std::vector<double>& values = raster.grid.values;
    const auto countOver
        = [&](double height) { return std::ranges::count_if(values, [=](double value) { return value >= height; }); };
    if (driverOf(dataset) != "EHdr" || GDALGetRasterDataType(band) != GDT_UInt16 || countOver(49152) == 0
        || countOver(16384) > countOver(49152))
        return;
    const double noData = GDALGetRasterNoDataValue(band, nullptr);
    for (double& value : values)
        value = value < 49152 ? value : value - 65536 == noData ? std::nan("") : value - 65536;
    raster.doubts.push_back(storedDoubt(
        "input", "its values near 65535 are taken as heights below zero", "add PIXELTYPE SIGNEDINT to its header"));
}

void checkSizes(const Dataset& dataset, GDALRasterBandH band, const MapSetting& setting)
{
    checkRasterSize(GDALGetRasterXSize(dataset.get()), GDALGetRasterYSize(dataset.get()), setting);
    // GDAL reads whole blocks, of all bands, and a block may be larger than the picture.
    int wide = 0;
    int high = 0;
    GDALGetBlockSize(band, &wide, &high);
    checkRasterSize(wide, high);
    if (GDALGetRasterCount(dataset.get()) > 4)
        refuse("has too many bands to be a heightmap");
}

Raster readRaster(const Path& path, const MapOptions& options, const MapSetting& setting)
{
    const CPLErrorHandlerPusher quiet(CPLQuietErrorHandler);
    const CPLConfigOptionSetter noAuxiliaryFiles("GDAL_PAM_ENABLED", "NO", false);
    const Dataset dataset = openDataset(path, setting.admit);
    const auto transform = placementOf(dataset);
    if (transform && !opensProjectionDatabase())
        refuse("its units and projection cannot be read without PROJ's proj.db; name that file's folder in PROJ_DATA");
    GDALRasterBandH band = GDALGetRasterBand(dataset.get(), 1);
    checkSizes(dataset, band, setting);
    Raster raster;
    raster.grid.columns = GDALGetRasterXSize(dataset.get());
    raster.grid.rows = GDALGetRasterYSize(dataset.get());
    if (driverOf(dataset) == "AAIGrid")
        checkAsciiGrid(path, std::size_t{raster.grid.columns} * raster.grid.rows);
    std::vector<double>& values = raster.grid.values = samplesOf<double>(band);

    const GDALDataType type = GDALGetRasterDataType(band);
    if (hasExtension(path, ".bil .flt")
        && std::filesystem::file_size(path) < values.size() * GDALGetDataTypeSizeBytes(type))
        refuse("is shorter than its header says");
    // The mask covers no-data values and transparency alike.
    if ((GDALGetMaskFlags(band) & GMF_ALL_VALID) == 0) {
        std::ranges::transform(values, samplesOf<std::uint8_t>(GDALGetMaskBand(band)), values.begin(),
            [](double value, std::uint8_t valid) { return valid != 0 ? value : std::nan(""); });
    }
    const char* pixelType = GDALGetMetadataItem(band, "PIXELTYPE", "IMAGE_STRUCTURE");
    const bool signedBytes = type == GDT_Byte && pixelType != nullptr && std::string_view(pixelType) == "SIGNEDBYTE";
    if (!transform && !signedBytes && (type == GDT_Byte || type == GDT_UInt16)) {
        readPicture(dataset, band, raster);
    } else {
        if (GDALGetRasterColorInterpretation(band) == GCI_RedBand)
            refuse("is a colour picture of the land, and holds no heights");
        noteUnstated(dataset, band, raster);
        const double metres = metresInUnitOf(band);
        const auto [scale, offset] = std::pair(GDALGetRasterScale(band, nullptr), GDALGetRasterOffset(band, nullptr));
        for (double& value : values)
            value = ((signedBytes && value > INT8_MAX ? value - 256 : value) * scale + offset) * metres;
    }
    // GDAL turns Terragen's rows north first, but gives them a positive step. Such a file has a cell, but no place.
    if (transform && driverOf(dataset) == "Terragen") {
        raster.cell = (*transform)[1];
    } else if (transform) {
        raster.southFirst = (*transform)[5] > 0;
        placeOnEarth(raster, *transform, GDALGetSpatialRef(dataset.get()), options, setting);
    }
    return raster;
}

MapFile readHeightmap(const Path& path, const MapOptions& options, const MapSetting& setting)
{
    return at(path.string(), [&] { return mapFromRaster(readRaster(path, options, setting), path, options, setting); });
}

} // namespace
} // namespace sightline

sightline::MapFileReader sightlineMapReader()
{
    return sightline::readHeightmap;
}
