crumple_add_layer(soft
    SOURCES awake.cpp node_body.cpp car.cpp column.cpp contact_solver.cpp fields.cpp island.cpp kernel.cpp layout.cpp volume_constraints.cpp island_collider.cpp node_contacts.cpp
            params.cpp shell.cpp solver.cpp collider_builder.cpp narrow_phase.cpp truss.cpp volume.cpp mass_fit.cpp
    USES core physics deform
    PRIVATE hwy::hwy)
