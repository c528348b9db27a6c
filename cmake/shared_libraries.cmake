# The shared libraries, linked from the objects that the layers have already compiled.

# crumple_add_shared_library(<target> NAME <file name> SOVERSION <n> EXPORTS <version script> LAYERS <targets>
#                            [USES <shared libraries>])
function(crumple_add_shared_library target)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "NAME;SOVERSION;EXPORTS" "LAYERS;USES")
    list(TRANSFORM arg_LAYERS REPLACE "(.+)" "$<TARGET_OBJECTS:\\1>" OUTPUT_VARIABLE objects)
    add_library(${target} SHARED ${objects})
    crumple_build_on_demand(${target})
    target_include_directories(${target} INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
    target_link_libraries(${target} PUBLIC ${arg_USES} PRIVATE ${arg_LAYERS})
    if(LINUX)
        # From GCC 13 on, merely including <iostream>, as Draco's headers do, leaves a marker that an older libstdc++
        # lacks. It stands for the standard streams, which no library here uses. older_libstdcxx.cpp does the rest.
        target_link_options(${target} PRIVATE
            LINKER:--version-script=${arg_EXPORTS},--as-needed,--defsym=_ZSt21ios_base_library_initv=0)
        # A sanitizer's runtime is in the program.
        if(NOT CMAKE_CXX_FLAGS MATCHES "-fsanitize")
            target_link_options(${target} PRIVATE LINKER:--no-undefined)
        endif()
    elseif(MINGW)
        target_link_options(${target} PRIVATE LINKER:--export-all-symbols,--version-script=${arg_EXPORTS})
    endif()
    if(WIN32)
        set_target_properties(${target} PROPERTIES PREFIX "" ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
    endif()
    set_target_properties(${target} PROPERTIES
        OUTPUT_NAME ${arg_NAME} VERSION ${PROJECT_VERSION} SOVERSION ${arg_SOVERSION} LINKER_LANGUAGE CXX
        LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib LINK_DEPENDS ${arg_EXPORTS})
endfunction()

# Writes a version script for what some headers mark CRUMPLE_API. Hidden visibility alone would also export instances of
# the standard library's templates, and the private types that are nested in a public class.
function(crumple_write_exports file)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${ARGN})
    set(names "")
    set(patterns "")
    foreach(header IN LISTS ARGN)
        file(READ ${header} text)
        # The library's own arithmetic has the same names, outside this namespace.
        if(text MATCHES "\nnamespace vec {")
            string(REGEX REPLACE "\nnamespace vec {[^}]*}" "" text "${text}")
            string(APPEND patterns "crumple::vec::*;\n")
        endif()
        string(REGEX MATCHALL "\n(class|struct) CRUMPLE_API [A-Za-z0-9]+|\nCRUMPLE_API [^(]+" declarations "${text}")
        list(TRANSFORM declarations REPLACE ".*[ \n&*]" "")
        if(text MATCHES "\nnamespace crumple::([a-z]+) {")
            list(TRANSFORM declarations PREPEND "${CMAKE_MATCH_1}::")
        endif()
        list(APPEND names ${declarations})
    endforeach()
    list(REMOVE_DUPLICATES names)

    foreach(name IN LISTS names)
        if(name MATCHES "^[A-Z]")
            # Members start with a small letter, and nested types do not. A constructor from a std::unique_ptr is private.
            string(APPEND patterns "crumple::${name}::[!A-Z]*; crumple::${name}::${name}?[!s]*; "
                                   "crumple::${name}::${name}?std::[!u]*; *for?crumple::${name};\n")
        else()
            string(APPEND patterns "crumple::${name}[!a-z_]*;\n")
        endif()
    endforeach()
    file(CONFIGURE OUTPUT ${file} CONTENT "{ global: extern \"C++\" {\n@patterns@}; local: *; };\n" @ONLY)
endfunction()

# Adding a field to a description changes its layout, so the C++ libraries are binary compatible within a minor version.
set(crumple_cpp_soversion ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})

file(GLOB crumple_headers CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/include/crumple/*.hpp)
set(crumple_render_header ${PROJECT_SOURCE_DIR}/include/crumple/render.hpp)
list(REMOVE_ITEM crumple_headers ${crumple_render_header})
crumple_write_exports(${PROJECT_BINARY_DIR}/crumple.map ${crumple_headers})

# Replication reaches into the world, so it has to be in the same library.
crumple_add_shared_library(crumple_shared
    NAME crumple SOVERSION ${crumple_cpp_soversion} EXPORTS ${PROJECT_BINARY_DIR}/crumple.map
    LAYERS crumple_platform crumple_core crumple_assets crumple_vehicle crumple_vessel crumple_world crumple_recording crumple_rig
           crumple_control crumple_maneuver crumple_mcp)
target_compile_features(crumple_shared INTERFACE cxx_std_20)
if(CRUMPLE_BUILD_NET)
    target_sources(crumple_shared PRIVATE $<TARGET_OBJECTS:crumple_net>)
    target_link_libraries(crumple_shared PRIVATE crumple_net)
endif()

if(CRUMPLE_BUILD_RENDERER)
    crumple_write_exports(${PROJECT_BINARY_DIR}/crumple_render.map ${crumple_render_header})
    crumple_add_shared_library(crumple_render_shared
        NAME crumple_render SOVERSION ${crumple_cpp_soversion} EXPORTS ${PROJECT_BINARY_DIR}/crumple_render.map
        LAYERS crumple_render USES crumple_shared)
endif()
