crumple_add_tests(rig
    SOURCES boat_test.cpp chassis_test.cpp cycle_shop.cpp cycles_test.cpp garage.cpp
            proxies_test.cpp real_models_test.cpp recognition_test.cpp cutting_test.cpp wrecks_test.cpp bodywork_test.cpp
            prefab_test.cpp tank_test.cpp ../support/allocations.cpp
    PROGRAM_SOURCES command_test.cpp
    LINK crumple::crumple crumple_scenes)
