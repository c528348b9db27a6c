// The crashed car as one model.
#pragma once

#include "run.hpp"

namespace crumple::app {

struct Wreck {
    Model model; ///< The body, the wheels and the parts, on or off, in the chassis frame.
    std::uint64_t vertices_moved = 0;
    float max_movement = 0; ///< m
};

Result<Wreck> gather_wreck(Course& course, const CrashRun& run);

} // namespace crumple::app
