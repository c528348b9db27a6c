#include "assets/held_models.hpp"

#include "assets/texture_slots.hpp"
#include "core/error.hpp"
#include "core/hash.hpp"
#include "io/paths.hpp"

#include <fmt/format.h>

#include <map>
#include <mutex>

namespace crumple::assets {
namespace {

struct HeldModels {
    std::mutex mutex;
    std::map<std::string, std::weak_ptr<const Model>> by_name;
};

HeldModels& held_models() {
    static HeldModels models;
    return models;
}

void add_material(Hasher& hasher, const Material& m) {
    hasher.add_all(m.name);
    hasher.add(m.base_color);
    hasher.add(m.emissive);
    hasher.add(std::array{m.metallic, m.roughness, m.normal_scale, m.transmission, m.clearcoat, m.clearcoat_roughness,
                          m.alpha_cutoff, m.occlusion_strength});
    hasher.add(m.alpha_mode);
    hasher.add(std::array{m.double_sided, m.unlit, m.tinted});
    for (const TextureSlot& slot : texture_slots) {
        if (const Texture& t = m.*slot.member; t.image) {
            hasher.add_all(slot.key);
            hasher.add_all(t.image->pixels);
            hasher.add(std::array{t.scale.x, t.scale.y, t.rotation, t.offset.x, t.offset.y});
            hasher.add(std::array{t.wrap_u, t.wrap_v});
            hasher.add(t.nearest);
        }
    }
}

} // namespace

std::string held_name(const Model& model) {
    Hasher hasher;
    hasher.add_all(model.copyright);
    for (const Node& node : model.nodes) {
        hasher.add_all(node.name);
        hasher.add(node.parent.value_or(~0U));
        hasher.add(node.transform);
        hasher.add_all(node.meshes);
    }
    for (const Mesh& mesh : model.meshes) {
        hasher.add_all(mesh.positions);
        hasher.add_all(mesh.normals);
        hasher.add_all(mesh.uvs);
        hasher.add_all(mesh.colors);
        hasher.add_all(mesh.indices);
        hasher.add(mesh.material);
    }
    for (const Material& material : model.materials) {
        add_material(hasher, material);
    }
    return fmt::format("{}{:016x}", held_prefix, hasher.value());
}

ModelPtr hold_model(const std::string& name, Model model) {
    HeldModels& held = held_models();
    const std::scoped_lock lock(held.mutex);
    std::erase_if(held.by_name, [](const auto& entry) { return entry.second.expired(); });
    ModelPtr shared = held.by_name[name].lock();
    if (!shared) {
        held.by_name[name] = shared = std::make_shared<const Model>(std::move(model));
    }
    return shared;
}

Result<ModelPtr> held_model(const std::string& name) {
    HeldModels& held = held_models();
    const std::scoped_lock lock(held.mutex);
    const auto found = held.by_name.find(name);
    if (ModelPtr model = found != held.by_name.end() ? found->second.lock() : nullptr) {
        return model;
    }
    return fail(ErrorCode::file, "", "'{}' is a copy that rigging made, and this process has none; rig the model first",
                name);
}

} // namespace crumple::assets
