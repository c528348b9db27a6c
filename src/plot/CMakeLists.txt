crumple_add_layer(plot
    SOURCES markup.cpp scale.cpp svg.cpp
    USES core)
