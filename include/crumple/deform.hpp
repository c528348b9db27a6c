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
    Vec3 point;               ///< Centre of the contact patch, in m.
    Vec3 direction{0, 0, -1}; ///< Unit direction of the push.
    float depth = 0;          ///< Dent depth in m, before `max_deform` limits it.
    float radius = 1;         ///< Distance beyond the patch over which the dent fades, in m.
    /// Half the size of the contact patch along each axis, in m. The dent has its full depth over the patch, so a wall
    /// flattens a whole nose where a post leaves a notch.
    Vec3 spread;
    std::uint64_t frame = 0; ///< The frame in which it happened. A dent takes a moment to form.
    bool operator==(const Impact&) const = default;
};

/// Where sliding has worn a body's paint.
struct Scrape {
    Bounds patch;       ///< Box around what has touched, in the body's frame at rest, in m.
    float severity = 0; ///< From 0 for no mark to 1 for bare metal.
    bool operator==(const Scrape&) const = default;
};

/// A box in which the body is softer or stiffer than elsewhere.
struct CrumpleRegion {
    Vec3 center;                     ///< Centre in the body's frame, in m.
    Vec3 half_extents{1, 1, 1};      ///< Half the size of the box, in m.
    float strength = 1;              ///< Multiplies the depth of dents.
    std::optional<float> max_deform; ///< A lower limit than the body's, in m.
    bool operator==(const CrumpleRegion&) const = default;
};

/// How dents look.
struct DeformDesc {
    float max_deform = 0.5f;     ///< Furthest that a vertex moves, in m.
    float inward_blend = 0.25f;  ///< How far a glancing push is turned into the body, from 0 to 1.
    float crinkle = 0.25f;       ///< Height of the folds. At 0.25 the metal keeps its area, and at 0 a dent is smooth.
    float crinkle_scale = 0.25f; ///< Distance from a crease to the next valley, in m.
    float smoothing = 0.3f;      ///< Fraction of their sharpness that each iteration takes from a dent's edges.
    std::uint32_t smooth_iterations = 2; ///< Number of times that smoothing is applied.
    float settle_rate = 12;              ///< How fast a dent takes its shape, in 1/s.
    /// Softer and stiffer boxes. If unset, a vehicle gets soft ends and a stiff cabin.
    std::optional<std::vector<CrumpleRegion>> regions;
    bool operator==(const DeformDesc&) const = default;
};

/// Bends a body's collider, and its mesh with it, by a lattice of nodes that impacts push aside.
struct Deformation {
    float yield_speed = 2;          ///< A contact dents it when its impulse over the body's mass exceeds this, in m/s.
    float compliance = 0.045f;      ///< Crush depth in m for each m/s above `yield_speed`.
    float radius = 1.2f;            ///< How far to the sides of a contact the obstacle leaves an imprint, in m.
    float max_displacement = 0.55f; ///< Furthest that a node can ever be from its rest position, in m.
    float max_step = 0.22f;         ///< Deepest dent from one impact, in m. At most `max_displacement`.
    float cooldown = 0.1f;          ///< Shortest time between two dents, in s.
    std::vector<std::uint32_t> resolution{9, 5, 17}; ///< Nodes along X, Y and Z.
};

/// The present vertices of a dented mesh, to draw in place of the model's.
struct DeformedMesh {
    std::uint32_t mesh = 0;          ///< Its index in the model.
    std::span<const Vec3> positions; ///< Vertex positions, in m.
    std::span<const Vec3> normals;   ///< Unit normals.
    std::span<const Vec4> tangents;  ///< Tangents. Empty if the mesh has none.
    Bounds bounds;                   ///< Box around the positions.
    /// Grows by one with each change. A copy that is one version old needs only the changed vertices.
    std::uint64_t version = 0;
    std::uint32_t first_changed = 0, changed_count = 0; ///< The range of vertices that the last change touched.
    std::span<const Vec2> wear; ///< How crumpled (`x`) and how scraped (`y`) the paint is, each from 0 to 1.
};

} // namespace crumple
