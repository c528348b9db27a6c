find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
include(GoogleTest)

set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)

add_library(test_support STATIC support/files.cpp support/process.cpp)
crumple_configure(test_support)
target_include_directories(test_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(test_support PUBLIC crumple_core GTest::gtest_main GTest::gmock)
target_compile_definitions(test_support PRIVATE
    CRUMPLE_SOURCE_DIR="${PROJECT_SOURCE_DIR}" CRUMPLE_DATA_DIR="${CRUMPLE_DATA_DIR}")

# The program <name>_tests. Suites whose names end in RealData get the label real-data.
function(crumple_add_tests name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LINK")
    add_executable(${name}_tests ${arg_SOURCES})
    crumple_configure(${name}_tests)
    # Tests spend their time in the library, and compile twice as fast this way.
    target_compile_options(${name}_tests PRIVATE -O0)
    target_link_libraries(${name}_tests PRIVATE test_support ${arg_LINK})
    gtest_discover_tests(${name}_tests DISCOVERY_MODE PRE_TEST NO_PRETTY_VALUES TEST_FILTER "-*RealData.*")
    gtest_discover_tests(${name}_tests DISCOVERY_MODE PRE_TEST NO_PRETTY_VALUES TEST_FILTER "*RealData.*"
                         PROPERTIES LABELS real-data)
endfunction()

add_subdirectory(core)
add_subdirectory(assets)
add_subdirectory(physics)
add_subdirectory(vehicle)
add_subdirectory(deform)
add_subdirectory(soft)
add_subdirectory(damage)
add_subdirectory(driver)
add_subdirectory(world)
add_subdirectory(rig)
add_subdirectory(plot)
add_subdirectory(maneuver)
add_subdirectory(vessel)
add_subdirectory(arcade)
add_subdirectory(render)
add_subdirectory(project)
add_subdirectory(control)
add_subdirectory(apps)
