#include "assets/gltf/writer.hpp"

#include "assets/baking.hpp"
#include "assets/gltf/animation_writer.hpp"
#include "assets/gltf/container.hpp"
#include "assets/gltf/format.hpp"
#include "assets/image.hpp"
#include "assets/normals.hpp"
#include "assets/texture_slots.hpp"
#include "core/error.hpp"
#include "core/vector.hpp"

#include <map>
#include <set>

namespace crumple::assets::gltf {
namespace {

float share(float value) { return std::clamp(value, 0.0f, 1.0f); }
Color valid_color(Color c) { return {share(c.r), share(c.g), share(c.b), share(c.a)}; }

Json matrix_of(const Affine& a) {
    const Vec3 o = a.origin;
    return list_of({a.x.x, a.x.y, a.x.z, 0, a.y.x, a.y.y, a.y.z, 0, a.z.x, a.z.y, a.z.z, 0, o.x, o.y, o.z, 1});
}

std::uint32_t wrapping_of(Wrap wrap) {
    switch (wrap) {
    case Wrap::clamp: return code_of(Wrapping::clamp);
    case Wrap::mirror: return code_of(Wrapping::mirror);
    default: return code_of(Wrapping::repeat);
    }
}

bool is_textured(const Material& material) {
    return std::ranges::any_of(texture_slots,
                               [&](const TextureSlot& slot) { return (material.*slot.member).image != nullptr; });
}

template <class T> std::vector<T> each(std::vector<T> items, T (*change)(T)) {
    std::ranges::transform(items, items.begin(), change);
    return items;
}

Json named(const std::string& name) {
    Json object = Json::object();
    if (!name.empty()) {
        set(object["name"], name);
    }
    return object;
}

class Writer {
public:
    Writer(const Model& model, const Skinning& skinning, const Animation& animation)
        : model_(model), skinning_(skinning), animation_(animation), primitives_(model.meshes.size()) {}

    Result<std::string> write() {
        set(output_.root["asset"]["version"], "2.0");
        set(output_.root["asset"]["generator"], "Crumple");
        if (!model_.copyright.empty()) {
            set(output_.root["asset"]["copyright"], model_.copyright);
        }
        for (const Material& material : model_.materials) {
            CRUMPLE_TRY(add_images(material));
            add_material(material);
        }
        std::vector<const Morph*> morphs(model_.nodes.size());
        for (const Morph& morph : animation_.morphs) {
            morphs[morph.node] = &morph;
        }
        for (std::size_t i = 0; i < model_.nodes.size(); ++i) {
            add_node(model_.nodes[i], morphs[i]);
        }
        add_animation(output_, animation_);
        if (!skinning_.bound_at.empty()) {
            add_skin();
        }
        if (!model_.nodes.empty()) {
            output_.append("scenes", scene_);
            set(output_.root["scene"], 0U);
        }
        if (!output_.binary.empty()) {
            Json buffer;
            set(buffer["byteLength"], output_.binary.size());
            output_.append("buffers", std::move(buffer));
        }
        for (const std::string& name : extensions_) {
            push(output_.root["extensionsUsed"], name);
        }
        return pack_glb({to_line(output_.root), output_.binary});
    }

private:
    Json& extension(Json& owner, const char* name) {
        extensions_.insert(name);
        return set(owner["extensions"][name], Json::object());
    }

    template <class T> std::size_t add_vertices(const std::vector<T>& items) {
        return output_.add_accessor(items, Target::vertices);
    }

