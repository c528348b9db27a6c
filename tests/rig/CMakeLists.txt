crumple_add_tests(rig
    SOURCES boat_test.cpp chassis_test.cpp command_test.cpp cycle_shop.cpp cycles_test.cpp garage.cpp
            proxies_test.cpp real_models_test.cpp recognition_test.cpp cutting_test.cpp wrecks_test.cpp bodywork_test.cpp
            prefab_test.cpp ../support/allocations.cpp
    LINK crumple::crumple crumple_scenes)
add_dependencies(rig_tests crumple_program)
target_compile_definitions(rig_tests PRIVATE CRUMPLE_PROGRAM="$<TARGET_FILE:crumple_program>")
if(CRUMPLE_BUILD_DECOMPOSER)
    add_dependencies(rig_tests crumple_decomposer)
endif()
