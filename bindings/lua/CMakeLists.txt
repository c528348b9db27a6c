find_package(Lua 5.4 EXACT REQUIRED)

# Editing it configures again, so the header exists before any build or lint.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS prelude.lua)
file(READ prelude.lua CRUMPLE_PRELUDE)
file(CONFIGURE OUTPUT generated/prelude.inc CONTENT "R\"lua(@CRUMPLE_PRELUDE@)lua\"\n" @ONLY)

add_library(crumple_lua STATIC bodies.cpp host_memory.cpp machine.cpp pattern_cost.cpp script.cpp standard_library.cpp
                               values.cpp)
crumple_configure(crumple_lua)
target_compile_options(crumple_lua PRIVATE ${light_optimisation})
target_include_directories(crumple_lua INTERFACE ${PROJECT_SOURCE_DIR} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated)
target_include_directories(crumple_lua SYSTEM PRIVATE ${LUA_INCLUDE_DIR})
target_link_libraries(crumple_lua PUBLIC crumple::crumple PRIVATE ${LUA_LIBRARY})
