crumple_add_layer(assets
    SOURCES baking.cpp builtin.cpp builtin/builder.cpp builtin/car.cpp builtin/car_chassis.cpp builtin/car_fittings.cpp
            builtin/car_interior.cpp builtin/car_machinery.cpp builtin/car_panels.cpp builtin/car_shape.cpp
            builtin/motorcycle.cpp builtin/tank.cpp builtin/truck.cpp builtin/vessels.cpp builtin/wheel.cpp
            fields.cpp image.cpp magic_formula.cpp merging.cpp model_check.cpp model_file.cpp normals.cpp
            plain_meshes.cpp property_file.cpp property_reader.cpp tire_coefficients.cpp tire_file.cpp
            vertex_arrays.cpp
            gltf/accessors.cpp gltf/animation_writer.cpp gltf/asset.cpp gltf/container.cpp
            gltf/hierarchy.cpp gltf/json_view.cpp gltf/links.cpp gltf/materials.cpp gltf/primitives.cpp
            gltf/reader.cpp gltf/scene.cpp gltf/skins.cpp gltf/specular_glossiness.cpp gltf/tags.cpp gltf/writer.cpp
            held_models.cpp
    USES core io
    PRIVATE crumple_highway)
target_compile_options(crumple_assets PRIVATE $<IF:$<PLATFORM_ID:Emscripten>,-Oz,${moderate_optimisation}>)

# Each library that is left out has a file in its place that says so.
function(crumple_add_codec is_wanted)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "OTHERWISE" "SOURCES;LINK")
    set_source_files_properties(${arg_SOURCES} ${arg_OTHERWISE} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
    if(is_wanted)
        target_sources(crumple_assets PRIVATE ${arg_SOURCES})
        target_link_libraries(crumple_assets PRIVATE ${arg_LINK})
    else()
        target_sources(crumple_assets PRIVATE ${arg_OTHERWISE})
    endif()
endfunction()

# vcpkg's static triplets have only the second.
set(turbojpeg $<TARGET_NAME_IF_EXISTS:libjpeg-turbo::turbojpeg>)
set(turbojpeg $<IF:$<BOOL:${turbojpeg}>,libjpeg-turbo::turbojpeg,libjpeg-turbo::turbojpeg-static>)
crumple_add_codec(${CRUMPLE_WITH_IMAGES}
    SOURCES codecs/images.cpp LINK PNG::PNG ${turbojpeg} WebP::webp OTHERWISE codecs/no_images.cpp)
crumple_add_codec(${CRUMPLE_WITH_DRACO} SOURCES gltf/draco.cpp LINK draco::draco OTHERWISE codecs/no_draco.cpp)
crumple_add_codec(${CRUMPLE_WITH_MESHOPT}
    SOURCES gltf/meshopt.cpp LINK meshoptimizer::meshoptimizer OTHERWISE codecs/no_meshopt.cpp)
