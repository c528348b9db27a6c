// Simple buoyancy, for any rigid body. The water is a plane that fits the waves over the body's extent.
#pragma once

#include "models/vessel/equations.hpp"
#include "models/vessel/skin.hpp"
#include "models/vessel/surroundings.hpp"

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

struct Floater {
    const Displacer* shape = nullptr;
    const MassProperties* mass = nullptr;
    physics::Motion motion;
    /// The velocity that the last step left, and then the one that this leaves. What contacts and joints have changed
    /// in between is shared with the added mass.
    Twist* velocity = nullptr;
    Twist change; ///< What the step makes of it, with gravity, in the world's axes.
    bool is_restless = false;
};

void advance(std::span<Floater> floaters, const Surroundings& surroundings, float dt);

} // namespace crumple::vessel
