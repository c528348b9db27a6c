// A record of impacts at one moment, reduced to the numbers that the kernel reads.
//
// The displacement is a function of position alone, and knows nothing of triangles or normals. That is what welds a
// mesh: vertices at one place move as one, whichever meshes or entities they belong to, and layers that lie close
// together keep their order.
#pragma once

#include "models/deform/dents.hpp"

#include <crumple/execution.hpp>

#include <span>
#include <vector>

namespace crumple::deform {

/// A dent is never deeper than this fraction of its radius. Depth falls off as (1 − x)², whose steepest slope is 2, so
/// at one half the metal would be packed to nothing, and beyond that it would fold through itself.
inline constexpr float max_depth_per_radius = 0.42f;

/// The share of a limit that a displacement may take. The rest covers the rounding of a position.
inline constexpr float within_limit = 0.998f;

/// One impact, as far as it has formed.
struct Dent {
    Bounds patch; ///< The dent has its full depth inside it.
    Vec3 direction;
    float depth = 0;
    float radius = 1;
    float rounding = 0; ///< m. The radius of the bend at the edge of the patch.
    float formed = 1;   ///< From 0 to 1. `depth` is not scaled by it.
};

struct Zone {
    Bounds box;
    float strength = 1;
    float limit = 0;
};

/// The dent parameters that belong to the body, and not to an impact.
struct DentParams {
    float limit = 0;
    std::vector<Zone> zones; ///< The stiffest last, so that it overrides the others.
    float zone_edge = 1;     ///< m. A zone's influence fades over this distance outside it.
    Vec3 center;
    Vec3 per_half_extent;
    float roundness = 0; ///< Of the edges of patches, from 0 to 1.
};

DentParams params_of(const Dents& dents);

/// One for each impact that has begun.
std::vector<Dent> form_dents(const Dents& dents, const DentParams& params);

Vec3 dent_displacement(const DentParams& params, std::span<const Dent> dents, Vec3 point);
/// Replaces each point by its displacement, and gives its limit. There is a multiple of `lane_count` of them.
void dent_points(Simd simd, const DentParams& params, std::span<const Dent> dents, std::span<Vec3> points,
                 std::span<float> limits);

} // namespace crumple::deform
