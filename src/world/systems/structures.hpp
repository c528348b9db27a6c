// Bodies with a SoftBody: when their structures wake, and how they become rigid again.
#pragma once

#include "models/structure/solver.hpp"
#include "world/systems/bodies.hpp"
#include "world/systems/crush/budget.hpp"
#include "world/systems/panes.hpp"

namespace crumple::world {

struct Structures {
    StructureStore& store;
    const Globals& globals;
    const Registry& entities;
    physics::Scene& scene;
    DamageStore& damage;
    Panes& panes;
    Bodies& bodies;
    Cars& cars;
    Events& events;
    Jobs& jobs;
    structure::StructureSolver stepper;
    StructureBudget budget;

    /// Before the rigid bodies' step: wakes the structures that are about to be hit, and steps all that are awake.
    void step();
    /// After it: updates their visible shapes, and makes the settled ones rigid.
    void settle();

private:
    void wake_before_impact();
    void wake(Index index);
    void keep_shape(const structure::AwakeStructure& structure);
    void make_rigid(const structure::AwakeStructure& structure, std::uint64_t frame);
};

} // namespace crumple::world
