crumple_add_layer(vessel
    SOURCES bottom.cpp desc_fields.cpp design.cpp displacer.cpp envelope.cpp equations.cpp floater.cpp flooding.cpp
            flow.cpp hull.cpp hull_forces.cpp hydrostatics.cpp immersion.cpp order_fields.cpp orders.cpp planing.cpp
            presets.cpp propulsion.cpp readouts.cpp rules.cpp sealing.cpp simplification.cpp skin.cpp solo.cpp state.cpp
            step.cpp surroundings.cpp wading.cpp
    USES core assets physics
    PRIVATE crumple_highway)
