find_package(assimp REQUIRED)
find_package(WebP REQUIRED)

crumple_add_tests(apps
    SOURCES crash_test.cpp exec_test.cpp maneuver_test.cpp outputs_test.cpp program_test.cpp terminal_test.cpp test_test.cpp
    LINK crumple::crumple crumple_scenes assimp::assimp WebP::webpdemux)
add_dependencies(apps_tests crumple_program)
target_compile_definitions(apps_tests PRIVATE CRUMPLE_PROGRAM="$<TARGET_FILE:crumple_program>")
