// KHR_materials_pbrSpecularGlossiness, as the metallic-roughness material that reflects the same light.
#pragma once

#include <crumple/model.hpp>

namespace crumple::assets::gltf {

/// What paint, plastic and glass reflect head on.
inline constexpr float dielectric_specular = 0.04f;

struct SpecularGlossiness {
    Color diffuse;
    Vec3 specular;
    float glossiness = 1;
    Texture diffuse_texture, specular_texture; ///< The second has the glossiness as its alpha.
};

/// The pixels of the textures that `convert` would make.
std::uint64_t converted_pixels(const SpecularGlossiness& source);

/// Sets the base colour, the metalness and the roughness, with their textures. The source's two must be mapped alike.
void convert(const SpecularGlossiness& source, Material& material);

} // namespace crumple::assets::gltf
