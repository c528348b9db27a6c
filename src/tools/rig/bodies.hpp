// Tells vehicles apart where their wheels do not.
#pragma once

#include "tools/rig/geometry.hpp"
#include "tools/rig/options.hpp"

namespace crumple::rig {

/// Whether `rest` is large and detailed enough to be what `copy` stands for.
bool is_copy_of(const ModelGeometry& geometry, const Pieces& copy, const Pieces& rest);

/// Lower levels of detail, which are recognised by name.
Pieces coarser_copies(const ModelGeometry& geometry, const Pieces& pool);

/// Nodes that are whole vehicles in one and the same place, as in a pack of game assets. None, or at least two.
Nodes stacked_vehicles(const ModelGeometry& geometry, const Pieces& pool, const Options& options);

/// The things of about the largest size that stand apart from each other, without the floor or stand under them.
std::vector<Pieces> separate_bodies(const ModelGeometry& geometry, const Pieces& pool);

} // namespace crumple::rig
