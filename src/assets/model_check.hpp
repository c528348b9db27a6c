#pragma once

#include <crumple/model.hpp>

namespace crumple::assets {

/// Refuses a model that breaks the rules in crumple/model.hpp or holds a number that is not finite. A loaded model
/// always passes; one that a host has filled in may not.
Status check_model(const Model& model);

} // namespace crumple::assets
