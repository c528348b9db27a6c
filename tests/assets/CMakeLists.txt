crumple_add_tests(assets
    SOURCES baking_test.cpp builtin_test.cpp gltf_bad_input_test.cpp gltf_file.cpp gltf_files_test.cpp
            gltf_geometry_test.cpp gltf_looks_test.cpp gltf_skins_test.cpp real_models_test.cpp tire_file_test.cpp
            tire_forces_test.cpp tire_lanes_test.cpp
    LINK crumple_assets crumple_highway nlohmann_json::nlohmann_json
    PEER_SOURCES glb_writer_test.cpp gltf_compression_test.cpp image_test.cpp
    PEERS assimp::assimp draco::draco libjpeg-turbo::turbojpeg meshoptimizer::meshoptimizer WebP::webp)

# The linker takes these files before it looks in the library, which makes a build without codecs.
set(codecs ${PROJECT_SOURCE_DIR}/src/assets/codecs)
crumple_add_tests(no_codecs
    SOURCES gltf_file.cpp no_codecs_test.cpp ${codecs}/no_draco.cpp ${codecs}/no_images.cpp ${codecs}/no_meshopt.cpp
    LINK crumple_assets nlohmann_json::nlohmann_json)
