crumple_add_tests(recording
    SOURCES player.cpp recorder_test.cpp
    LINK crumple::crumple crumple_scenes assimp::assimp)
