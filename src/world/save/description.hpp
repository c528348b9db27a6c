// The saved form of an entity, apart from its state rows: its components and its rigid body.
#pragma once

#include "world/simulation.hpp"

namespace crumple::world {

/// One for each index, also for a free one. Its definition is compiled again from the components.
struct SavedDescription {
    std::uint32_t generation = 0;
    std::string name;
    std::optional<Components> components;
    std::uint64_t content = 0; ///< Shows in a difference when a model has changed.
    std::optional<std::uint32_t> lost_wheel;
    std::optional<Tear> tear;

    static Type table();
};

/// Shapes are rebuilt from the entity's definition, lattice and parts. The rest is saved as it is.
struct SavedBody {
    physics::BodyProgress progress;
    MassProperties mass;
    bool bent = false;
    std::vector<Pose> colliders;
    std::optional<Index> ignored;
    std::vector<Pose> wheels; ///< Empty before version 3.

    static Type table();
};

struct SavedPhysics {
    std::optional<SavedBody> body;
    std::optional<SavedJoint> joint;               ///< Its Joint, or its hinge as a part.
    std::vector<std::optional<SavedJoint>> joints; ///< One for each entry of its Joints.

    static Type table();
};

/// The key of an entity's map that holds the layout rows, its place in each ordered row, and its dirty flags.
inline constexpr std::string_view layout_key = "seating";
inline constexpr std::string_view dirty_key = "news";

SavedDescription describe_entity(const Registry& entities, Index index);
SavedPhysics describe_physics(const Simulation& sim, Index index);

} // namespace crumple::world
