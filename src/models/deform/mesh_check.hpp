#pragma once

#include <crumple/model.hpp>

namespace crumple::deform {

/// Refuses a model that is not safe to walk, and names the mesh and its node. Empty, degenerate and non-manifold
/// meshes pass.
Status check_meshes(const Model& model);

} // namespace crumple::deform
