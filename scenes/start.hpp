#pragma once

#include <crumple/driving.hpp>

#include <vector>

namespace crumple::scenes {

/// How one car of a scene sets off.
struct Start {
    Pose pose;
    float speed = 0;
    VehicleInput input;
};

/// Those of `spawn_pileup`.
std::vector<Start> pileup_starts(std::size_t count);

} // namespace crumple::scenes
