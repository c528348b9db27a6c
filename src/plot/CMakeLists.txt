crumple_add_layer(plot
    SOURCES scale.cpp svg.cpp
    USES core)
