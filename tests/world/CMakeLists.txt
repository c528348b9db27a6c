crumple_add_tests(world
    SOURCES capacity_test.cpp repeat_test.cpp rollback_test.cpp saved_world_test.cpp ../support/allocations.cpp
    LINK crumple_scenes)
