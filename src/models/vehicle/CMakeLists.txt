crumple_add_layer(vehicle
    SOURCES axle.cpp batch.cpp bicycle.cpp compile.cpp compile_engine.cpp compile_suspension.cpp compile_tire.cpp
            desc_fields.cpp drivetrain_fields.cpp driving_fields.cpp fleet.cpp kernel.cpp presets.cpp rest.cpp rules.cpp
            running_gear_fields.cpp state.cpp stepper.cpp telemetry.cpp tire_files.cpp
            ground/ground_cache.cpp ground/ground_search.cpp ground/host_ground.cpp ground/probe.cpp ground/ray_casts.cpp
            ground/survey.cpp ground/wheel_casts.cpp
    USES core assets physics
    PRIVATE crumple_highway)
