// Why the car is doing what it is doing, in plain words.
#pragma once

#include <crumple/driving.hpp>

#include <string>

namespace crumple::play {

struct Diagnosis {
    std::string name; ///< Empty while there is nothing to explain.
    std::string cause;
};

Diagnosis explain(const Telemetry& car);

} // namespace crumple::play
