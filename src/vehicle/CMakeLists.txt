crumple_add_layer(vehicle
    SOURCES desc_fields.cpp drivetrain_fields.cpp driving_fields.cpp presets.cpp rules.cpp
    USES core assets physics
    PRIVATE hwy::hwy)
