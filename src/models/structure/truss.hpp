// The constants of an awake structure. They are built when it wakes, so that a sleeping one takes no memory.
#pragma once

#include "core/mass.hpp"
#include "models/structure/column.hpp"
#include "models/structure/params.hpp"

namespace crumple::structure {

/// The constants of the beams of one direction, indexed by lower node. All are zero where there is no beam.
struct BeamGroup {
    std::uint32_t step = 0; ///< The higher node's index minus the lower one's.
    float length = 0;       ///< As built.
    Column stiffness;
    Column strength; ///< N, as built.
    Column slack;    ///< m that it compresses before it takes its full stiffness.
    Column relief;   ///< N/m by which it is softer within the slack.
};

struct Truss {
    StructureParamsPtr params;
    MassProperties mass_properties; ///< Those that it was built for.
    Column3 rest;                   ///< Each node's place in the body's frame.
    Column mass, inverse_mass;
    /// Each node's weight in the fit of the body's pose. They sum to one, and the strongest cells have nearly all of
    /// it.
    Column cabin;
    std::array<BeamGroup, direction_count> beam_groups;
    std::vector<bool> has_slack; ///< For each `lane_count` nodes: whether any of their beams does.

    const Layout& layout() const { return *params->layout; }
    /// The largest index difference between two neighbours.
    std::size_t longest_step() const { return beam_groups.back().step; }
};

std::shared_ptr<const Truss> build_truss(const StructureParamsPtr& params, const MassProperties& mass);

/// It is saved as `mass_properties`, from which `build_truss` makes the rest again.
const Type& describe(Tag<std::shared_ptr<const Truss>>);

} // namespace crumple::structure
