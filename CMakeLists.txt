cmake_minimum_required(VERSION 3.25)

find_program(CCACHE_PROGRAM ccache)
if(CCACHE_PROGRAM AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
    set(CMAKE_CXX_COMPILER_LAUNCHER ${CCACHE_PROGRAM})
endif()

project(Sightline VERSION 0.1.0 LANGUAGES C CXX)

option(SIGHTLINE_WORKBENCH "Build the Qt workbench" ON)
option(SIGHTLINE_MAP_MODULES "Build the readers of heightmaps and meshes" ON)
option(SIGHTLINE_FUZZER "Link the fuzzer, with Clang" OFF)
include(CTest)
include(GNUInstallDirs)
include(cmake/Compiler.cmake)
include(cmake/Dependencies.cmake)

add_subdirectory(core)
add_subdirectory(app)
add_subdirectory(sdk)
include(cmake/Install.cmake)
if(BUILD_TESTING)
    add_subdirectory(tests)
endif()
