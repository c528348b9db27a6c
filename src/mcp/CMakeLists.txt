crumple_add_layer(mcp
    SOURCES inbox.cpp server.cpp tool_call.cpp tool_list.cpp
    USES io assets control)
target_compile_options(crumple_mcp PRIVATE ${minimal_optimisation})
target_compile_definitions(crumple_mcp PRIVATE CRUMPLE_VERSION="${PROJECT_VERSION}")
