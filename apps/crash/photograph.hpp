// A close picture of one car, as a test hall takes it.
#pragma once

#include "apps/effects/particles.hpp"

#include <crumple/rig.hpp>

namespace crumple::app {

inline constexpr std::uint32_t photograph_width = 1280, photograph_height = 720;

/// s. The clock of the particles.
inline double time_of(const World& world) { return static_cast<double>(world.frame()) / world.config().tick_rate; }

/// `direction` is from a car that faces +Z, and turns with its heading. The outline fills the picture, so that cars
/// with more and less damage are seen from one place.
Result<Camera> close_up(const World& world, Entity car, std::span<const Vec3> outline, Vec3 direction);

/// From there, without whatever stands between the camera and the car.
Result<Image> photograph(Renderer& renderer, World& world, Entity car, std::span<const Vec3> outline, Vec3 direction,
                         const effects::Particles& particles);

/// Has the renderer's pictures show the particles as they are at `time`.
void show_particles(Renderer& renderer, const effects::Particles& particles, double time, const Camera& camera);

} // namespace crumple::app
