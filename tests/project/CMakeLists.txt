crumple_add_tests(project SOURCES dev_test.cpp layers.cpp layers_test.cpp snippets_test.cpp)
crumple_add_pytests(docs FILES manual_test.py)

# The optimised layers that have kernels.
if(CMAKE_BUILD_TYPE STREQUAL Release AND NOT CMAKE_CXX_FLAGS MATCHES "-fsanitize")
    set(layers arcade collision deform dynamics structure vehicle vessel)
    list(TRANSFORM layers REPLACE ".+" "$<TARGET_FILE:crumple_\\0>")
    list(JOIN layers ":" layers)
    crumple_add_pytests(project FILES instructions_test.py
                        ENVIRONMENT CRUMPLE_OBJDUMP=${CMAKE_OBJDUMP} CRUMPLE_LAYERS=${layers})
endif()
