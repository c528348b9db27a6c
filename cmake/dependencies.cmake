# The libraries of the simulation. The renderer, the programs and the tests find the rest of theirs.

function(crumple_require name found)
    if(NOT found)
        message(FATAL_ERROR "Crumple needs ${name}, and the other libraries of ${PROJECT_SOURCE_DIR}/vcpkg.json. On Linux, "
                            "`./dev setup` in its checkout installs them into .toolchain; add that folder to "
                            "CMAKE_PREFIX_PATH. Elsewhere, use the preset vcpkg.")
    endif()
endfunction()

# A library that is only headers, as the target crumple_<name>.
function(crumple_find_headers name header)
    find_path(CRUMPLE_${name}_INCLUDE_DIR ${header} PATH_SUFFIXES ${ARGN})
    crumple_require(${name} "${CRUMPLE_${name}_INCLUDE_DIR}")
    add_library(crumple_${name} INTERFACE IMPORTED)
    target_include_directories(crumple_${name} INTERFACE ${CRUMPLE_${name}_INCLUDE_DIR})
endfunction()

crumple_find_headers(highway hwy/highway.h)
crumple_find_headers(fast_float fast_float/fast_float.h)
crumple_find_headers(utfcpp utf8.h utf8cpp)
crumple_find_headers(xxhash xxhash.h)
crumple_find_headers(zstd zstd.h)
find_library(ZSTD_LIBRARY NAMES zstd zstd_static REQUIRED)
target_link_libraries(crumple_zstd INTERFACE ${ZSTD_LIBRARY})
find_package(fmt QUIET)
crumple_require(fmt "${fmt_FOUND}")
find_package(nlohmann_json 3.11 REQUIRED)
if(NOT EMSCRIPTEN)
    find_package(Threads REQUIRED)
endif()

# By conda-forge's names. They are compiled in, so a package needs their licences.
set(crumple_header_packages "fast_float fmt libhwy nlohmann_json utfcpp xxhash")

# Those that a build can do without.
find_package(draco QUIET)
find_package(libjpeg-turbo 3 QUIET)
find_package(meshoptimizer QUIET)
find_package(PNG QUIET)
find_package(WebP QUIET)
find_library(SODIUM_LIBRARY NAMES sodium libsodium)
find_library(WGPU_LIBRARY wgpu_native)

# An option that is on where a condition holds, as in: crumple_option(NAME "Help" a_FOUND AND b_FOUND)
function(crumple_option name help)
    set(holds OFF)
    if(${ARGN})
        set(holds ON)
    endif()
    option(${name} "${help}" ${holds})
endfunction()
