crumple_add_layer(mcp
    SOURCES inbox.cpp server.cpp tool_call.cpp tool_list.cpp
    USES io assets control)
target_compile_options(crumple_mcp PRIVATE ${light_optimisation})
set_source_files_properties(server.cpp PROPERTIES COMPILE_DEFINITIONS CRUMPLE_VERSION="${PROJECT_VERSION}")
