// The camera and shadow projections. Everything is relative to the eye, to keep precision far from the origin.
#pragma once

#include "core/vector.hpp"

#include <crumple/view.hpp>

#include <array>
#include <span>

namespace crumple::render {

/// The rows of a matrix to clip space. Depth is 1 at the near plane and falls towards 0, which suits floats.
struct Projection {
    Vec4 x, y, z, w;

    /// False only when all of the box is outside.
    bool may_see(const Bounds& bounds) const;
    /// For a cascade: whether the box is so far inside that no coarser cascade needs it.
    bool surrounds(const Bounds& bounds) const;
};

struct Basis {
    Vec3 right, up, forward;
};

/// Any `up` will do: one along `forward` is replaced.
Basis look_along(Vec3 forward, Vec3 up);

inline constexpr std::size_t cascade_count = 3;

/// A draft has no multisampling or ambient occlusion, and coarse shadows that the ground does not cast.
enum class Quality { full, draft };

constexpr std::uint32_t shadow_map_size(Quality quality) { return quality == Quality::full ? 1536 : 512; }
constexpr std::uint32_t sample_count(Quality quality) { return quality == Quality::full ? 4 : 1; }

struct View {
    Vec3 eye; ///< In the world.
    Basis basis;
    Vec2 half_size;  ///< Of the picture, 1 m from the eye.
    float focus = 0; ///< The distance to the target.
    float haze_distance = 0;
    float pixel = 0; ///< The height of one, 1 m from the eye. Zero for a picture that is to have every triangle.
    Vec3 sun;
    Quality quality = Quality::full;
    Projection camera;
    std::array<Projection, cascade_count> cascades; ///< Shadow cascades, finest first.
};

Status check_camera(const Camera& camera);
View make_view(const Camera& camera, float aspect, Vec3 sun, Quality quality = Quality::full);

std::array<Vec3, 8> corners(const Bounds& bounds);

} // namespace crumple::render