    Json add_attributes(const Mesh& mesh) {
        Json attributes;
        set(attributes["POSITION"], add_vertices(mesh.positions));
        const Bounds bounds = bounds_of(mesh.positions);
        output_.bound_last_accessor(list_of(bounds.min), list_of(bounds.max));
        if (!mesh.faceted) {
            set(attributes["NORMAL"], add_vertices(unit_normals(mesh)));
        }
        if (!mesh.faceted && !mesh.tangents.empty()) {
            set(attributes["TANGENT"], add_vertices(each(mesh.tangents, unit_tangent)));
        }
        if (!mesh.uvs.empty()) {
            set(attributes["TEXCOORD_0"], add_vertices(mesh.uvs));
        } else if (is_textured(model_.materials[mesh.material])) {
            set(attributes["TEXCOORD_0"], add_vertices(std::vector<Vec2>(mesh.positions.size())));
        }
        if (!mesh.colors.empty()) {
            set(attributes["COLOR_0"], add_vertices(each(mesh.colors, valid_color)));
        }
        if (!mesh.wear.empty()) {
            set(attributes["_WEAR"], add_vertices(mesh.wear));
        }
        return attributes;
    }

    bool is_skinned(std::uint32_t mesh) const {
        return mesh < skinning_.joints.size() && !skinning_.joints[mesh].empty();
    }

    const Json& primitive(std::uint32_t index) {
        Json& primitive = primitives_[index];
        if (primitive.is_null()) {
            const Mesh& mesh = model_.meshes[index];
            set(primitive["attributes"], add_attributes(mesh));
            if (is_skinned(index)) {
                set(primitive["attributes"]["JOINTS_0"], add_vertices(skinning_.joints[index]));
                set(primitive["attributes"]["WEIGHTS_0"], add_vertices(skinning_.weights[index]));
            }
            set(primitive["material"], mesh.material);
            // The greatest value of an index type is reserved.
            set(primitive["indices"],
                mesh.positions.size() <= std::numeric_limits<std::uint16_t>::max()
                    ? output_.add_accessor(std::vector<std::uint16_t>(mesh.indices.begin(), mesh.indices.end()),
                                           Target::indices)
                    : output_.add_accessor(mesh.indices, Target::indices));
        }
        return primitive;
    }

    void add_node(const Node& node, const Morph* morph) {
        Json out = named(node.name);
        if (node.transform != Affine{}) {
            set(out["matrix"], matrix_of(node.transform));
        }
        Json mesh;
        for (const std::uint32_t index : node.meshes) {
            if (!model_.meshes[index].indices.empty()) {
                push(mesh["primitives"], primitive(index));
            }
        }
        if (!mesh.is_null()) {
            if (morph) {
                add_morph_targets(output_, mesh, model_.meshes[node.meshes.front()], *morph);
            }
            set(out["mesh"], output_.append_once("meshes", mesh));
            if (std::ranges::any_of(node.meshes, [&](std::uint32_t index) { return is_skinned(index); })) {
                set(out["skin"], 0U);
            }
        }
        const std::size_t index = output_.append("nodes", std::move(out));
        push(node.parent ? output_.root["nodes"].items[*node.parent]["children"] : scene_["nodes"], index);
    }

    void add_skin() {
        Json skin;
        Json skeleton = named("structure");
        std::vector<float> unbind;
        for (std::size_t i = 0; i < skinning_.bound_at.size(); ++i) {
            Json joint = named("node_" + std::to_string(i));
            set(joint["translation"], list_of(skinning_.now_at[i]));
            push(skin["joints"], output_.append("nodes", std::move(joint)));
            const Vec3 at = skinning_.bound_at[i];
            unbind.insert(unbind.end(), {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, -at.x, -at.y, -at.z, 1});
        }
        set(skeleton["children"], skin["joints"]);
        set(skin["skeleton"], output_.append("nodes", std::move(skeleton)));
        push(scene_["nodes"], skin["skeleton"]);

        Json matrices;
        set(matrices["bufferView"], output_.add_view(unbind));
        set(matrices["componentType"], code_of(Component::float32));
        set(matrices["type"], "MAT4");
        set(matrices["count"], skinning_.bound_at.size());
        set(skin["inverseBindMatrices"], output_.append("accessors", std::move(matrices)));
        output_.append("skins", std::move(skin));
    }

