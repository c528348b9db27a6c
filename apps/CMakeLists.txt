find_package(CLI11 2.6 REQUIRED)

add_library(crumple_effects STATIC effects/particles.cpp effects/scenery.cpp)
crumple_configure(crumple_effects)
target_compile_options(crumple_effects PRIVATE ${moderate_optimisation})
target_link_libraries(crumple_effects PUBLIC crumple::crumple crumple_scenes)

# What crash shares with the gallery.
add_library(crumple_crash_test STATIC crash/course.cpp crash/pulse.cpp crash/rigs.cpp crash/run.cpp)
crumple_configure(crumple_crash_test)
target_compile_options(crumple_crash_test PRIVATE ${minimal_optimisation})
target_link_libraries(crumple_crash_test PUBLIC crumple_effects crumple_scenes)

add_executable(crumple_program
    crash/crash.cpp crash/page.cpp crash/report.cpp crash/results.cpp crash/wreck.cpp
    exec.cpp main.cpp maneuver.cpp maneuver_car.cpp mcp.cpp program.cpp progress.cpp test.cpp)
crumple_configure(crumple_program)
target_compile_options(crumple_program PRIVATE ${minimal_optimisation})
set_target_properties(crumple_program PROPERTIES OUTPUT_NAME crumple PDB_NAME crumple_program)
target_link_libraries(crumple_program PRIVATE crumple::crumple crumple_crash_test crumple_lua CLI11::CLI11)
target_compile_definitions(crumple_program PRIVATE CRUMPLE_VERSION="${PROJECT_VERSION}")

if(CRUMPLE_BUILD_RENDERER)
    target_sources(crumple_crash_test PRIVATE crash/photograph.cpp)
    target_link_libraries(crumple_crash_test PUBLIC crumple::render)
    target_sources(crumple_program PRIVATE crash/film.cpp crash/pictures.cpp crash/webp.cpp pictures.cpp rigging/picture.cpp)
    target_link_libraries(crumple_program PRIVATE WebP::libwebpmux)
else()
    target_sources(crumple_program PRIVATE absent/renderer.cpp)
endif()

if(LINUX)
    target_sources(crumple_program PRIVATE play/launch.cpp rigging/decomposition.cpp rigging/scratch_file.cpp sibling.cpp)
else()
    target_sources(crumple_program PRIVATE absent/siblings.cpp)
endif()

# The program with those that it hands work to.
add_custom_target(crumple_programs DEPENDS crumple_program)

add_subdirectory(rigging)
target_link_libraries(crumple_program PRIVATE crumple_bare_model)

add_subdirectory(play)

if(CRUMPLE_BUILD_VIEWER)
    add_subdirectory(gallery)
endif()

# So that the linter knows how they compile.
add_library(crumple_absent OBJECT EXCLUDE_FROM_ALL absent/renderer.cpp absent/siblings.cpp)
crumple_configure(crumple_absent)
target_link_libraries(crumple_absent PRIVATE crumple_scenes)
