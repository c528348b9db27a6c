crumple_add_tests(game
    SOURCES commands_test.cpp drawing_test.cpp filters_test.cpp forces_test.cpp queries_test.cpp surfaces_test.cpp
            vec_test.cpp ../control/driver.cpp
    LINK crumple::crumple crumple_scenes)
# It is a host, which sees none of the library's own operators.
set_source_files_properties(vec_test.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
