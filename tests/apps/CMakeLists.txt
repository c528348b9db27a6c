crumple_add_tests(apps
    PROGRAM_SOURCES crash_test.cpp exec_test.cpp maneuver_test.cpp outputs_test.cpp program_test.cpp test_test.cpp
    LINK crumple::crumple crumple_scenes
    PEER_SOURCES crash_pictures_test.cpp terminal_test.cpp PEERS assimp::assimp WebP::webpdemux)
