crumple_add_layer(rig
    SOURCES arches.cpp assembly.cpp chassis.cpp frame.cpp hull.cpp parts.cpp rig.cpp survey.cpp wheels.cpp
    USES core assets physics deform world)
