include(${PROJECT_SOURCE_DIR}/cmake/jolt.cmake)

crumple_add_layer(physics
    SOURCES fields.cpp
    USES core
    PRIVATE Jolt::Jolt)
