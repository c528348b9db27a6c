// One contact between two footprints: whether there is one, and what it does to each side.
#pragma once

#include "arcade/car.hpp"

namespace crumple::arcade {

enum class Role : std::uint32_t {
    none, ///< It has no ContactImpulse, or an inactive one.
    car,
    stand_in, ///< A car that becomes a rigid body before it meets one.
    scenery,  ///< It reads as parked, and absorbs its share.
    body,     ///< A dynamic rigid body. The solver has all of its contacts but those with cars.
};

/// A ContactImpulse, fitted to a body.
struct Bumper {
    Role role = Role::none;
    Vec3 center;    ///< In the entity's frame, as is the axis.
    Flat half_axis; ///< From the centre to one end of a capsule's spine. Zero for a circle.
    float radius = 0, half_height = 0;
    float reach = 0; ///< Of a circle around it all.
    float inverse_mass = 0, separation = 0, restitution = 0, max_impulse = 0;
};

/// `box` is in the entity's frame.
Bumper fitted(const ContactImpulse& desc, const Bounds& box, Role role);

/// Two immovable bodies have nothing to say to each other.
bool can_bump(const Bumper& a, const Bumper& b);

/// A bumper in the world: all points within `radius` of a spine.
struct Footprint {
    Flat center, half_axis;
    float radius = 0;
    float height = 0, half_height = 0;
};

Footprint footprint_of(const Bumper& bumper, Vec3 position, Flat heading);

struct Overlap {
    Flat normal; ///< From the first towards the second.
    float penetration = 0;
    Flat point; ///< Half way through it.
};

std::optional<Overlap> overlap_of(const Footprint& a, const Footprint& b);

/// What a contact asks of its two sides, whose velocities differ by `relative`: the second's less the first's.
std::pair<Nudge, Nudge> resolve(const Bumper& a, const Bumper& b, const Overlap& overlap, Flat relative);

} // namespace crumple::arcade
