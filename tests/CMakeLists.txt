find_package(GTest REQUIRED)
include(GoogleTest)

if(NOT WIN32)
    sightline_sources(sources bench)
    add_executable(sightline-bench ${sources} support/planted_fault.cpp)
    target_link_libraries(sightline-bench PRIVATE sightline_core embree simdjson::simdjson)
    target_compile_definitions(sightline-bench PRIVATE EMBREE_MAJOR=${embree_VERSION_MAJOR})
endif()

# Tests spend their time in the optimised library; optimising them as well would only slow the build.
add_compile_options(-O0)
if(MINGW AND CMAKE_CROSSCOMPILING)
    # GNU ld takes many minutes over unoptimised objects for Windows.
    add_link_options(-fno-use-linker-plugin -wrapper ${PROJECT_SOURCE_DIR}/cmake/link-with-lld)
endif()
add_compile_definitions(SIGHTLINE_SOURCE="${PROJECT_SOURCE_DIR}" SIGHTLINE_PROGRAM="$<TARGET_FILE:sightline>")

file(GLOB_RECURSE core_tests CONFIGURE_DEPENDS core/*.cpp)
sightline_sources(sources support app/cli sdk)
if(WIN32)
    # These drive programs of Linux.
    list(FILTER sources EXCLUDE REGEX "/(csharp|godot|spring)_test.cpp$")
endif()
sightline_program(sightline-tests ${core_tests} ${sources})
target_link_libraries(sightline-tests PRIVATE sightline_core sightline_schema sightline_library PkgConfig::Highway PkgConfig::XxHash
    GTest::gmock_main)
target_link_libraries(sightline-tests PRIVATE sightline_draco meshoptimizer::meshoptimizer)
add_dependencies(sightline-tests sightline sightline-example-c)
if(TARGET sightline-gpu)
    target_compile_definitions(sightline-tests PRIVATE SIGHTLINE_GPU)
endif()
gtest_discover_tests(sightline-tests DISCOVERY_MODE PRE_TEST NO_PRETTY_VALUES)

add_library(sightline_fuzzing OBJECT fuzz/parsers.cpp fuzz/main.cpp)
target_link_libraries(sightline_fuzzing
    PUBLIC sightline_core sightline_schema LibArchive::LibArchive PkgConfig::Nettle ZLIB::ZLIB)
if(SIGHTLINE_FUZZER)
    add_executable(sightline-fuzz)
    target_link_libraries(sightline-fuzz PRIVATE sightline_fuzzing)
    target_link_options(sightline-fuzz PRIVATE -fsanitize=fuzzer)
endif()

add_test(NAME GoldenDigests COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/scripts/digests $<TARGET_FILE:sightline>)
if(SIGHTLINE_MAP_MODULES)
    add_test(NAME Refusals COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/scripts/refusals $<TARGET_FILE:sightline>)
endif()
add_test(NAME Cluster COMMAND /usr/bin/python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/app/cluster/cluster_test.py $<TARGET_FILE:sightline>)
add_test(NAME Schemas COMMAND /usr/bin/python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/scripts/schemas.py $<TARGET_FILE:sightline>)

if(SIGHTLINE_WORKBENCH)
    add_test(NAME Samples COMMAND env SIGHTLINE=$<TARGET_FILE:sightline> ${PROJECT_SOURCE_DIR}/scripts/docs check)
    add_test(NAME Installed COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/scripts/installed ${PROJECT_BINARY_DIR})
    add_test(NAME Manual COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/scripts/manual $<TARGET_FILE:sightline>)
    set_tests_properties(Manual PROPERTIES SKIP_RETURN_CODE 77)
    add_executable(sightline-bench-clip bench/clip/main.cpp)
    target_link_libraries(sightline-bench-clip PRIVATE sightline_ui)

    find_package(Qt6 REQUIRED COMPONENTS Test)
    sightline_sources(sources app/workbench)
    sightline_program(sightline-workbench-tests ${sources} support/files.cpp)
    target_link_libraries(sightline-workbench-tests PRIVATE sightline_ui Qt6::Test GTest::gmock)
    add_test(NAME Workbench
        COMMAND xvfb-run --auto-servernum "--server-args=-screen 0 1600x1000x24" $<TARGET_FILE:sightline-workbench-tests>)
endif()
