crumple_add_layer(recording
    SOURCES cast.cpp recorder.cpp shapes.cpp telemetry.cpp transforms.cpp
    USES core assets world)
target_compile_options(crumple_recording PRIVATE ${light_optimisation})
