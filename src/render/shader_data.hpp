// The layouts that C++ and the shaders share. Each struct has a twin in shaders/.
#pragma once

#include "render/camera.hpp"

#include <crumple/model.hpp>

namespace crumple::render {

/// One for each pass. Dynamic offsets have to be multiples of 256.
struct alignas(256) FrameData {
    Projection to_clip;
    std::array<Projection, cascade_count> cascades;
    Vec3 eye;
    float haze_distance = 0;
    Vec3 right; ///< To the edge of the picture, 1 m ahead.
    float occlusion_radius = 0;
    Vec3 up; ///< Likewise.
    float width = 0;
    Vec3 forward;
    float height = 0;
    Vec3 sun;
};

struct MaterialData {
    Color base_color;
    Vec3 emissive;
    float normal_scale = 0;
    float metallic = 0, roughness = 0, clearcoat = 0, clearcoat_roughness = 0;
    float transmission = 0, alpha_cutoff = 0, blended = 0, unlit = 0;
    float occlusion_strength = 0;
    alignas(16) std::array<Vec4, 10> uv_rows; ///< For each texture, the rows that give u and v from (u, v, 1).
};

/// The vertex data that no update changes.
struct SurfaceVertex {
    Vec2 uv;
    Color color;
    Vec3 lattice_place;
};

struct NodeData {
    Vec3 rest;
    float crumple = 0;
    Vec3 offset;
    float scrape = 0;
};

/// All zero for a mesh that no lattice bends.
struct LatticePlace {
    std::array<std::uint32_t, 3> resolution{};
    std::uint32_t first_node = 0; ///< Among those of the whole picture.
};

struct InstanceData {
    Affine transform; ///< To the world, with the eye at the origin.
    Color tint;
    float paved = 0;
    LatticePlace lattice;
};

} // namespace crumple::render
