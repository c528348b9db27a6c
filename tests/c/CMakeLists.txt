crumple_add_tests(c SOURCES calls_test.cpp game_test.cpp hosts_test.cpp refusals_test.cpp LINK crumple::c crumple::crumple)
