# The programs spend their time in the core and in Qt. Optimising them fully would only slow a first build.
if(NOT MSVC)
    add_compile_options($<$<CONFIG:Release>:-O1>)
endif()

sightline_sources(sources options)
add_library(sightline_options STATIC ${sources})
target_link_libraries(sightline_options PUBLIC sightline_core PRIVATE CLI11::CLI11)

sightline_sources(sources cli)
sightline_program(sightline ${sources})
target_compile_definitions(sightline PRIVATE SIGHTLINE_VERSION="${PROJECT_VERSION}"
    SIGHTLINE_WORKBENCH=$<IF:$<BOOL:${SIGHTLINE_WORKBENCH}>,true,false>)
target_link_libraries(sightline PRIVATE sightline_options CLI11::CLI11)
add_dependencies(sightline sightline-modules)

file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/sightline)
file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/cluster ${PROJECT_BINARY_DIR}/share/sightline/cluster SYMBOLIC COPY_ON_ERROR)

if(SIGHTLINE_WORKBENCH)
    sightline_sources(sources scene scene/render lanes clip workbench/audit workbench/compare workbench/events workbench/inspector
        workbench/notes workbench/player workbench/rules workbench/sandbox workbench/session workbench/shots workbench/stealth
        workbench/timeline workbench/views workbench/widgets workbench/window workbench/tickets)
    # An object library, so that the linker keeps the shaders, which no symbol refers to.
    add_library(sightline_ui OBJECT ${sources})
    set_target_properties(sightline_ui PROPERTIES AUTOMOC ON)
    if(WIN32)
        # OpenGL's header brings the system's, which defines `near` and `far`.
        set_source_files_properties(scene/render/batch.cpp scene/render/renderer3d.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
    endif()
    qt_add_resources(sightline_ui shaders PREFIX / BASE ${PROJECT_SOURCE_DIR}/resources FILES
        ${PROJECT_SOURCE_DIR}/resources/shaders/scene.vert ${PROJECT_SOURCE_DIR}/resources/shaders/scene.frag
        ${PROJECT_SOURCE_DIR}/resources/shaders/flat.vert ${PROJECT_SOURCE_DIR}/resources/shaders/flat.frag)
    target_compile_definitions(sightline_ui PUBLIC QT_NO_KEYWORDS)
    target_link_libraries(sightline_ui PUBLIC sightline_options Qt6::Widgets Qt6::3DCore Qt6::3DRender)

    if(Qt6_VERSION VERSION_EQUAL 6.7.2 AND CMAKE_CXX_COMPILER_ID STREQUAL GNU)
        # conda-forge's release defines a constant in a header without `inline`, and GCC 15 emits it in every object.
        target_link_options(sightline_ui PUBLIC LINKER:--allow-multiple-definition)
    endif()

    sightline_program(sightline-workbench workbench/main.cpp)
    target_link_libraries(sightline-workbench PRIVATE sightline_ui)
    if(WIN32)
        target_sources(sightline-workbench PRIVATE ${PROJECT_SOURCE_DIR}/resources/desktop/icon.rc)
    endif()

    sightline_sources(sources clip/command)
    sightline_program(sightline-clip ${sources})
    target_link_libraries(sightline-clip PRIVATE sightline_ui)

    file(CREATE_LINK ${PROJECT_SOURCE_DIR}/replays ${PROJECT_BINARY_DIR}/share/sightline/replays SYMBOLIC COPY_ON_ERROR)
endif()
