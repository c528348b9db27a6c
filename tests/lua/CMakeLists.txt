crumple_add_tests(lua SOURCES host_memory_test.cpp sandbox_test.cpp script_test.cpp LINK crumple_lua)
add_dependencies(lua_tests crumple_program)
target_compile_definitions(lua_tests PRIVATE CRUMPLE_PROGRAM="$<TARGET_FILE:crumple_program>")
