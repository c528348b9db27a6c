#include "assets/gltf/materials.hpp"

#include "assets/gltf/format.hpp"
#include "assets/gltf/specular_glossiness.hpp"
#include "assets/image.hpp"
#include "assets/limits.hpp"
#include "assets/texture_slots.hpp"
#include "core/vector.hpp"

namespace crumple::assets::gltf {
namespace {

float share(const JsonView& value, float fallback) { return std::clamp(value.number(fallback), 0.0f, 1.0f); }

Color color(const JsonView& value) {
    const auto [r, g, b, a] = value.numbers<4>({1, 1, 1, 1});
    const Vec3 rgb = clamp({r, g, b}, {}, splat(1));
    return {rgb.x, rgb.y, rgb.z, std::clamp(a, 0.0f, 1.0f)};
}

Vec2 pair(const JsonView& value, float fallback) {
    const auto [u, v] = value.numbers<2>({fallback, fallback});
    return {u, v};
}

Wrap wrap(const JsonView& value) {
    switch (value.integer(code_of(Wrapping::repeat))) {
    case code_of(Wrapping::clamp): return Wrap::clamp;
    case code_of(Wrapping::mirror): return Wrap::mirror;
    default: return Wrap::repeat;
    }
}

/// Everything but the textures.
Material read_factors(const JsonView& json) {
    const JsonView pbr = json["pbrMetallicRoughness"];
    const JsonView clearcoat = json.extension("KHR_materials_clearcoat");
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
        .occlusion_strength = share(json["occlusionTexture"]["strength"], 1),
    };
    if (const JsonView mode = json["alphaMode"]) {
        material.alpha_mode = static_cast<AlphaMode>(mode.choice(alpha_mode_names));
    }
    return material;
}

bool are_mapped_alike(const Texture& a, const Texture& b) {
    return !a.image || !b.image || (a.scale == b.scale && a.rotation == b.rotation && a.offset == b.offset);
}

class MaterialReader {
public:
    explicit MaterialReader(Asset& asset) : asset_(asset) {}

    void read(const JsonView& json, Materials& materials) {
        uv_set_.reset();
        Material material = read_factors(json);
        const JsonView retired = json.extension("KHR_materials_pbrSpecularGlossiness");
        if (retired) {
            convert(read_specular_glossiness(retired), material);
        }
        for (const TextureSlot& slot : texture_slots) {
            if (!slot.in_metallic_roughness) {
                material.*slot.member = read_texture(json[slot.key]);
            } else if (!retired) {
                material.*slot.member = read_texture(json["pbrMetallicRoughness"][slot.key]);
            }
        }
        // Without the mask that says where, the whole surface would glow.
        if (json["emissiveTexture"] && !material.emissive_texture.image) {
            material.emissive = {};
        }
        materials.list.push_back(std::move(material));
        materials.uv_sets.push_back(uv_set_.value_or(0));
    }

private:
    SpecularGlossiness read_specular_glossiness(const JsonView& json) {
        const auto [red, green, blue] = json["specularFactor"].numbers<3>({1, 1, 1});
        const JsonView mask = json["specularGlossinessTexture"];
        SpecularGlossiness source{color(json["diffuseFactor"]), clamp({red, green, blue}, {}, splat(1)),
                                  share(json["glossinessFactor"], 1), read_texture(json["diffuseTexture"]),
                                  read_texture(mask)};
        const bool fits = converted_pixels(source) <= pixels_left_;
        const bool is_convertible = fits && are_mapped_alike(source.diffuse_texture, source.specular_texture);
        if (!is_convertible) {
            asset_.warn(json, fits ? "its specular is left out, since its two textures are transformed differently"
                                   : "its specular is left out, since no more pixels are allowed");
        }
        // Without the mask that says where, the whole surface would be chrome.
        if (!is_convertible || (mask && !source.specular_texture.image)) {
            source.specular = splat(dielectric_specular);
            source.specular_texture = {};
        }
        pixels_left_ -= converted_pixels(source);
        return source;
    }

    Texture read_texture(const JsonView& info) {
        if (!info) {
            return {};
        }
        const JsonView transform = info.extension("KHR_texture_transform");
        const std::uint32_t set = transform["texCoord"].integer(info["texCoord"].integer(0));
        uv_set_ = uv_set_.value_or(set);
        if (set != *uv_set_) {
            asset_.warn(info, "left out, since it needs a second set of texture coordinates");
            return {};
        }
        const JsonView texture = info["index"].item_of(asset_["textures"]);
        const JsonView webp = texture.extension("EXT_texture_webp")["source"];
        const JsonView source = webp ? webp : texture["source"];
        if (!source) {
            asset_.warn(texture, "left out, since it has no PNG, JPEG or WebP image");
            return {};
        }
        const JsonView sampler =
            texture["sampler"] ? texture["sampler"].item_of(asset_["samplers"]) : texture["sampler"];
        return {.image = image(source),
                .wrap_u = wrap(sampler["wrapS"]),
                .wrap_v = wrap(sampler["wrapT"]),
                .nearest = sampler["magFilter"].integer(0) == code_of(Filter::nearest),
                .scale = pair(transform["scale"], 1),
                .rotation = transform["rotation"].number(0),
                .offset = pair(transform["offset"], 0)};
    }

    std::shared_ptr<const Image> image(const JsonView& reference) {
        const JsonView json = reference.item_of(asset_["images"]);
        const auto [entry, is_new] = images_.try_emplace(reference.integer());
        if (is_new) {
            if (Result<Image> image = decode(json)) {
                entry->second = std::make_shared<const Image>(*std::move(image));
            } else {
                asset_.warn(json, "the texture is left out: " + image.error().message);
            }
        }
        return entry->second;
    }

    Result<Image> decode(const JsonView& image) {
        if (const JsonView uri = image["uri"]) {
            CRUMPLE_TRY_ASSIGN(const std::string bytes, asset_.linked(uri));
            return decode_image(bytes, pixels_left_);
        }
        const std::string_view bytes = asset_.view(image["bufferView"]);
        asset_.charge_memory(bytes.size(), image);
        return decode_image(bytes, pixels_left_);
    }

    Asset& asset_;
    std::map<std::uint32_t, std::shared_ptr<const Image>> images_;
    std::uint64_t pixels_left_ = max_texture_pixels;
    std::optional<std::uint32_t> uv_set_; ///< That of the first texture of the material being read.
};

} // namespace

Materials read_materials(Asset& asset) {
    const JsonView list = asset["materials"];
    list.limit(list.size(), max_materials, "materials");
    MaterialReader reader(asset);
    Materials materials;
    for (std::size_t index = 0; index < list.size(); ++index) {
        reader.read(list.at(index), materials);
    }
    return materials;
}

} // namespace crumple::assets::gltf
