if(NOT CRUMPLE_INSTALL OR NOT CRUMPLE_INSTALL_DEPENDENCIES)
    return()
endif()

# The oldest compiler that games may have, and another family. Tests that need one that is absent are skipped.
find_program(CRUMPLE_GCC_12 g++-12)
find_program(CRUMPLE_CLANG NAMES clang++-22 clang++)

crumple_add_pytests(package
    FILES fetch_test.py headers_test.py install_test.py
    ENVIRONMENT CRUMPLE_BUILD_DIR=${PROJECT_BINARY_DIR})
# The longest test starts first.
set_tests_properties(package.fetch_test PROPERTIES COST 1000)
