// What breaks a pane. Each test gives the probe at which it breaks, or nothing if it holds.
#pragma once

#include "models/damage/local_hit.hpp"
#include "models/deform/lattice.hpp"
#include "models/glass/glazing.hpp"

namespace crumple::glass {

/// One hit, as a body's panes feel it.
struct Blow {
    /// `threshold` is the change of speed that the body takes unharmed. `other_mass` is zero for what does not move.
    Blow(const damage::LocalHit& given, float threshold, float other_mass);

    /// If not, no pane need be tested.
    bool can_break() const { return excess > 0 || is_sharp; }

    damage::LocalHit hit;
    float excess = 0;      ///< m/s over the threshold, weighted by how weak a body is from that side.
    bool is_sharp = false; ///< Whether it breaks a pane that it lands on, however little it moves the body.
};

std::optional<Vec3> break_by_blow(const PaneShape& pane, const Blow& blow);

/// m. A lattice whose nodes have all moved less than this breaks nothing.
inline constexpr float least_breaking_offset = 0.01f;
std::optional<Vec3> break_by_strain(const PaneShape& pane, const deform::Lattice& lattice);

/// For a body that shows its record of impacts. Small dents add up.
std::optional<Vec3> break_by_dents(const PaneShape& pane, std::span<const Impact> record);

} // namespace crumple::glass
