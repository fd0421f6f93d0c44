set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)

# A fused multiply-add rounds once where two operations round twice, and only some processors have one.
if(MSVC)
    if(MSVC_VERSION LESS 1930)
        message(FATAL_ERROR "Sightline needs Visual Studio 2022 or later. Before it, /fp:precise allowed fused multiply-adds.")
    endif()
    add_compile_options(/fp:precise $<$<CXX_COMPILER_ID:Clang>:/clang:-ffp-contract=off> /utf-8 /bigobj /W3)
else()
    add_compile_options(-ffp-contract=off -fno-math-errno -Wall -Wextra -Wpedantic -Wshadow)
endif()

if(WIN32)
    add_compile_definitions(NOMINMAX)
    # As much stack as Linux gives, so that nested input which is read there is read here.
    add_link_options($<IF:$<BOOL:${MSVC}>,/STACK:8388608,LINKER:--stack=8388608>)
endif()
# On Windows, GCC does not align the stack for the AVX registers that it spills there. It also counts on the registers
# that its own copy of an inline function spares, though the linker may choose another file's copy.
if(MINGW AND CMAKE_CXX_COMPILER_ID STREQUAL GNU)
    add_compile_options($<$<COMPILE_LANGUAGE:C,CXX>:-Wa,-muse-unaligned-vector-move,-mbig-obj> $<$<COMPILE_LANGUAGE:CXX>:-fno-ipa-ra>)
endif()

# Clang objects to what libstdc++ 12 does within std::stable_sort.
add_compile_options($<$<CXX_COMPILER_ID:Clang>:-Wno-deprecated-declarations>)

# For rounding in one instruction. Every x86-64 processor since 2011 has it.
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64" AND NOT MSVC)
    add_compile_options(-msse4.2)
endif()

find_program(MOLD_PROGRAM mold)
if(MOLD_PROGRAM AND LINUX)
    add_link_options(-fuse-ld=mold)
endif()

# Programs find the map modules through their run path or, on Windows, beside themselves.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/$<IF:$<BOOL:${WIN32}>,bin,lib>)

set(own_folder $ORIGIN)
if(APPLE)
    set(own_folder @loader_path)
elseif(WIN32)
    set(CMAKE_SHARED_MODULE_PREFIX "")
endif()
set(CMAKE_BUILD_RPATH ${own_folder}/../lib)

# As add_executable. On Windows, its manifest makes the program's arguments and paths UTF-8.
function(sightline_program name)
    add_executable(${name} ${ARGN})
    if(WIN32)
        target_sources(${name} PRIVATE ${PROJECT_SOURCE_DIR}/resources/desktop/utf8.$<IF:$<BOOL:${MSVC}>,manifest,rc>)
    endif()
endfunction()

# Sets `variable` to the sources of the given folders, without their subfolders.
function(sightline_sources variable)
    list(TRANSFORM ARGN APPEND "/*.cpp" OUTPUT_VARIABLE patterns)
    file(GLOB sources CONFIGURE_DEPENDS ${patterns})
    set(${variable} ${sources} PARENT_SCOPE)
endfunction()
