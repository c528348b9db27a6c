crumple_add_layer(maneuver
    SOURCES constant_radius.cpp lane_change.cpp maneuver.cpp report.cpp rig.cpp signal.cpp step_steer.cpp straight.cpp
    USES core world)
# Nearly all of a manoeuvre's time goes into the world's step, and it compiles faster this way.
target_compile_options(crumple_maneuver PRIVATE ${minimal_optimisation})
