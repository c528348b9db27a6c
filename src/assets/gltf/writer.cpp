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

using nlohmann::json;

float share(float value) { return std::clamp(value, 0.0f, 1.0f); }
Color valid_color(Color c) { return {share(c.r), share(c.g), share(c.b), share(c.a)}; }

json matrix_of(const Affine& a) {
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

json named(const std::string& name) {
    json object = json::object();
    if (!name.empty()) {
        object["name"] = name;
    }
    return object;
}

class Writer {
public:
    Writer(const Model& model, const Skinning& skinning, const Animation& animation)
        : model_(model), skinning_(skinning), animation_(animation), primitives_(model.meshes.size()) {}

    Result<std::string> write() {
        output_.root["asset"]["version"] = "2.0";
        output_.root["asset"]["generator"] = "Crumple";
        if (!model_.copyright.empty()) {
            output_.root["asset"]["copyright"] = model_.copyright;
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
            output_.root["scene"] = 0U;
        }
        if (!output_.binary.empty()) {
            output_.root["buffers"][0]["byteLength"] = output_.binary.size();
        }
        for (const std::string& name : extensions_) {
            output_.append("extensionsUsed", name);
        }
        return pack_glb({output_.root.dump(-1, ' ', false, json::error_handler_t::replace), output_.binary});
    }

private:
    json& extension(json& owner, const char* name) {
        extensions_.insert(name);
        return owner["extensions"][name] = json::object();
    }

    template <class T> std::size_t add_vertices(const std::vector<T>& items) {
        return output_.add_accessor(items, Target::vertices);
    }

    json add_attributes(const Mesh& mesh) {
        json attributes;
        attributes["POSITION"] = add_vertices(mesh.positions);
        const Bounds bounds = bounds_of(mesh.positions);
        output_.bound_last_accessor(list_of(bounds.min), list_of(bounds.max));
        if (!mesh.faceted) {
            attributes["NORMAL"] = add_vertices(unit_normals(mesh));
        }
        if (!mesh.faceted && !mesh.tangents.empty()) {
            attributes["TANGENT"] = add_vertices(each(mesh.tangents, unit_tangent));
        }
        if (!mesh.uvs.empty()) {
            attributes["TEXCOORD_0"] = add_vertices(mesh.uvs);
        } else if (is_textured(model_.materials[mesh.material])) {
            attributes["TEXCOORD_0"] = add_vertices(std::vector<Vec2>(mesh.positions.size()));
        }
        if (!mesh.colors.empty()) {
            attributes["COLOR_0"] = add_vertices(each(mesh.colors, valid_color));
        }
        return attributes;
    }

    bool is_skinned(std::uint32_t mesh) const {
        return mesh < skinning_.joints.size() && !skinning_.joints[mesh].empty();
    }

    const json& primitive(std::uint32_t index) {
        json& primitive = primitives_[index];
        if (primitive.is_null()) {
            const Mesh& mesh = model_.meshes[index];
            primitive["attributes"] = add_attributes(mesh);
            if (is_skinned(index)) {
                primitive["attributes"]["JOINTS_0"] = add_vertices(skinning_.joints[index]);
                primitive["attributes"]["WEIGHTS_0"] = add_vertices(skinning_.weights[index]);
            }
            primitive["material"] = mesh.material;
            // The greatest value of an index type is reserved.
            primitive["indices"] =
                mesh.positions.size() <= std::numeric_limits<std::uint16_t>::max()
                    ? output_.add_accessor(std::vector<std::uint16_t>(mesh.indices.begin(), mesh.indices.end()),
                                           Target::indices)
                    : output_.add_accessor(mesh.indices, Target::indices);
        }
        return primitive;
    }

    void add_node(const Node& node, const Morph* morph) {
        json out = named(node.name);
        if (node.transform != Affine{}) {
            out["matrix"] = matrix_of(node.transform);
        }
        json mesh;
        for (const std::uint32_t index : node.meshes) {
            if (!model_.meshes[index].indices.empty()) {
                mesh["primitives"].push_back(primitive(index));
            }
        }
        if (!mesh.is_null()) {
            if (morph) {
                add_morph_targets(output_, mesh, model_.meshes[node.meshes.front()], *morph);
            }
            out["mesh"] = output_.append_once("meshes", mesh);
            if (std::ranges::any_of(node.meshes, [&](std::uint32_t index) { return is_skinned(index); })) {
                out["skin"] = 0U;
            }
        }
        const std::size_t index = output_.append("nodes", std::move(out));
        (node.parent ? output_.root["nodes"][*node.parent]["children"] : output_.root["scenes"][0]["nodes"])
            .push_back(index);
    }

    void add_skin() {
        json skin;
        json skeleton = named("structure");
        std::vector<float> unbind;
        for (std::size_t i = 0; i < skinning_.bound_at.size(); ++i) {
            json joint = named("node_" + std::to_string(i));
            joint["translation"] = list_of(skinning_.now_at[i]);
            skin["joints"].push_back(output_.append("nodes", std::move(joint)));
            const Vec3 at = skinning_.bound_at[i];
            unbind.insert(unbind.end(), {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, -at.x, -at.y, -at.z, 1});
        }
        skeleton["children"] = skin["joints"];
        skin["skeleton"] = output_.append("nodes", std::move(skeleton));
        output_.root["scenes"][0]["nodes"].push_back(skin["skeleton"]);

        json matrices;
        matrices["bufferView"] = output_.add_view(unbind);
        matrices["componentType"] = code_of(Component::float32);
        matrices["type"] = "MAT4";
        matrices["count"] = skinning_.bound_at.size();
        skin["inverseBindMatrices"] = output_.append("accessors", std::move(matrices));
        output_.append("skins", std::move(skin));
    }

    Status add_images(const Material& material) {
        for (const TextureSlot& slot : texture_slots) {
            const Image* image = (material.*slot.member).image.get();
            if (image && !images_.contains(image)) {
                CRUMPLE_TRY_ASSIGN(const std::string png, encode_png(*image, PngEffort::fast));
                json out;
                out["bufferView"] = output_.add_view(png);
                out["mimeType"] = "image/png";
                images_[image] = output_.append("images", std::move(out));
            }
        }
        return {};
    }

    json texture_info(const Texture& texture) {
        json sampler;
        sampler["wrapS"] = wrapping_of(texture.wrap_u);
        sampler["wrapT"] = wrapping_of(texture.wrap_v);
        sampler["magFilter"] = code_of(texture.nearest ? Filter::nearest : Filter::linear);
        json out;
        out["source"] = images_.at(texture.image.get());
        out["sampler"] = output_.append_once("samplers", sampler);
        json info;
        info["index"] = output_.append_once("textures", out);
        if (texture.scale != Vec2{1, 1} || texture.rotation != 0 || texture.offset != Vec2{}) {
            json& transform = extension(info, "KHR_texture_transform");
            transform["scale"] = list_of({texture.scale.x, texture.scale.y});
            transform["rotation"] = texture.rotation;
            transform["offset"] = list_of({texture.offset.x, texture.offset.y});
        }
        return info;
    }

    void add_material(const Material& material) {
        json out = named(material.name);
        json& pbr = out["pbrMetallicRoughness"];
        const Color base = valid_color(material.base_color);
        pbr["baseColorFactor"] = list_of({base.r, base.g, base.b, base.a});
        pbr["metallicFactor"] = share(material.metallic);
        pbr["roughnessFactor"] = share(material.roughness);
        out["doubleSided"] = material.double_sided;
        out["alphaMode"] = alpha_mode_names.at(code_of(material.alpha_mode));
        if (material.alpha_mode == AlphaMode::mask) {
            out["alphaCutoff"] = std::max(material.alpha_cutoff, 0.0f);
        }
        for (const TextureSlot& slot : texture_slots) {
            if (const Texture& texture = material.*slot.member; texture.image) {
                (slot.in_metallic_roughness ? pbr : out)[std::string(slot.key)] = texture_info(texture);
            }
        }
        if (material.normal_texture.image) {
            out["normalTexture"]["scale"] = material.normal_scale;
        }
        if (material.occlusion_texture.image) {
            out["occlusionTexture"]["strength"] = share(material.occlusion_strength);
        }
        add_extensions(material, out);
        output_.append("materials", std::move(out));
    }

    void add_extensions(const Material& material, json& out) {
        const Vec3 glow = max(material.emissive, {});
        const float strength = std::max({glow.x, glow.y, glow.z, 1.0f});
        out["emissiveFactor"] = list_of(glow / strength);
        if (!material.tinted) {
            out["extras"][std::string(tinted_key)] = false;
        }
        // None of the others may go with this one.
        if (material.unlit) {
            extension(out, "KHR_materials_unlit");
            return;
        }
        if (strength > 1) {
            extension(out, "KHR_materials_emissive_strength")["emissiveStrength"] = strength;
        }
        if (material.transmission > 0) {
            extension(out, "KHR_materials_transmission")["transmissionFactor"] = share(material.transmission);
        }
        if (material.clearcoat > 0) {
            json& clearcoat = extension(out, "KHR_materials_clearcoat");
            clearcoat["clearcoatFactor"] = share(material.clearcoat);
            clearcoat["clearcoatRoughnessFactor"] = share(material.clearcoat_roughness);
        }
    }

    const Model& model_;
    const Skinning& skinning_;
    const Animation& animation_;
    Output output_;
    std::vector<json> primitives_;
    std::map<const Image*, std::size_t> images_;
    std::set<std::string> extensions_;
};

} // namespace

Result<std::string> write_glb(const Model& model, const Skinning& skinning, const Animation& animation) {
    return Writer(model, skinning, animation).write();
}

} // namespace crumple::assets::gltf
