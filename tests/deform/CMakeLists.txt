crumple_add_tests(deform
    SOURCES deformed_model_test.cpp dents_test.cpp lattice_crash_test.cpp lattice_test.cpp models.cpp pieces_test.cpp probe.cpp
            folds_test.cpp lattice_mesh_test.cpp real_models_test.cpp skin_test.cpp
    LINK crumple_deform)
