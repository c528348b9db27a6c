crumple_add_tests(world
    SOURCES capacity_test.cpp forged_world_test.cpp joints_test.cpp origin_test.cpp repeat_test.cpp
            rollback_test.cpp saved_world_test.cpp sides_test.cpp soak_test.cpp state_test.cpp strays_test.cpp
            ../support/allocations.cpp
    LINK crumple::crumple crumple_scenes)
