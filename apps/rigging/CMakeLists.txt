# What crash and play share with rig.
add_library(crumple_bare_model STATIC bare_model.cpp flags.cpp scratch_file.cpp)
target_link_libraries(crumple_bare_model PUBLIC crumple_rig)

add_library(crumple_rig_command OBJECT command.cpp decomposition.cpp picture.cpp report.cpp scene.cpp)
target_link_libraries(crumple_rig_command PUBLIC crumple::crumple crumple::render crumple_scenes)
target_link_libraries(crumple_program PRIVATE crumple_rig_command)

foreach(target crumple_bare_model crumple_rig_command)
    crumple_configure(${target})
    target_compile_options(${target} PRIVATE ${light_optimisation})
endforeach()

if(CRUMPLE_BUILD_DECOMPOSER)
    find_package(coacd REQUIRED)
    add_executable(crumple_decomposer decomposer.cpp)
    crumple_configure(crumple_decomposer)
    set_target_properties(crumple_decomposer PROPERTIES OUTPUT_NAME crumple-decompose)
    target_link_libraries(crumple_decomposer PRIVATE CoACD::_coacd)
    add_dependencies(crumple_programs crumple_decomposer)
endif()
