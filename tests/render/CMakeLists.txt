crumple_add_tests(render
    SOURCES adapter_test.cpp capture_test.cpp lighting_test.cpp materials_test.cpp pictures.cpp pictures_test.cpp
            update_test.cpp ../support/allocations.cpp
    LINK crumple::render)
target_include_directories(render_tests SYSTEM PRIVATE ${WGPU_INCLUDE_DIR})
