crumple_add_tests(project SOURCES dev_test.cpp layers.cpp layers_test.cpp snippets_test.cpp)
crumple_add_pytests(docs FILES manual_test.py)
