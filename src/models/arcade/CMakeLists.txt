crumple_add_layer(arcade
    SOURCES car.cpp circle_grid.cpp contact.cpp fields.cpp ground.cpp handling.cpp moving_bodies.cpp solver.cpp traffic.cpp
            walls.cpp
    USES core physics
    PRIVATE crumple_highway)
