crumple_add_tests(examples SOURCES demolition_test.cpp examples_test.cpp own_engine_test.cpp relay.cpp
                  LINK crumple_demolition)
add_dependencies(examples_tests crumple-derby crumple-replicas)
target_compile_definitions(examples_tests PRIVATE
    CRUMPLE_DERBY="$<TARGET_FILE:crumple-derby>" CRUMPLE_REPLICAS="$<TARGET_FILE:crumple-replicas>")

add_dependencies(examples_tests example_own_engine)
target_compile_definitions(examples_tests PRIVATE CRUMPLE_OWN_ENGINE="$<TARGET_FILE:example_own_engine>")
