crumple_add_layer(deform
    SOURCES fields.cpp
    USES core
    PRIVATE hwy::hwy)
