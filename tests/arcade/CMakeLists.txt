crumple_add_tests(arcade
    SOURCES contact_test.cpp geometry_test.cpp handling_test.cpp rigid_body_test.cpp stand_in_test.cpp
    LINK crumple_scenes)
