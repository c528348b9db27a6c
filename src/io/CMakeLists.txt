find_package(nlohmann_json 3.11 REQUIRED)

crumple_add_layer(io SOURCES json.cpp json_source.cpp json_syntax.cpp USES core PRIVATE nlohmann_json::nlohmann_json)
