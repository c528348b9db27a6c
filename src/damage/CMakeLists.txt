crumple_add_layer(damage
    SOURCES fields.cpp
    USES core)
