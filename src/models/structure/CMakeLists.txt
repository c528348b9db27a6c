crumple_add_layer(structure
    SOURCES awake.cpp car.cpp cell_material.cpp collider_builder.cpp column.cpp contact_solver.cpp fields.cpp hold.cpp
            island.cpp island_collider.cpp kernel.cpp layout.cpp mass_fit.cpp narrow_phase.cpp node_body.cpp
            node_contacts.cpp params.cpp shell.cpp solver.cpp springs.cpp surface_kernel.cpp truss.cpp volume.cpp
            volume_constraints.cpp
    USES core physics deform
    PRIVATE crumple_highway)
crumple_inline_freely(crumple_structure)
