// Makes a motor boat of a hull.
#pragma once

#include "tools/rig/assembly.hpp"
#include "tools/rig/findings.hpp"
#include "tools/rig/geometry.hpp"
#include "tools/rig/options.hpp"

namespace crumple::rig {

/// For something upright that has no wheels: whether it comes to a point at one end, or is called a boat.
bool looks_like_a_boat(const ModelGeometry& geometry, const Pieces& pieces, const std::string& path);

/// `geometry` is in the boat's frame.
Result<Rig> rig_boat(const ModelGeometry& geometry, const Pieces& boat, const std::string& path, const Options& options,
                     Findings findings);

} // namespace crumple::rig
