#pragma once

#include <crumple/model.hpp>

namespace crumple::render {

/// Refuses a model that is broken, or lacks what drawing it needs.
Status check_model(const Model& model);

} // namespace crumple::render
