include(${PROJECT_SOURCE_DIR}/cmake/jolt.cmake)

crumple_add_layer(physics
    SOURCES bodies.cpp compiled_body.cpp constraint.cpp contact_log.cpp fields.cpp forecast.cpp job_system.cpp jolt.cpp
            manifolds.cpp mirror.cpp queries.cpp scene.cpp sleep.cpp snapshot.cpp solid.cpp solver.cpp step.cpp
            storage.cpp strays.cpp sweep.cpp tessellation.cpp
    USES core io
    PRIVATE Jolt::Jolt)
target_compile_options(crumple_physics PRIVATE -fno-rtti)
