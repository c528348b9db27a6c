add_library(crumple_scenes STATIC derby.cpp everything.cpp race.cpp random_edits.cpp scenes.cpp)
crumple_configure(crumple_scenes)
target_compile_options(crumple_scenes PRIVATE ${minimal_optimisation})
crumple_build_on_demand(crumple_scenes)
target_include_directories(crumple_scenes PUBLIC ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(crumple_scenes PUBLIC crumple_rig)

# The viewer plays this example's game too, whether or not the examples are built.
add_library(crumple_demolition STATIC EXCLUDE_FROM_ALL ${PROJECT_SOURCE_DIR}/examples/demolition/race.cpp)
crumple_configure(crumple_demolition)
target_compile_options(crumple_demolition PRIVATE ${no_optimisation})
target_link_libraries(crumple_demolition PUBLIC crumple::crumple)
target_include_directories(crumple_demolition INTERFACE ${PROJECT_SOURCE_DIR})
