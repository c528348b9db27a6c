include(${PROJECT_SOURCE_DIR}/cmake/jolt.cmake)
find_package(PkgConfig REQUIRED)
pkg_check_modules(bullet REQUIRED IMPORTED_TARGET bullet)

add_library(crumple_bench_jolt OBJECT jolt_fleet.cpp jolt_heap.cpp jolt_rays.cpp jolt_soft_bodies.cpp jolt_vehicle.cpp)
crumple_configure(crumple_bench_jolt)
target_compile_options(crumple_bench_jolt PRIVATE -fno-rtti)
target_link_libraries(crumple_bench_jolt PRIVATE crumple_scenes Jolt::Jolt)

add_executable(crumple_bench bin.cpp bullet_fleet.cpp contender.cpp crumple_fleet.cpp dent.cpp derby.cpp drivers.cpp
    fleet.cpp heap.cpp main.cpp pileup.cpp prefabs.cpp
    rays.cpp replication.cpp rollback.cpp structure.cpp traffic.cpp vessel.cpp)
crumple_configure(crumple_bench)
# The benchmarks each have constants of the same names.
set_target_properties(crumple_bench PROPERTIES OUTPUT_NAME crumple-bench UNITY_BUILD OFF)
target_compile_definitions(crumple_bench PRIVATE CRUMPLE_DATA_DIR="${CRUMPLE_DATA_DIR}")
target_link_libraries(crumple_bench PRIVATE crumple_bench_jolt crumple_control crumple_deform crumple_net crumple_scenes PkgConfig::bullet)

find_package(Python 3.11 REQUIRED COMPONENTS Interpreter)
target_sources(crumple_bench PRIVATE python.cpp)
if(CRUMPLE_BUILD_PYTHON)
    add_dependencies(crumple_bench crumple_python)
endif()
set_source_files_properties(python.cpp PROPERTIES COMPILE_DEFINITIONS "CRUMPLE_PYTHON_FLEET=\"\
PYTHONPATH='${PROJECT_BINARY_DIR}/python' '${Python_EXECUTABLE}' '${CMAKE_CURRENT_SOURCE_DIR}/python_fleet.py'\"")

add_library(crumple_bench_calls OBJECT
    calls/actions.cpp calls/bodies.cpp calls/calls.cpp calls/interfaces.cpp calls/vehicles.cpp)
crumple_configure(crumple_bench_calls)
target_compile_options(crumple_bench_calls PRIVATE ${minimal_optimisation})
target_compile_definitions(crumple_bench_calls PRIVATE "CRUMPLE_PYTHON_CALLS=\"\
PYTHONPATH='${PROJECT_BINARY_DIR}/python' '${Python_EXECUTABLE}' '${CMAKE_CURRENT_SOURCE_DIR}/calls/calls.py'\"")
target_link_libraries(crumple_bench_calls PRIVATE crumple_control crumple_lua crumple_scenes)
target_link_libraries(crumple_bench PRIVATE crumple_bench_calls crumple_c_calls crumple_lua)
