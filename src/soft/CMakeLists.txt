crumple_add_layer(soft
    SOURCES awake.cpp body.cpp car.cpp column.cpp contacts.cpp fields.cpp island.cpp kernel.cpp layout.cpp packing.cpp party.cpp pins.cpp
            recipe.cpp shell.cpp stepper.cpp surroundings.cpp touches.cpp truss.cpp volume.cpp weighing.cpp
    USES core physics deform
    PRIVATE hwy::hwy)
