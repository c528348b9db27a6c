crumple_add_tests(world
    SOURCES capacity_test.cpp repeat_test.cpp
    LINK crumple_scenes)
