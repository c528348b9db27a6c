# The record is of a build with everything in it.
foreach(part IN ITEMS INSTALL BUILD_NET BUILD_VIEWER BUILD_DECOMPOSER BUILD_PYTHON)
    if(NOT CRUMPLE_${part})
        return()
    endif()
endforeach()

# Another version might spell a type differently.
find_program(CRUMPLE_CLANG_22 clang++-22)

set(environment CRUMPLE_BUILD_DIR=${PROJECT_BINARY_DIR} CRUMPLE_CLANG=${CRUMPLE_CLANG_22}
                PYTHONPATH=${PROJECT_BINARY_DIR}/python)
crumple_add_pytests(surface FILES comments_test.py surface_test.py ENVIRONMENT ${environment})
crumple_add_pytests(docs.Reference FILES reference_test.py ENVIRONMENT ${environment})
