crumple_add_tests(vehicle
    SOURCES axles_test.cpp bad_input_test.cpp brakes_test.cpp controls_test.cpp driveline_test.cpp gearbox_test.cpp
            ground_test.cpp handling_test.cpp linkage_test.cpp looks_test.cpp motorcycle_test.cpp repeat_test.cpp rig.cpp
            scenery_test.cpp sleep_test.cpp standstill_test.cpp tank_test.cpp wheel_test.cpp
            suspension_test.cpp telemetry_test.cpp tire_file_test.cpp tire_test.cpp trailer_test.cpp
    LINK crumple::crumple crumple_scenes)
# Only there are denormals slow, and only there does the flag outlast a call. Clang's code may raise
# it for results that it never uses.
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64" AND NOT CMAKE_CXX_COMPILER_ID MATCHES "Clang")
    target_sources(vehicle_tests PRIVATE underflow_test.cpp)
endif()
