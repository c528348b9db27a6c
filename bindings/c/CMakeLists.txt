add_library(crumple_c_calls OBJECT actions.cpp drawing.cpp errors.cpp fleets.cpp hosts.cpp prefabs.cpp queries.cpp records.cpp worlds.cpp)
crumple_configure(crumple_c_calls)
target_compile_options(crumple_c_calls PRIVATE ${moderate_optimisation})
crumple_build_on_demand(crumple_c_calls)
target_link_libraries(crumple_c_calls PUBLIC crumple::crumple)
target_compile_definitions(crumple_c_calls PRIVATE CRUMPLE_VERSION="${PROJECT_VERSION}")

# It holds the simulation itself, so that a plug-in ships one library whose binary interface only ever grows.
crumple_add_shared_library(crumple_c
    NAME crumple_c SOVERSION ${PROJECT_VERSION_MAJOR} EXPORTS ${CMAKE_CURRENT_SOURCE_DIR}/exports.map
    LAYERS crumple_c_calls)
add_library(crumple::c ALIAS crumple_c)
