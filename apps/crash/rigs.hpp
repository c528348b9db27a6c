// The equipment of a test hall, with the sizes that the standards give it.
#pragma once

#include "core/vector.hpp"

#include <crumple/rig.hpp>

namespace crumple::app::rigs {

/// Its face is at z = 0, from `right` to `left` along X.
Components wall(float right, float left, float height);

inline constexpr float pole_radius = 0.127f; // m, as in FMVSS 214
Components pole(Vec3 foot, float height);

/// IIHS's steel barrier. Its face is at z = 0, and its rounded end reaches to x = `edge` from the left.
std::array<Components, 2> small_overlap_barrier(float edge);

inline constexpr float barrier_mass = 1367.6f; // kg
inline constexpr float barrier_width = 1.676f; // m
/// FMVSS 214's cart with its honeycomb face. It faces +Z, and its origin is on the ground under its bumper's tip.
rig::Assembly moving_barrier();
/// The cart has no wheels that turn. It slides on this, which nothing else touches, and passes through the floor.
Components barrier_track();
inline constexpr std::uint32_t floor_layer = 1;

/// FMVSS 216a's plate is pitched by 5° and rolled by 25° towards the car's left.
Quat roof_plate_rotation();
/// The plate's face is at `touch`, with its front edge 254 mm further on.
Components roof_plate(Vec3 touch);

/// FMVSS 208's deck, with a flange that trips the tyres on its side towards +X. `deck` is the middle of its top.
Components dolly(const Pose& deck, float half_width, float half_length);

} // namespace crumple::app::rigs
