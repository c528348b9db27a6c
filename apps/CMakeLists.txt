find_package(CLI11 2.6 REQUIRED)
find_package(WebP REQUIRED)

add_library(crumple_effects STATIC effects/particles.cpp effects/scenery.cpp)
crumple_configure(crumple_effects)
target_compile_options(crumple_effects PRIVATE ${moderate_optimisation})
target_link_libraries(crumple_effects PUBLIC crumple::crumple crumple_scenes)

# What crash shares with the gallery.
add_library(crumple_crash_test STATIC
    crash/course.cpp crash/photograph.cpp crash/pulse.cpp crash/rigs.cpp crash/run.cpp)
crumple_configure(crumple_crash_test)
target_compile_options(crumple_crash_test PRIVATE ${minimal_optimisation})
target_link_libraries(crumple_crash_test PUBLIC crumple::render crumple_effects crumple_scenes)

add_executable(crumple_program
    crash/crash.cpp crash/film.cpp crash/page.cpp crash/pictures.cpp crash/report.cpp
    crash/results.cpp crash/webp.cpp crash/wreck.cpp progress.cpp sibling.cpp
    exec.cpp main.cpp maneuver.cpp maneuver_car.cpp mcp.cpp pictures.cpp program.cpp test.cpp)
crumple_configure(crumple_program)
target_compile_options(crumple_program PRIVATE ${minimal_optimisation})
set_target_properties(crumple_program PROPERTIES OUTPUT_NAME crumple)
target_link_libraries(crumple_program PRIVATE crumple::crumple crumple::render crumple_scenes CLI11::CLI11)
target_link_libraries(crumple_program PRIVATE crumple_crash_test crumple_lua WebP::libwebpmux)
target_compile_definitions(crumple_program PRIVATE CRUMPLE_VERSION="${PROJECT_VERSION}")

# The program with those that it hands work to.
add_custom_target(crumple_programs DEPENDS crumple_program)

add_subdirectory(rigging)
target_link_libraries(crumple_program PRIVATE crumple_bare_model)

add_subdirectory(play)

if(CRUMPLE_BUILD_VIEWER)
    add_subdirectory(gallery)
endif()
