// Size limits for one model. docs/limits.md lists these.
#pragma once

#include "core/error.hpp"

#include <crumple/math.hpp>

#include <cmath>
#include <cstdint>

namespace crumple::assets {

inline constexpr std::uint64_t max_nodes = 1U << 20U;
inline constexpr std::uint64_t max_materials = 1U << 16U;

/// These three count every use of a mesh.
inline constexpr std::uint64_t max_primitives = 1U << 20U;
inline constexpr std::uint64_t max_vertices = 1U << 24U;
inline constexpr std::uint64_t max_triangles = 1U << 25U;

/// Linked files, decompressed data and accessors, each time that one is read. It bounds both memory and time.
inline constexpr std::uint64_t max_decoded_bytes = 1U << 31U;
inline constexpr std::uint64_t max_texture_pixels = 1U << 28U;

/// Of positions and scales. The product of three such numbers is still a finite float.
inline constexpr float max_magnitude = 1e12f;

inline bool is_moderate(Vec3 v) {
    return std::abs(v.x) <= max_magnitude && std::abs(v.y) <= max_magnitude && std::abs(v.z) <= max_magnitude;
}

inline Error too_many(std::uint64_t count, std::uint64_t limit, fmt::string_view things) {
    return fail(ErrorCode::capacity, "", "the model needs at least {} {}, and the limit is {}", count, things, limit);
}

} // namespace crumple::assets
