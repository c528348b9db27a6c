#pragma once

#include "world/stored.hpp"

namespace crumple::world {

/// Whether an entity has just the state that its record calls for, and refers only to what exists. A checksum finds
/// accidents; this keeps a file that was made up from leading the simulation outside its arrays.
Status check_fits(const Simulation& sim, Index index, const StoredEntity& entity);

Status check_phase(const Record& part, const Record& carrier, PartPhase phase, float load);

/// An error about `field` unless `holds`.
Status expect(bool holds, std::string_view field);

} // namespace crumple::world
