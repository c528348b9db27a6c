crumple_add_layer(mcp SOURCES server.cpp tools.cpp USES assets control)
target_compile_options(crumple_mcp PRIVATE ${light_optimisation})
set_source_files_properties(server.cpp PROPERTIES COMPILE_DEFINITIONS CRUMPLE_VERSION="${PROJECT_VERSION}")
