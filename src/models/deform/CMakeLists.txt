crumple_add_layer(deform
    SOURCES bending.cpp binding.cpp buckling.cpp cell_kernel.cpp cell_runs.cpp crease_grid.cpp creasing.cpp crushing.cpp
            deformed_model.cpp dent_field.cpp dent_kernel.cpp fields.cpp folds.cpp footprint.cpp grid.cpp hull.cpp
            lattice.cpp mesh_check.cpp mesh_copies.cpp model_cells.cpp panel.cpp pieces.cpp skin.cpp slicing.cpp
            subdivision.cpp
    USES core assets physics
    PRIVATE hwy::hwy)
# The shared renderer links this file, and should not get the physics with it.
set_source_files_properties(grid.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
