find_package(nlohmann_json 3.11 REQUIRED)
find_path(UTFCPP_INCLUDE_DIR utf8.h PATH_SUFFIXES utf8cpp REQUIRED)
find_path(ZSTD_INCLUDE_DIR zstd.h REQUIRED)
find_library(ZSTD_LIBRARY zstd REQUIRED)

crumple_add_layer(io
    SOURCES base64.cpp cbor.cpp compression.cpp confinement.cpp csv.cpp file.cpp file_writing.cpp input_watch.cpp
            interruption.cpp json.cpp json_source.cpp json_syntax.cpp output_guard.cpp packing.cpp paths.cpp
            real_path.cpp spool.cpp
            plot/markup.cpp plot/scale.cpp plot/svg.cpp
    USES core
    PRIVATE nlohmann_json::nlohmann_json ${ZSTD_LIBRARY})
target_include_directories(crumple_io SYSTEM PRIVATE ${UTFCPP_INCLUDE_DIR} ${ZSTD_INCLUDE_DIR})
target_compile_options(crumple_io PRIVATE ${moderate_optimisation})
