// What a rigid body displaces.
#pragma once

#include "models/vessel/skin.hpp"
#include "physics/scene.hpp"

namespace crumple::vessel {

/// The shape of a body, made ready to be cut by a plane.
struct Displacer {
    std::vector<TriangleBlock> triangles; ///< None for a ball.
    float radius = 0;                     ///< About `center`. It holds the whole shape.
    float volume = 0;
    Vec3 center;
    Vec3 gyration;   ///< m². The squares of its radii of gyration.
    Vec3 drag_areas; ///< Cd A along each axis, in m².
};

/// The colliders are convex, or compounds of such.
Displacer displacer_of(std::span<const physics::Collider> colliders);

} // namespace crumple::vessel
