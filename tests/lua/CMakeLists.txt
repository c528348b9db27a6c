crumple_add_tests(lua PROGRAM_SOURCES host_memory_test.cpp sandbox_test.cpp script_test.cpp LINK crumple_lua)
