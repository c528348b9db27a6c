crumple_add_tests(glass
    SOURCES panes_test.cpp ../damage/yard.cpp ../deform/probe.cpp
    LINK crumple_control crumple_scenes)