    Status add_images(const Material& material) {
        for (const TextureSlot& slot : texture_slots) {
            const Image* image = (material.*slot.member).image.get();
            if (image && !images_.contains(image)) {
                CRUMPLE_TRY_ASSIGN(const std::string png, encode_png(*image, PngEffort::fast));
                Json out;
                set(out["bufferView"], output_.add_view(png));
                set(out["mimeType"], "image/png");
                images_[image] = output_.append("images", std::move(out));
            }
        }
        return {};
    }

    Json texture_info(const Texture& texture) {
        Json sampler;
        set(sampler["wrapS"], wrapping_of(texture.wrap_u));
        set(sampler["wrapT"], wrapping_of(texture.wrap_v));
        set(sampler["magFilter"], code_of(texture.nearest ? Filter::nearest : Filter::linear));
        Json out;
        set(out["source"], images_.at(texture.image.get()));
        set(out["sampler"], output_.append_once("samplers", sampler));
        Json info;
        set(info["index"], output_.append_once("textures", out));
        if (texture.scale != Vec2{1, 1} || texture.rotation != 0 || texture.offset != Vec2{}) {
            Json& transform = extension(info, "KHR_texture_transform");
            set(transform["scale"], list_of({texture.scale.x, texture.scale.y}));
            set(transform["rotation"], texture.rotation);
            set(transform["offset"], list_of({texture.offset.x, texture.offset.y}));
        }
        return info;
    }

    void add_material(const Material& material) {
        Json out = named(material.name);
        Json pbr;
        const Color base = valid_color(material.base_color);
        set(pbr["baseColorFactor"], list_of({base.r, base.g, base.b, base.a}));
        set(pbr["metallicFactor"], share(material.metallic));
        set(pbr["roughnessFactor"], share(material.roughness));
        set(out["doubleSided"], material.double_sided);
        set(out["alphaMode"], alpha_mode_names.at(code_of(material.alpha_mode)));
        if (material.alpha_mode == AlphaMode::mask) {
            set(out["alphaCutoff"], std::max(material.alpha_cutoff, 0.0f));
        }
        for (const TextureSlot& slot : texture_slots) {
            if (const Texture& texture = material.*slot.member; texture.image) {
                set((slot.in_metallic_roughness ? pbr : out)[slot.key], texture_info(texture));
            }
        }
        set(out["pbrMetallicRoughness"], std::move(pbr));
        if (material.normal_texture.image) {
            set(out["normalTexture"]["scale"], material.normal_scale);
        }
        if (material.occlusion_texture.image) {
            set(out["occlusionTexture"]["strength"], share(material.occlusion_strength));
        }
        add_extensions(material, out);
        output_.append("materials", std::move(out));
    }

    void add_extensions(const Material& material, Json& out) {
        const Vec3 glow = max(material.emissive, {});
        const float strength = std::max({glow.x, glow.y, glow.z, 1.0f});
        set(out["emissiveFactor"], list_of(glow / strength));
        if (!material.tinted) {
            set(out["extras"][tinted_key], false);
        }
        // None of the others may go with this one.
        if (material.unlit) {
            extension(out, "KHR_materials_unlit");
            return;
        }
        if (strength > 1) {
            set(extension(out, "KHR_materials_emissive_strength")["emissiveStrength"], strength);
        }
        if (material.transmission > 0) {
            set(extension(out, "KHR_materials_transmission")["transmissionFactor"], share(material.transmission));
        }
        if (material.clearcoat > 0) {
            Json& clearcoat = extension(out, "KHR_materials_clearcoat");
            set(clearcoat["clearcoatFactor"], share(material.clearcoat));
            set(clearcoat["clearcoatRoughnessFactor"], share(material.clearcoat_roughness));
        }
    }

    const Model& model_;
    const Skinning& skinning_;
    const Animation& animation_;
    Output output_;
    Json scene_;
    std::vector<Json> primitives_;
    std::map<const Image*, std::size_t> images_;
    std::set<std::string> extensions_;
};

} // namespace

Result<std::string> write_glb(const Model& model, const Skinning& skinning, const Animation& animation) {
    return Writer(model, skinning, animation).write();
}

} // namespace crumple::assets::gltf
