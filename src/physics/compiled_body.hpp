// The constants compiled from a body's definition. Scenes and their snapshots share them.
#pragma once

#include "physics/piece.hpp"
#include "physics/types.hpp"

namespace crumple::physics {

/// What every step reads about every moving body.
struct Rigid {
    /// Its centre of mass is the body's.
    const JPH::Shape* shape = nullptr;
    Vec3 center;      ///< Of mass, in the body's frame. A fixed body's is its origin.
    float radius = 0; ///< m from the centre of mass to the furthest corner of the shape's box.
    Quat principal;   ///< From the principal axes of inertia to the body's.
    Vec3 moments;     ///< kg m², about the principal axes.
    Vec3 coupling;    ///< Euler's (Iy - Iz) / Ix and so on, about the principal axes.
    BodyKind kind = BodyKind::fixed;
    bool sensor = false;
};

struct CompiledBody {
    explicit CompiledBody(BodyDef definition);

    const Collider& collider(const JPH::SubShapeID& id) const;

    BodyDef def;
    Rigid rigid;
    Vec3 core;                    ///< The middle of the largest piece, from the centre of mass.
    float thickness = 0;          ///< m: the radius of a ball that fits in there.
    bool has_curved = false;      ///< Some piece has no triangles.
    bool has_one_material = true; ///< All colliders have the same tag and material.

private:
    JPH::ShapeRefC shape_;
    const JPH::Shape* compound_ = nullptr; ///< Inside `shape_`, when there are several pieces.
};

} // namespace crumple::physics
