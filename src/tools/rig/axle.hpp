#pragma once

#include "tools/rig/findings.hpp"
#include "tools/rig/selection.hpp"

namespace crumple::rig {

/// What is drawn for a wheel.
struct WheelVisual {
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

} // namespace crumple::rig
