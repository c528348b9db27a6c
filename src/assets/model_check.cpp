#include "assets/model_check.hpp"

#include "assets/texture_slots.hpp"
#include "core/error.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

namespace crumple::assets {
namespace {

/// `T` is a struct of floats.
template <class T> bool finite(const T& value) {
    const auto numbers = std::bit_cast<std::array<float, sizeof(T) / sizeof(float)>>(value);
    return std::ranges::all_of(numbers, [](float number) { return std::isfinite(number); });
}

std::string item(std::string_view list, std::size_t index) {
    return std::string(list) + '[' + std::to_string(index) + ']';
}

Error not_finite(std::string_view path) { return fail(ErrorCode::model, path, "holds a number that is not finite"); }

template <class T> Status check_array(std::string_view name, const std::vector<T>& array, std::size_t vertices) {
    if (!array.empty() && array.size() != vertices) {
        return fail(ErrorCode::model, name, "has {} items for {} vertices", array.size(), vertices);
    }
    const auto bad = std::ranges::find_if_not(array, finite<T>);
    return bad == array.end() ? Status() : not_finite(item(name, bad - array.begin()));
}

Status check_indices(std::string_view name, const std::vector<std::uint32_t>& indices, std::size_t count) {
    const auto bad = std::ranges::find_if(indices, [&](std::uint32_t index) { return index >= count; });
    if (bad != indices.end()) {
        return fail(ErrorCode::model, item(name, bad - indices.begin()), "must be below {}, not {}", count, *bad);
    }
    return {};
}

Status check_mesh(const Mesh& mesh, std::size_t materials) {
    const std::size_t vertices = mesh.positions.size();
    CRUMPLE_TRY(check_array("positions", mesh.positions, vertices));
    CRUMPLE_TRY(check_array("normals", mesh.normals, vertices));
    CRUMPLE_TRY(check_array("tangents", mesh.tangents, vertices));
    CRUMPLE_TRY(check_array("uvs", mesh.uvs, vertices));
    CRUMPLE_TRY(check_array("colors", mesh.colors, vertices));
    CRUMPLE_TRY(check_array("wear", mesh.wear, vertices));
    CRUMPLE_TRY(check_array("lattice_places", mesh.lattice_places, vertices));
    if (mesh.material >= materials) {
        return fail(ErrorCode::model, "material", "is {}, but there are {} materials", mesh.material, materials);
    }
    if (mesh.indices.size() % 3 != 0) {
        return fail(ErrorCode::model, "indices", "has {} items, but a triangle takes three", mesh.indices.size());
    }
    return check_indices("indices", mesh.indices, vertices);
}

Status check_node(const Node& node, std::size_t index, std::size_t meshes) {
    if (node.parent && *node.parent >= index) {
        return fail(ErrorCode::model, "parent", "must be an earlier node, not {}", *node.parent);
    }
    return finite(node.transform) ? check_indices("meshes", node.meshes, meshes) : not_finite("transform");
}

Status check_material(const Material& m) {
    if (m.alpha_mode < AlphaMode::opaque || m.alpha_mode > AlphaMode::blend) {
        return fail(ErrorCode::model, "alpha_mode", "must be opaque, mask or blend");
    }
    const bool textures_finite = std::ranges::all_of(texture_slots, [&](const TextureSlot& slot) {
        const Texture& texture = m.*slot.member;
        return finite(texture.scale) && std::isfinite(texture.rotation) && finite(texture.offset);
    });
    const std::array factors{m.metallic,  m.roughness,           m.normal_scale, m.transmission,
                             m.clearcoat, m.clearcoat_roughness, m.alpha_cutoff, m.occlusion_strength};
    return textures_finite && finite(factors) && finite(m.base_color) && finite(m.emissive) ? Status() : not_finite("");
}

} // namespace

Status check_model(const Model& model) {
    for (std::size_t i = 0; i < model.nodes.size(); ++i) {
        CRUMPLE_TRY(within(item("nodes", i), check_node(model.nodes[i], i, model.meshes.size())));
    }
    for (std::size_t i = 0; i < model.meshes.size(); ++i) {
        CRUMPLE_TRY(within(item("meshes", i), check_mesh(model.meshes[i], model.materials.size())));
    }
    for (std::size_t i = 0; i < model.materials.size(); ++i) {
        CRUMPLE_TRY(within(item("materials", i), check_material(model.materials[i])));
    }
    return {};
}

} // namespace crumple::assets
