// A game's collision shapes, which its model holds but which it never draws.
#pragma once

#include "tools/rig/geometry.hpp"
#include "tools/rig/options.hpp"

namespace crumple::rig {

/// The geometry without the nodes that names or `extras` mark as such, unless the options ask for just those.
ModelGeometry geometry_without_proxies(const Model& model, const Options& options = {});

} // namespace crumple::rig
