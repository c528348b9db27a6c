// Breaks windows and lamps. Their state is only the points at which they broke: a pane is broken if one of those is
// its own. So it needs no upkeep when parts come and go, the model changes or the car tears in two.
#pragma once

#include "world/events.hpp"
#include "world/systems/glazings.hpp"
#include "world/systems/motions.hpp"

namespace crumple::world {

/// Where a pane broke, if it did.
std::optional<Vec3> fracture_in(const glass::PaneShape& pane, const Fractures& fractures);

struct Panes {
    DamageStore& store;
    const Registry& entities;
    const PartStore& parts;
    const Dents& dents;
    const Motions& motions;
    Events& events;
    Glazings glazings;

    /// For a hit that has done its other damage, or for as much of one as there has been so far.
    void strike(Index body, const damage::LocalHit& hit, Entity other);
    /// After its lattice has moved.
    void strain(Index body);
    /// For a part that has torn off.
    void shatter(Index part);
    /// For a replica: reports the panes that have broken since it had `before`.
    void report_since(Index body, const Fractures& before);

    /// The entity that keeps the fractures of a body, an offcut or a part.
    Index keeper_of(Index index) const { return entities.whole_of(dents.body_of(index)); }
    std::vector<Pane> list(Index body);
    std::vector<BrokenPane> broken(Index body);

private:
    /// The piece of a torn car that a pane is on, or whose part has it. Otherwise it is the body.
    std::optional<Index> piece_of(const HeldPane& pane) const;
    bool is_on(const HeldPane& pane, Index piece) const;
    template <class Test> void break_if(Index index, Entity other, const Test& test);
    void report(const HeldPane& pane, std::size_t number, Vec3 origin, Entity other);
};

} // namespace crumple::world
