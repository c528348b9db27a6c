// Finds the road wheels that a model has as nodes.
#pragma once

#include "rig/survey.hpp"

namespace crumple::rig {

struct Wheel {
    Vec3 center;
    float radius = 0, width = 0;
    float steer = 0; ///< rad about +Y, as it is modelled.
    Nodes nodes;     ///< The tyre, and all that is inside it. Empty for a wheel that the model does not have.
};

struct Axle {
    Wheel left, right;
};

/// A wheel is round, stands on the ground, and has its like on the other side. A name only makes the first of those
/// tests more lenient. Gives two or more axles from front to rear, or none.
std::vector<Axle> find_wheels(const Survey& car);

} // namespace crumple::rig
