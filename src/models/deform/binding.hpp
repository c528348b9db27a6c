#pragma once

#include "assets/skinning.hpp"
#include "models/deform/lattice.hpp"

namespace crumple::deform {

/// Binds each vertex of the `deforming` nodes of a baked model to the four corners of the tetrahedron that it is in,
/// of the six that fill its cell. There is a joint for each node of the lattice, in its order.
assets::Skinning bind(const Model& baked, const std::vector<bool>& deforming, const Lattice& lattice);

} // namespace crumple::deform
