// Tells vehicles apart where their wheels do not.
#pragma once

#include "tools/rig/options.hpp"
#include "tools/rig/survey.hpp"

namespace crumple::rig {

/// Whether `rest` is large and detailed enough to be what `copy` stands for.
bool is_copy_of(const Survey& survey, const Pieces& copy, const Pieces& rest);

/// Lower levels of detail, which only their names tell from the vehicle that they copy.
Pieces coarser_copies(const Survey& survey, const Pieces& pool);

/// Nodes that are whole vehicles in one and the same place, as in a pack of game assets. None, or at least two.
Nodes stacked_vehicles(const Survey& survey, const Pieces& pool, const Options& options);

/// The things of about the largest size that stand apart from each other, without the floor or stand under them.
std::vector<Pieces> separate_bodies(const Survey& survey, const Pieces& pool);

} // namespace crumple::rig
