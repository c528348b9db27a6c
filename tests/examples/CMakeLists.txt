crumple_add_tests(examples SOURCES examples_test.cpp relay.cpp)
add_dependencies(examples_tests crumple-derby crumple-replicas)
target_compile_definitions(examples_tests PRIVATE
    CRUMPLE_DERBY="$<TARGET_FILE:crumple-derby>" CRUMPLE_REPLICAS="$<TARGET_FILE:crumple-replicas>")
