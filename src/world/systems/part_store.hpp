#pragma once

#include "core/state_fields.hpp"
#include "world/registry.hpp"

namespace crumple::world {

enum class PartPhase : std::uint32_t { attached, swinging, debris, gone };
const Type& describe(Tag<PartPhase>);

/// How a part sits on its carrier.
struct Mount {
    Index carrier = 0;
    Pose rest; ///< In the carrier's frame.
    PartPhase phase = PartPhase::attached;
    float load = 0;        ///< N s, from all hits so far.
    bool mirrored = false; ///< Whether it hangs from the mirror image of its hinge.

    static Type table();
};

/// Rejects a loaded mount whose phase is impossible for this part and carrier.
Status check_phase(const Mount& mount, const EntityDef& part, const EntityDef& carrier);

struct PartStore {
    DenseMap<std::optional<Mount>> mounts;
    DenseMap<std::vector<Index>> carried; ///< The parts that a body carries, or did, in order.
    DenseMap<std::vector<Vec3>> hulls;    ///< The corners of a loose part's collider, if it is dented.

    static StateTable table();

    bool is_in(PartPhase phase, Index index) const { return mounts[index] && mounts[index]->phase == phase; }
    /// The parts of a car and of its offcut, in order.
    std::vector<Index> of_whole(Index car, const Registry& entities) const;
};

} // namespace crumple::world
