crumple_add_tests(core
    SOURCES elementary_test.cpp fields_test.cpp file_test.cpp jobs_test.cpp output_test.cpp packing_test.cpp
    LINK crumple_core crumple_highway)
