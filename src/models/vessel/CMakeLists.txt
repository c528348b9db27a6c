crumple_add_layer(vessel
    SOURCES desc_fields.cpp design.cpp envelope.cpp equations.cpp flooding.cpp hull.cpp hydrostatics.cpp immersion.cpp
            order_fields.cpp orders.cpp presets.cpp propulsion.cpp readouts.cpp rules.cpp sealing.cpp solo.cpp state.cpp
            step.cpp surroundings.cpp wading.cpp
    USES core assets physics
    PRIVATE hwy::hwy)
