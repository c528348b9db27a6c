// The numbers and names that glTF gives to things.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <string_view>

namespace crumple::assets::gltf {

static_assert(std::endian::native == std::endian::little, "glTF's bytes are read and written in place");

enum class Component : std::uint32_t {
    int8 = 5120,
    uint8 = 5121,
    int16 = 5122,
    uint16 = 5123,
    uint32 = 5125,
    float32 = 5126
};
enum class Topology : std::uint32_t { triangles = 4, strip, fan }; // Those below are points and lines.
enum class Target : std::uint32_t { vertices = 34962, indices };
enum class Filter : std::uint32_t { nearest = 9728, linear };
enum class Wrapping : std::uint32_t { repeat = 10497, clamp = 33071, mirror = 33648 };

/// In the order of AlphaMode.
inline constexpr std::array<std::string_view, 3> alpha_mode_names{"OPAQUE", "MASK", "BLEND"};

/// Where `Material::tinted` is kept, in a material's `extras`.
inline constexpr std::string_view tinted_key = "crumple_tinted";

template <class Enum> constexpr std::uint32_t code_of(Enum value) { return static_cast<std::uint32_t>(value); }

} // namespace crumple::assets::gltf
