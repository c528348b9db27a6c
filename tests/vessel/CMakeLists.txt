crumple_add_tests(vessel SOURCES floating_test.cpp hull_test.cpp parts_test.cpp LINK crumple_vessel)
crumple_add_tests(vessel_world SOURCES world_test.cpp LINK crumple::crumple crumple_scenes)
