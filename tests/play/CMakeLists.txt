crumple_add_tests(play
    SOURCES derby_test.cpp devices_test.cpp game_test.cpp level_test.cpp sight_test.cpp sound_test.cpp time_test.cpp
            tuning_test.cpp
    LINK crumple_play_devices)
target_include_directories(play_tests PRIVATE ${PROJECT_SOURCE_DIR}/apps)

crumple_add_pytests(play FILES window_test.py ENVIRONMENT CRUMPLE_SCREENSHOTS=${CMAKE_CURRENT_BINARY_DIR}/screenshots)
