#pragma once

#include <crumple/model.hpp>

#include <array>
#include <string_view>

namespace crumple::assets {

struct TextureSlot {
    Texture Material::* member;
    std::string_view key;       ///< Its name in glTF.
    bool in_metallic_roughness; ///< Whether that name is inside `pbrMetallicRoughness`.
};

inline constexpr std::array<TextureSlot, 5> texture_slots{{
    {&Material::base_color_texture, "baseColorTexture", true},
    {&Material::metallic_roughness_texture, "metallicRoughnessTexture", true},
    {&Material::normal_texture, "normalTexture", false},
    {&Material::occlusion_texture, "occlusionTexture", false},
    {&Material::emissive_texture, "emissiveTexture", false},
}};

} // namespace crumple::assets
