#include "assets/gltf/reader.hpp"

#include "assets/gltf/container.hpp"
#include "assets/gltf/scene.hpp"
#include "platform/float_mode.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace crumple::assets::gltf {
namespace {

constexpr std::array<std::string_view, 13> supported_extensions{
    "EXT_mesh_gpu_instancing",
    "EXT_meshopt_compression",
    "EXT_texture_webp",
    "KHR_draco_mesh_compression",
    "KHR_materials_clearcoat",
    "KHR_materials_emissive_strength",
    "KHR_materials_pbrSpecularGlossiness",
    "KHR_materials_transmission",
    "KHR_materials_unlit",
    "KHR_mesh_quantization",
    "KHR_meshopt_compression",
    "KHR_node_visibility",
    "KHR_texture_transform",
};

/// An extension is named VENDOR_scope_feature. Those that start so after the vendor leave every triangle where it is.
constexpr auto cosmetic_scopes = std::to_array<std::string_view>({"animation",
                                                                  "audio",
                                                                  "blend",
                                                                  "displaymapping",
                                                                  "environment",
                                                                  "image",
                                                                  "instance_features",
                                                                  "interactivity",
                                                                  "lightmap",
                                                                  "lights",
                                                                  "lod",
                                                                  "materials",
                                                                  "mesh_features",
                                                                  "mesh_manifold",
                                                                  "mesh_primitive_edge_visibility",
                                                                  "node_hoverability",
                                                                  "node_selectability",
                                                                  "packing",
                                                                  "structural_metadata",
                                                                  "technique",
                                                                  "techniques",
                                                                  "texture",
                                                                  "xmp"});

bool is_supported(std::string_view extension) { return std::ranges::count(supported_extensions, extension) > 0; }

bool is_cosmetic(std::string_view extension) {
    const std::string_view rest = extension.substr(extension.find('_') + 1);
    return std::ranges::any_of(cosmetic_scopes, [&](std::string_view scope) {
        return rest.starts_with(scope) && (rest.size() == scope.size() || rest[scope.size()] == '_');
    });
}

Status check_extensions(Asset& asset) {
    const JsonView required = asset["extensionsRequired"];
    for (std::size_t i = 0; i < required.size(); ++i) {
        const JsonView name = required.at(i);
        if (is_supported(name.text())) {
            continue;
        }
        if (!is_cosmetic(name.text())) {
            return fail(ErrorCode::unsupported, name.path(), "the extension {:.100} is not supported", name.text());
        }
        asset.warn(name, fmt::format("the extension {:.100} is left out, which changes no shape", name.text()));
    }
    return {};
}

Status check_version(const JsonView& root) {
    if (!root["asset"] && root["format"].text("") == "crumple.scene") {
        return fail(ErrorCode::file, "", "it is a scene, and not a model; give the model that it was made from");
    }
    if (!root["asset"]) {
        return fail(ErrorCode::model, "", "it is JSON, but not glTF: it has no 'asset'");
    }
    if (const JsonView version = root["asset"]["version"]; version.text() != "2" && !version.text().starts_with("2.")) {
        return fail(ErrorCode::version, version.path(), "is '{:.20}'", version.text());
    }
    return {};
}

Result<Model> read_document(Container container, const Folders& folders) {
    const Document document(std::move(container.json));
    CRUMPLE_TRY(check_version(document.root()));
    Asset asset(document.root(), container.binary, folders);
    CRUMPLE_TRY(check_extensions(asset));
    Model model = read_scene(asset);
    if (model.meshes.empty()) {
        asset.warn(asset["scene"], "it shows no triangles");
    }
    model.copyright = asset["asset"]["copyright"].text("");
    model.warnings = asset.warnings();
    if (!document.repeated_key().empty()) {
        model.warnings.push_back(document.repeated_key() + ", and the later one counts");
    }
    return model;
}

} // namespace

Result<Model> read_model(std::string_view file, const Folders& folders) {
    const FloatMode mode;
    try {
        CRUMPLE_TRY_ASSIGN(Container container, unpack(file));
        return read_document(std::move(container), folders);
    } catch (const ParseError& refusal) {
        return refusal.error;
    } catch (const std::exception& problem) {
        // Draco and the standard containers report a size that they cannot hold in this way.
        return fail(ErrorCode::capacity, "", "it needs more memory than there is ({})", problem.what());
    }
}

} // namespace crumple::assets::gltf
