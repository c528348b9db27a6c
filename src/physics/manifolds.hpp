// The narrow phase for a pair of bodies.
#pragma once

#include "physics/jolt.hpp"

#include <Jolt/Physics/Body/Body.h>
#include <Jolt/Physics/Collision/CollideShape.h>

namespace crumple::physics {

/// Bodies closer than this touch. Jolt's 2 cm would split a hit over two steps, and make hits of near misses.
inline constexpr float touching_distance = 0.002f; // m

/// Takes the place of Jolt's own. Of a body in pieces it also chooses the four points that bear the load. Jolt would
/// take a wide gap for a great depth and drop the deepest point, so that a wreck never came to rest on a buckled roof.
void collide_bodies(const JPH::Body& a, const JPH::Body& b, JPH::Mat44Arg transform_a, JPH::Mat44Arg transform_b,
                    JPH::CollideShapeSettings& settings, JPH::CollideShapeCollector& collector,
                    const JPH::ShapeFilter& filter);

} // namespace crumple::physics
