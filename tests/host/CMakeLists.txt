crumple_add_tests(host SOURCES bullet_test.cpp ground_test.cpp hosted_test.cpp proxies_test.cpp LINK crumple_scenes)
add_dependencies(host_tests crumple-bullet)
target_compile_definitions(host_tests PRIVATE CRUMPLE_BULLET="$<TARGET_FILE:crumple-bullet>")

include(${PROJECT_SOURCE_DIR}/cmake/jolt.cmake)
crumple_add_tests(own_jolt SOURCES own_jolt_test.cpp LINK crumple_scenes Jolt::Jolt)
target_compile_options(own_jolt_tests PRIVATE -fno-rtti)
