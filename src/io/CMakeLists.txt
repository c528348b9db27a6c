crumple_add_layer(io
    SOURCES base64.cpp cbor.cpp compression.cpp confinement.cpp csv.cpp file.cpp file_writing.cpp input_watch.cpp
            interruption.cpp json.cpp json_source.cpp json_syntax.cpp numbers.cpp output_guard.cpp packing.cpp
            path_text.cpp paths.cpp real_path.cpp spool.cpp
            plot/markup.cpp plot/scale.cpp plot/svg.cpp
    USES core
    PRIVATE nlohmann_json::nlohmann_json crumple_fast_float crumple_utfcpp crumple_zstd)
target_compile_options(crumple_io PRIVATE ${moderate_optimisation})
