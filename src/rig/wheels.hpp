// Gives a car its wheels: the model's own, one that is repeated, or built-in ones.
#pragma once

#include "rig/findings.hpp"
#include "rig/subject.hpp"

namespace crumple::rig {

/// What is drawn for a wheel.
struct WheelLook {
    Pieces pieces;
    std::string file;      ///< In place of `pieces`.
    Disc disc;             ///< In the frame of either. Its axis points out of the face that is meant to be seen.
    MeshRenderer renderer; ///< Of `file`.
};

struct Axle {
    float position = 0; ///< Along Z.
    float track = 0, radius = 0, width = 0;
    std::array<std::size_t, 2> looks{}; ///< Of the left and of the right wheel.
};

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
