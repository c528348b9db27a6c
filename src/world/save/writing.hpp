// From a running world to the CBOR maps of a saved one. Each call writes all of its map, and then says whether reading
// would accept it.
#pragma once

#include "io/cbor.hpp"
#include "world/save/description.hpp"

namespace crumple::world {

enum class Detail {
    all,
    hashed, ///< Only what is hashed. The rest may differ between two worlds that behave identically.
};

/// What belongs to no entity.
Status write_globals(cbor::Writer& writer, const State& state);
Status write_entity(cbor::Writer& writer, const Simulation& sim, Index index, SavedDescription description,
                    Detail detail);

} // namespace crumple::world
