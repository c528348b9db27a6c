// The crash structure of a car of which only the size and mass are known. docs/validation.md tells how its figures
// were calibrated.
#pragma once

#include "soft/layout.hpp"

#include <crumple/structure.hpp>

namespace crumple::soft {

inline constexpr Index3 car_resolution{6, 5, 14};

/// Pa
float car_strength(const Layout& layout, float mass);

std::vector<StructureZone> car_zones(const Bounds& body);

} // namespace crumple::soft
