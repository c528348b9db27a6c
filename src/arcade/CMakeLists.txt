crumple_add_layer(arcade
    SOURCES car.cpp contact.cpp fields.cpp circle_grid.cpp ground.cpp handling.cpp solver.cpp traffic.cpp
    USES core physics
    PRIVATE hwy::hwy)
