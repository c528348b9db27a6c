crumple_add_tests(driver
    SOURCES dodging_test.cpp following_test.cpp racing_test.cpp route_test.cpp state_test.cpp
    LINK crumple_scenes)
