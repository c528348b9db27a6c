add_library(crumple_c_calls OBJECT actions.cpp drawing.cpp errors.cpp fleets.cpp hosts.cpp prefabs.cpp queries.cpp records.cpp worlds.cpp)
crumple_configure(crumple_c_calls)
target_compile_options(crumple_c_calls PRIVATE ${moderate_optimisation})
crumple_build_on_demand(crumple_c_calls)
target_link_libraries(crumple_c_calls PUBLIC crumple::crumple)
target_compile_definitions(crumple_c_calls PRIVATE CRUMPLE_VERSION="${PROJECT_VERSION}")

if(EMSCRIPTEN)
    add_library(crumple_c STATIC)
    target_link_libraries(crumple_c PUBLIC crumple_c_calls)
else()
    # It holds the simulation itself, so that a plug-in ships one library whose binary interface only ever grows.
    crumple_add_shared_library(crumple_c
        NAME crumple_c SOVERSION ${PROJECT_VERSION_MAJOR} EXPORTS ${CMAKE_CURRENT_SOURCE_DIR}/exports.map
        LAYERS crumple_c_calls)
endif()
add_library(crumple::c ALIAS crumple_c)

# The name of each function of the header, for the linkers that want a list.
set(header ${PROJECT_SOURCE_DIR}/include/crumple/crumple.h)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${header})
file(STRINGS ${header} functions REGEX "^[A-Za-z][^(]* crumple_[a-z0-9_]+\\(")
list(TRANSFORM functions REPLACE "^[^(]* (crumple_[a-z0-9_]+)\\(.*" "\\1")
set_target_properties(crumple_c PROPERTIES FUNCTIONS "${functions}")

if(MSVC)
    list(JOIN functions "\n" lines)
    file(CONFIGURE OUTPUT exports.def CONTENT "EXPORTS\n@lines@\n" @ONLY)
    target_sources(crumple_c PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/exports.def)
endif()
