crumple_add_layer(recording
    SOURCES animation_builder.cpp drawing.cpp morph_builder.cpp recorder.cpp telemetry.cpp transforms.cpp
    USES core assets physics vessel world)
target_compile_options(crumple_recording PRIVATE ${light_optimisation})
