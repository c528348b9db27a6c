# What crash and play share with rig.
add_library(crumple_bare_model STATIC bare_model.cpp flags.cpp)
target_link_libraries(crumple_bare_model PUBLIC crumple::crumple)
target_include_directories(crumple_bare_model PRIVATE ${PROJECT_SOURCE_DIR})
crumple_configure(crumple_bare_model)
target_compile_options(crumple_bare_model PRIVATE ${minimal_optimisation})

target_sources(crumple_program PRIVATE command.cpp report.cpp)

if(CRUMPLE_BUILD_DECOMPOSER)
    find_package(coacd REQUIRED)
    add_executable(crumple_decomposer decomposer.cpp)
    crumple_configure(crumple_decomposer)
    set_target_properties(crumple_decomposer PROPERTIES OUTPUT_NAME crumple-decompose)
    target_link_libraries(crumple_decomposer PRIVATE crumple_platform CoACD::_coacd)
    add_dependencies(crumple_programs crumple_decomposer)
endif()
