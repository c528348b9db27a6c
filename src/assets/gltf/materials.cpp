#include "assets/gltf/materials.hpp"

#include "assets/gltf/format.hpp"
#include "assets/image.hpp"
#include "assets/limits.hpp"
#include "assets/texture_slots.hpp"
#include "core/vector.hpp"

namespace crumple::assets::gltf {
namespace {

float share(const Json& value, float fallback) { return std::clamp(value.number(fallback), 0.0f, 1.0f); }

Color color(const Json& value) {
    const auto [r, g, b, a] = value.numbers<4>({1, 1, 1, 1});
    const Vec3 rgb = clamp({r, g, b}, {}, splat(1));
    return {rgb.x, rgb.y, rgb.z, std::clamp(a, 0.0f, 1.0f)};
}

Vec2 pair(const Json& value, float fallback) {
    const auto [u, v] = value.numbers<2>({fallback, fallback});
    return {u, v};
}

Wrap wrap(const Json& value) {
    switch (value.whole(code_of(Wrapping::repeat))) {
    case code_of(Wrapping::clamp): return Wrap::clamp;
    case code_of(Wrapping::mirror): return Wrap::mirror;
    default: return Wrap::repeat;
    }
}

Json specular_glossiness(const Json& material) { return material.extension("KHR_materials_pbrSpecularGlossiness"); }

/// Everything but the textures.
Material read_factors(const Json& json) {
    const Json pbr = json["pbrMetallicRoughness"];
    const Json clearcoat = json.extension("KHR_materials_clearcoat");
    const auto [red, green, blue] = json["emissiveFactor"].numbers<3>({});
    const float strength = json.extension("KHR_materials_emissive_strength")["emissiveStrength"].number(1);
    Material material{
        .name = std::string(json["name"].text("")),
        .base_color = color(pbr["baseColorFactor"]),
        .metallic = share(pbr["metallicFactor"], 1),
        .roughness = share(pbr["roughnessFactor"], 1),
        .emissive = max(Vec3{red, green, blue} * strength, {}),
        .normal_scale = json["normalTexture"]["scale"].number(1),
        .transmission = share(json.extension("KHR_materials_transmission")["transmissionFactor"], 0),
        .clearcoat = share(clearcoat["clearcoatFactor"], 0),
        .clearcoat_roughness = share(clearcoat["clearcoatRoughnessFactor"], 0),
        .alpha_cutoff = std::max(json["alphaCutoff"].number(0.5f), 0.0f),
        .double_sided = json["doubleSided"].flag(false),
        .unlit = static_cast<bool>(json.extension("KHR_materials_unlit")),
        .tinted = !json["extras"].is_object() || json["extras"][tinted_key].flag(true),
    };
    if (const Json mode = json["alphaMode"]) {
        material.alpha_mode = static_cast<AlphaMode>(mode.choice(alpha_mode_names));
    }
    // Many older cars have only this retired model. Its diffuse part is the nearest thing to a base colour.
    if (const Json retired = specular_glossiness(json); retired && !pbr) {
        material.base_color = color(retired["diffuseFactor"]);
        material.metallic = 0;
        material.roughness = 1 - share(retired["glossinessFactor"], 1);
    }
    return material;
}

Json texture_info(const Json& material, const TextureSlot& slot) {
    const Json pbr = material["pbrMetallicRoughness"];
    if (!pbr && slot.member == &Material::base_color_texture) {
        return specular_glossiness(material)["diffuseTexture"];
    }
    return slot.in_metallic_roughness ? pbr[slot.key] : material[slot.key];
}

class TextureReader {
public:
    explicit TextureReader(Asset& asset) : asset_(asset) {}

    Texture read(const Json& info) {
        const Json texture = info["index"].item_of(asset_["textures"]);
        const Json webp = texture.extension("EXT_texture_webp")["source"];
        const Json source = webp ? webp : texture["source"];
        if (!source) {
            asset_.warn(texture, "left out, since it has no PNG, JPEG or WebP image");
            return {};
        }
        const Json sampler = texture["sampler"] ? texture["sampler"].item_of(asset_["samplers"]) : texture["sampler"];
        const Json transform = info.extension("KHR_texture_transform");
        return {.image = image(source),
                .wrap_u = wrap(sampler["wrapS"]),
                .wrap_v = wrap(sampler["wrapT"]),
                .nearest = sampler["magFilter"].whole(0) == code_of(Filter::nearest),
                .scale = pair(transform["scale"], 1),
                .rotation = transform["rotation"].number(0),
                .offset = pair(transform["offset"], 0)};
    }

private:
    std::shared_ptr<const Image> image(const Json& reference) {
        const Json json = reference.item_of(asset_["images"]);
        const auto [entry, is_new] = images_.try_emplace(reference.whole());
        if (is_new) {
            if (Result<Image> image = decode(json)) {
                entry->second = std::make_shared<const Image>(*std::move(image));
            } else {
                asset_.warn(json, "the texture is left out: " + image.error().message);
            }
        }
        return entry->second;
    }

    Result<Image> decode(const Json& image) {
        if (const Json uri = image["uri"]) {
            CRUMPLE_TRY_ASSIGN(const std::string bytes, asset_.linked(uri));
            return decode_image(bytes, pixels_left_);
        }
        const std::string_view bytes = asset_.view(image["bufferView"]);
        asset_.spend(bytes.size(), image);
        return decode_image(bytes, pixels_left_);
    }

    Asset& asset_;
    std::map<std::uint32_t, std::shared_ptr<const Image>> images_;
    std::uint64_t pixels_left_ = max_texture_pixels;
};

} // namespace

Materials read_materials(Asset& asset) {
    const Json list = asset["materials"];
    list.limit(list.size(), max_materials, "materials");
    TextureReader textures(asset);
    Materials materials;
    for (std::size_t index = 0; index < list.size(); ++index) {
        const Json json = list.at(index);
        Material material = read_factors(json);
        std::optional<std::uint32_t> uv_set;
        for (const TextureSlot& slot : texture_slots) {
            const Json info = texture_info(json, slot);
            if (!info) {
                continue;
            }
            const std::uint32_t set =
                info.extension("KHR_texture_transform")["texCoord"].whole(info["texCoord"].whole(0));
            uv_set = uv_set.value_or(set);
            if (set == *uv_set) {
                material.*slot.member = textures.read(info);
            } else {
                asset.warn(info, "left out, since it needs a second set of texture coordinates");
            }
        }
        // Without the mask that says where, the whole surface would glow.
        if (json["emissiveTexture"] && !material.emissive_texture.image) {
            material.emissive = {};
        }
        materials.list.push_back(std::move(material));
        materials.uv_sets.push_back(uv_set.value_or(0));
    }
    return materials;
}

} // namespace crumple::assets::gltf
