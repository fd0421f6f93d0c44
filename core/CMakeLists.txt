set(generated ${PROJECT_BINARY_DIR}/generated)
file(MAKE_DIRECTORY ${generated})

# Presets are compiled in, so the program needs no files beside it.
file(GLOB preset_files CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/resources/presets/*.toml)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${preset_files})
foreach(preset_file IN LISTS preset_files)
    cmake_path(GET preset_file STEM LAST_ONLY preset_name)
    file(READ ${preset_file} preset_text)
    string(APPEND PRESETS "    Preset{\"${preset_name}\", R\"toml(${preset_text})toml\"},\n")
endforeach()
configure_file(data/rules/presets.h.in ${generated}/presets.h @ONLY)

# So are the templates of pages. A dot in a template's name would mean a field, so "head.html" is "head_html".
file(GLOB template_files CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/resources/report/*)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${template_files})
foreach(template_file IN LISTS template_files)
    cmake_path(GET template_file FILENAME template_name)
    string(MAKE_C_IDENTIFIER ${template_name} template_name)
    file(READ ${template_file} template_text)
    string(APPEND TEMPLATES "    Template{\"${template_name}\", R\"page(${template_text})page\"},\n")
endforeach()
configure_file(tools/pages/templates.h.in ${generated}/templates.h @ONLY)

set(CAPNPC_SRC_PREFIX ${PROJECT_SOURCE_DIR}/schemas)
set(CAPNPC_OUTPUT_DIR ${generated})
capnp_generate_cpp(schema_sources schema_headers ${PROJECT_SOURCE_DIR}/schemas/replay.capnp)
add_library(sightline_schema STATIC ${schema_sources})
set_target_properties(sightline_schema PROPERTIES UNITY_BUILD OFF)
target_include_directories(sightline_schema SYSTEM PUBLIC ${generated})
target_compile_options(sightline_schema PRIVATE $<IF:$<BOOL:${MSVC}>,/FI,-include> ${CMAKE_CURRENT_SOURCE_DIR}/data/replay/capnp_compat.h)
target_link_libraries(sightline_schema PUBLIC CapnProto::capnp)

# Every source below this folder, so that a new system or importer needs no line here.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/foundation/platform/|_module\\.cpp$")
sightline_sources(kernels world/rays/wide)
add_library(sightline_core STATIC ${sources})
if(WIN32)
    # Its system header defines `near` and `far`, so no other source may share its translation unit.
    target_sources(sightline_core PRIVATE foundation/platform/windows.cpp)
    set_source_files_properties(foundation/platform/windows.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
else()
    target_sources(sightline_core PRIVATE foundation/platform/posix.cpp)
endif()
set_source_files_properties(${kernels} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON
    COMPILE_DEFINITIONS "HWY_DISABLED_TARGETS=(HWY_SSSE3|HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128)")
target_include_directories(sightline_core PUBLIC ${PROJECT_SOURCE_DIR})
target_include_directories(sightline_core SYSTEM PRIVATE ${DATE_INCLUDE_DIR} ${MUSTACHE_INCLUDE_DIR} ${PROTOZERO_INCLUDE_DIR} ${RECAST_INCLUDE_DIR})
target_link_libraries(sightline_core
    PUBLIC fmt::fmt nlohmann_json::nlohmann_json TBB::tbb
    PRIVATE sightline_schema embree PkgConfig::Highway PkgConfig::Nettle PkgConfig::Utf8proc PkgConfig::XxHash PkgConfig::Zstd simdjson::simdjson
            tomlplusplus::tomlplusplus LibArchive::LibArchive PNG::PNG ZLIB::ZLIB ${RECAST_LIBRARY} ${DETOUR_LIBRARY} ${CMAKE_DL_LIBS})

target_compile_definitions(sightline_core PRIVATE EMBREE_MAJOR=${embree_VERSION_MAJOR})

set(modules "")
if(SIGHTLINE_GDAL)
    add_library(sightline-heightmaps MODULE data/import/heightmap/gdal_module.cpp data/import/heightmap/projection_module.cpp)
    target_link_libraries(sightline-heightmaps PRIVATE sightline_core GDAL::GDAL)
    list(APPEND modules sightline-heightmaps)
endif()
if(SIGHTLINE_MAP_MODULES)
    add_library(sightline-meshes MODULE data/import/mesh/gltf_module.cpp)
    target_link_libraries(sightline-meshes PRIVATE sightline_core PkgConfig::Draco meshoptimizer::meshoptimizer)
    list(APPEND modules sightline-meshes)
endif()
add_custom_target(sightline-modules DEPENDS ${modules})
set(sightline_modules ${modules} PARENT_SCOPE)
