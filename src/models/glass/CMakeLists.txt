crumple_add_layer(glass
    SOURCES breaking.cpp crack_images.cpp glazing.cpp hints.cpp remains.cpp triangles.cpp
    USES core assets damage deform)
target_compile_options(crumple_glass PRIVATE ${moderate_optimisation})
