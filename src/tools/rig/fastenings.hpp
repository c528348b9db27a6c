// How each kind of part is held on a car.
#pragma once

#include "tools/rig/options.hpp"

#include <crumple/components.hpp>

#include <span>

namespace crumple::rig {

/// The hull, mass, strength and hinge of a part, in a frame at the middle of its box. `points` are its vertices in the
/// car's frame, and there is at least one. A part with no hinge collides while it is attached, so its hull stays above
/// `floor`.
Result<DetachablePart> fasten(PartKind kind, std::span<const Vec3> points, float car_mass, float floor);

} // namespace crumple::rig
