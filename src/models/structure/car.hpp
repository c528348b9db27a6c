// A generic crash structure for a car, from its size and mass. docs/validation.md describes the calibration.
#pragma once

#include "models/structure/layout.hpp"

#include <crumple/structure.hpp>

namespace crumple::structure {

inline constexpr Index3 car_resolution{6, 5, 14};
/// m/s. A softer car stores so much energy that it rebounds faster than real ones do.
inline constexpr float car_sound_speed = 360;

/// Pa
float car_strength(const Layout& layout, float mass);

std::vector<StructureZone> car_zones(const Layout& layout);

} // namespace crumple::structure
