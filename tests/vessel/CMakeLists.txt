crumple_add_tests(vessel SOURCES floating_test.cpp hull_test.cpp parts_test.cpp planing_test.cpp waves_test.cpp
                  LINK crumple_vessel)
crumple_add_tests(vessel_world SOURCES flotation_test.cpp ramming_test.cpp wading_test.cpp world_test.cpp
                  LINK crumple::crumple crumple_scenes)
