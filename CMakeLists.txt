cmake_minimum_required(VERSION 3.25)
project(crumple VERSION 0.1.0 LANGUAGES CXX)

option(CRUMPLE_BUILD_RENDERER "Build crumple::render, which needs wgpu" ${PROJECT_IS_TOP_LEVEL})
option(CRUMPLE_BUILD_PROGRAM "Build the crumple program, which needs the renderer" ${PROJECT_IS_TOP_LEVEL})
option(CRUMPLE_BUILD_TESTS "Build the tests, which need the program" OFF)
option(CRUMPLE_BUILD_BENCHMARKS "Build the benchmarks, which need Bullet" OFF)
set(CRUMPLE_DATA_DIR ${PROJECT_SOURCE_DIR}/../shared/data CACHE PATH "Real models and measurements, for tests and benchmarks")

set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

include(cmake/targets.cmake)

add_subdirectory(src/core)
add_subdirectory(src/assets)
add_subdirectory(src/physics)
add_subdirectory(src/deform)
add_subdirectory(src/vehicle)
add_subdirectory(src/damage)
add_subdirectory(src/world)
add_subdirectory(src/control)
add_subdirectory(src/rig)
add_subdirectory(scenes)

if(CRUMPLE_BUILD_RENDERER)
    add_subdirectory(src/render)
endif()

if(CRUMPLE_BUILD_PROGRAM)
    add_subdirectory(apps)
endif()

if(CRUMPLE_BUILD_BENCHMARKS)
    add_subdirectory(bench)
endif()

if(CRUMPLE_BUILD_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
