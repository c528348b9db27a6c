// Parts that are nodes of their carrier's model.
#pragma once

#include "world/simulation.hpp"

namespace crumple::world {

/// `make_record`, for an entity that may be such a part. `self` is the entity, if it exists yet.
Result<RecordPtr> make_record_in(Simulation& sim, std::string name, Components components, Entity self);

/// A carrier's picture without the nodes that are parts, or nothing when that is all of it.
std::optional<Picture> without_cutouts(const Simulation& sim, Index carrier);

} // namespace crumple::world
