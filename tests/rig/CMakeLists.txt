crumple_add_tests(rig SOURCES rig_test.cpp LINK crumple_scenes)
