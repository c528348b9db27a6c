crumple_add_tests(structure
    SOURCES car_test.cpp cases_test.cpp crush_test.cpp energy_test.cpp hold_test.cpp lab.cpp soft_body_test.cpp
            state_test.cpp tearing_test.cpp
    LINK crumple::crumple crumple_scenes
    PEER_SOURCES skin_test.cpp PEERS assimp::assimp)
