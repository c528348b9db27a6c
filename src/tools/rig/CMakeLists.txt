crumple_add_layer(rig
    SOURCES arches.cpp assembly.cpp base_vehicle.cpp boat.cpp bodies.cpp car.cpp chassis.cpp craft.cpp facing.cpp
            frame.cpp geometry.cpp hull.cpp measures.cpp options.cpp parts.cpp proxies.cpp renderers.cpp rig.cpp selection.cpp
            springs.cpp tank.cpp waterline.cpp wheels.cpp
            stance/cycle_stance.cpp stance/discs.cpp stance/lone_wheel.cpp stance/on_wheels.cpp stance/stance.cpp
            stance/tires.cpp
            fastenings.cpp split_model.cpp
            cutting/coachwork.cpp cutting/cutting.cpp cutting/fillers.cpp cutting/outlines.cpp
    USES core assets collision physics deform vehicle vessel world)
# None of it is on the path of a step, and it compiles in half the time this way.
target_compile_options(crumple_rig PRIVATE ${light_optimisation})
