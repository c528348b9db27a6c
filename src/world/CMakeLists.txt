crumple_add_layer(world
    SOURCES call_fields.cpp component_fields.cpp
    USES core assets physics vehicle damage)
