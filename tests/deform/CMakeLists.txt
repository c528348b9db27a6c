crumple_add_tests(deform
    SOURCES deformed_model_test.cpp dents_test.cpp models.cpp skin_test.cpp
    LINK crumple_deform)
