// Turns a model into a car that drives and crashes. Each guess has a file: frame, wheels, arches, parts and chassis.
#pragma once

#include "rig/assembly.hpp"

#include <crumple/model.hpp>

namespace crumple::rig {

struct Rig {
    Assembly car;
    bool wheels_guessed = false; ///< The model has none as nodes, so it runs on built-in ones.
};

/// `path` is where `model` came from, for the components to refer to. Refuses a model with nothing like a car in it.
Result<Rig> rig_car(const Model& model, const std::string& path);

} // namespace crumple::rig
