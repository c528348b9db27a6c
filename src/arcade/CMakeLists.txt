crumple_add_layer(arcade
    SOURCES car.cpp contact.cpp fields.cpp grid.cpp ground.cpp handling.cpp stepper.cpp traffic.cpp
    USES core physics
    PRIVATE hwy::hwy)
