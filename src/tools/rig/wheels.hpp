// Gives a car its wheels: the model's own, one that is repeated, or built-in ones.
#pragma once

#include "tools/rig/axle.hpp"

namespace crumple::rig {

struct Wheels {
    std::vector<Axle> axles;      ///< From front to rear.
    std::vector<WheelLook> looks; ///< None for built-in wheels.
    float ground = 0;
    Pieces body; ///< What is left of the vehicle.
};

/// The survey is in the car's frame. `path` is its file, beside which a file with a wheel may lie.
Result<Wheels> fit_wheels(Survey& survey, const Subject& subject, const std::string& path, const Options& options,
                          Findings& findings);

} // namespace crumple::rig
