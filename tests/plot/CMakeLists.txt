crumple_add_tests(plot SOURCES plot_test.cpp LINK crumple_io)
