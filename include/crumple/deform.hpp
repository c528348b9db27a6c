// How impacts dent a mesh and bend a collider. docs/components.md gives each field's unit and range.
#pragma once

#include <crumple/math.hpp>

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

namespace crumple {

/// One hit, in the body's frame. The list of these is all the state that dents have.
struct Impact {
    Vec3 point;
    Vec3 direction{0, 0, -1}; ///< Of the push, with length 1.
    float depth = 0;
    float radius = 1;
    /// Half the size of the contact patch along each axis. The dent has full depth over the patch and fades over
    /// `radius` beyond it, so a wall flattens a whole nose where a post leaves a notch.
    Vec3 spread;
    std::uint64_t frame = 0; ///< When it happened. A dent takes a moment to form.
    bool operator==(const Impact&) const = default;
};

/// A box in which the body is softer or stiffer than elsewhere.
struct CrumpleRegion {
    Vec3 center;
    Vec3 half_extents{1, 1, 1};
    float strength = 1; ///< Multiplies the depth of dents.
    std::optional<float> max_deform;
    bool operator==(const CrumpleRegion&) const = default;
};

struct DeformDesc {
    float max_deform = 0.5f;
    float inward_blend = 0.25f;
    float crinkle = 0.25f;
    float crinkle_scale = 0.25f;
    float smoothing = 0.3f;
    std::uint32_t smooth_iterations = 2;
    float settle_rate = 12;
    std::optional<std::vector<CrumpleRegion>> regions; ///< Unset on a vehicle: soft ends and a stiff cabin.
    bool operator==(const DeformDesc&) const = default;
};

/// Bends a body's collider, and its mesh with it, by a lattice of nodes that impacts push aside.
struct Deformation {
    float yield_speed = 2;
    float compliance = 0.045f;
    float radius = 1.2f;
    float max_displacement = 0.55f;
    float max_step = 0.22f;
    float cooldown = 0.1f;
    std::vector<std::uint32_t> resolution{9, 5, 17}; ///< Nodes along X, Y and Z.
};

/// The present vertices of a mesh that has been dented. They stand in for the model's own.
struct DeformedMesh {
    std::uint32_t mesh = 0; ///< Its index in the model.
    std::span<const Vec3> positions;
    std::span<const Vec3> normals;
    std::span<const Vec4> tangents;
    Bounds bounds;
    /// Grows by one with each change. A copy that is one version old needs only the changed vertices.
    std::uint64_t version = 0;
    std::uint32_t first_changed = 0, changed_count = 0;
};

} // namespace crumple
