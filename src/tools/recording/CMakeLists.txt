crumple_add_layer(recording
    SOURCES animation_builder.cpp morph_builder.cpp recorder.cpp telemetry.cpp transforms.cpp
    USES core assets world)
target_compile_options(crumple_recording PRIVATE ${light_optimisation})
