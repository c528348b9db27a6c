crumple_add_layer(vehicle
    SOURCES batch.cpp bicycle.cpp compile.cpp compile_engine.cpp compile_tire.cpp desc_fields.cpp drivetrain_fields.cpp
            driving_fields.cpp fleet.cpp ground_cache.cpp ground_search.cpp host_ground.cpp kernel.cpp presets.cpp
            probe.cpp rules.cpp state.cpp stepper.cpp telemetry.cpp tire_files.cpp triangle_culling.cpp
    USES core assets physics
    PRIVATE hwy::hwy)
