crumple_add_tests(project SOURCES dev_test.cpp layers.cpp layers_test.cpp snippets_test.cpp)
