add_library(sightline_library SHARED cpp/library.cpp)
add_library(Sightline::sightline ALIAS sightline_library)
add_dependencies(sightline_library sightline-modules)
set_target_properties(sightline_library PROPERTIES
    OUTPUT_NAME sightline EXPORT_NAME sightline VERSION ${PROJECT_VERSION} SOVERSION 0 VISIBILITY_INLINES_HIDDEN ON
    DEFINE_SYMBOL SIGHTLINE_BUILDING)
target_compile_features(sightline_library INTERFACE cxx_std_17)
target_include_directories(sightline_library INTERFACE
    $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_link_libraries(sightline_library PRIVATE sightline_core simdjson::simdjson)

if(BUILD_TESTING)
    add_executable(sightline-example-c c/example.c)
    set_target_properties(sightline-example-c PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF UNITY_BUILD OFF)
    target_compile_options(sightline-example-c PRIVATE $<$<NOT:$<BOOL:${MSVC}>>:-Wconversion>)
endif()
