// From the CBOR maps of a saved world back to a running one.
#pragma once

#include "io/cbor.hpp"
#include "world/save/file_names.hpp"
#include "world/simulation.hpp"

namespace crumple::world {

/// Fills a new simulation, which must be discarded on error. Entities are decoded one at a time, so that a large world
/// is never in memory twice.
Status read_world(Simulation& sim, const cbor::Item& globals, const cbor::Item& entities, FileFinder& files);

} // namespace crumple::world
