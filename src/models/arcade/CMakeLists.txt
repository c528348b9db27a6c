crumple_add_layer(arcade
    SOURCES car.cpp circle_grid.cpp contact.cpp fields.cpp ground.cpp handling.cpp solver.cpp traffic.cpp
    USES core physics
    PRIVATE crumple_highway)
