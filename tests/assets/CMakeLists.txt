find_package(assimp REQUIRED)
find_package(draco REQUIRED)
find_package(libjpeg-turbo REQUIRED)
find_package(meshoptimizer REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(WebP REQUIRED)

crumple_add_tests(assets
    SOURCES baking_test.cpp builtin_test.cpp glb_writer_test.cpp gltf_bad_input_test.cpp gltf_compression_test.cpp
            gltf_file.cpp gltf_files_test.cpp gltf_geometry_test.cpp gltf_looks_test.cpp gltf_skins_test.cpp
            image_test.cpp real_models_test.cpp tire_file_test.cpp tire_forces_test.cpp tire_lanes_test.cpp
    LINK crumple_assets assimp::assimp draco::draco hwy::hwy libjpeg-turbo::turbojpeg meshoptimizer::meshoptimizer
         nlohmann_json::nlohmann_json WebP::webp)
