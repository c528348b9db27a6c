// The overlap test and the contact response for two footprints.
#pragma once

#include "models/arcade/car.hpp"

namespace crumple::arcade {

enum class Role : std::uint32_t {
    none, ///< It has no ContactImpulse, or an inactive one.
    car,
    stand_in, ///< A car that becomes a rigid body before it meets one.
    scenery,  ///< It counts as stationary, and its share of the response is discarded.
    body,     ///< A dynamic rigid body. The rigid-body solver handles all its other contacts.
};

/// A ContactImpulse, fitted to a body.
struct ContactShape {
    Role role = Role::none;
    Vec3 center;     ///< In the entity's frame, as is the axis.
    VecXZ half_axis; ///< From the centre to one end of a capsule's segment. Zero for a circle.
    float radius = 0, half_height = 0;
    float reach = 0; ///< m, the radius of its bounding circle.
    float inverse_mass = 0, separation = 0, restitution = 0, max_impulse = 0;
};

/// `box` is in the entity's frame.
ContactShape fitted(const ContactImpulse& desc, const Bounds& box, Role role);

/// Whether their roles let the two collide, and at least one can move.
bool can_bump(const ContactShape& a, const ContactShape& b);

/// A contact shape in the world: all points within `radius` of a segment.
struct Footprint {
    VecXZ center, half_axis;
    float radius = 0;
    float height = 0, half_height = 0;
};

Footprint footprint_of(const ContactShape& contact_shape, Vec3 position, VecXZ heading);

struct Overlap {
    VecXZ normal; ///< From the first towards the second.
    float penetration = 0;
    VecXZ point; ///< Half way through it.
};

std::optional<Overlap> overlap_of(const Footprint& a, const Footprint& b);

/// The response of each side of a contact. `relative` is the velocity of `b` minus that of `a`.
std::pair<Response, Response> resolve(const ContactShape& a, const ContactShape& b, const Overlap& overlap,
                                      VecXZ relative);

} // namespace crumple::arcade
