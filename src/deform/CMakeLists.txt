crumple_add_layer(deform
    SOURCES deformed_model.cpp dent_field.cpp dent_kernel.cpp dent_warp.cpp fields.cpp mesh_check.cpp mesh_copies.cpp
            skin.cpp subdivision.cpp
    USES core assets
    PRIVATE hwy::hwy)
