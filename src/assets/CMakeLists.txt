find_package(draco REQUIRED)
find_package(libjpeg-turbo 3 REQUIRED)
find_package(meshoptimizer 1.0 REQUIRED)
find_package(PNG REQUIRED)
find_package(WebP REQUIRED)

crumple_add_layer(assets
    SOURCES baking.cpp builtin.cpp builtin/builder.cpp builtin/car.cpp builtin/car_chassis.cpp builtin/car_fittings.cpp
            builtin/car_interior.cpp builtin/car_machinery.cpp builtin/car_panels.cpp builtin/car_shape.cpp
            builtin/motorcycle.cpp builtin/tank.cpp builtin/truck.cpp builtin/vessels.cpp builtin/wheel.cpp
            fields.cpp image.cpp magic_formula.cpp merging.cpp model_check.cpp model_file.cpp normals.cpp
            plain_meshes.cpp property_file.cpp property_reader.cpp tire_coefficients.cpp tire_file.cpp
            simplification.cpp vertex_arrays.cpp
            gltf/accessors.cpp gltf/animation_writer.cpp gltf/asset.cpp gltf/container.cpp gltf/draco.cpp
            gltf/hierarchy.cpp gltf/json_view.cpp gltf/links.cpp gltf/materials.cpp gltf/meshopt.cpp gltf/primitives.cpp
            gltf/reader.cpp gltf/scene.cpp gltf/skins.cpp gltf/specular_glossiness.cpp gltf/tags.cpp gltf/writer.cpp
            held_models.cpp
    USES core io
    PRIVATE draco::draco libjpeg-turbo::turbojpeg meshoptimizer::meshoptimizer PNG::PNG
            WebP::webp hwy::hwy)
target_compile_options(crumple_assets PRIVATE ${moderate_optimisation})
