crumple_add_tests(maneuver SOURCES maneuver_test.cpp signal_test.cpp LINK crumple_maneuver)
