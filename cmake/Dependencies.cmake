find_package(PkgConfig REQUIRED)
pkg_check_modules(Highway REQUIRED IMPORTED_TARGET libhwy)
pkg_check_modules(Nettle REQUIRED IMPORTED_TARGET nettle)
pkg_check_modules(Utf8proc REQUIRED IMPORTED_TARGET libutf8proc)
pkg_check_modules(XxHash REQUIRED IMPORTED_TARGET libxxhash)
pkg_check_modules(Zstd REQUIRED IMPORTED_TARGET libzstd)


find_package(CapnProto REQUIRED)
find_package(CLI11 REQUIRED)
find_package(embree REQUIRED)
find_package(fmt REQUIRED)

find_package(LibArchive REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(PNG REQUIRED)
find_package(simdjson REQUIRED)
find_package(TBB REQUIRED)
find_package(tomlplusplus REQUIRED)
find_package(ZLIB REQUIRED)

find_path(DATE_INCLUDE_DIR date/date.h REQUIRED)
find_path(MUSTACHE_INCLUDE_DIR kainjow/mustache.hpp REQUIRED)
find_path(PROTOZERO_INCLUDE_DIR protozero/pbf_reader.hpp REQUIRED)

# Debian ships Recast with neither a CMake package nor a pkg-config file.
find_path(RECAST_INCLUDE_DIR recastnavigation/Recast.h REQUIRED)
find_library(RECAST_LIBRARY Recast REQUIRED)
find_library(DETOUR_LIBRARY Detour REQUIRED)

if(SIGHTLINE_MAP_MODULES)
    pkg_check_modules(Draco REQUIRED IMPORTED_TARGET draco)
    find_package(meshoptimizer CONFIG REQUIRED)
    find_package(GDAL CONFIG REQUIRED)
endif()
if(SIGHTLINE_WORKBENCH)
    find_package(Qt6 REQUIRED COMPONENTS Widgets 3DCore 3DRender)
endif()
