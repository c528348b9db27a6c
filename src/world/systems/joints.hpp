// The Joint component, and the trailers that it hitches. The scene holds the joints themselves.
#pragma once

#include "world/events.hpp"
#include "world/systems/vehicles.hpp"

namespace crumple::world {

struct JointStore {
    CopyOnWrite<std::vector<Index>> holders; ///< The entities that have a Joint, in order.

    static StateTable table();
};

struct Joints {
    JointStore& store;
    Registry& entities;
    physics::Scene& scene;
    Vehicles& vehicles;
    Events& events;

    /// `holder` is the entity that is to have the joint, if it exists yet.
    Status check(const EntityDef& def, Entity holder) const;
    /// Checks that other entities' joints to `body` would keep a dynamic end if it changed to `def`.
    Status check_others(const EntityDef& def, Index body) const;

    /// Joins the bodies as they now stand.
    void add(Index holder);
    void remove(Index holder);
    /// Also removes the component, for a joint whose other body is gone.
    void drop(Index holder);
    /// The same, with an event.
    void report_broken(Index holder);

    /// The holders of the joints that have `body` at either end.
    std::vector<Index> attached_to(Index body) const;
    /// A vehicle and all that it tows, each with the pose in the vehicle's frame that it was hitched in.
    std::vector<std::pair<Index, Pose>> train_of(Index vehicle) const;

    /// A vehicle with no engine brakes when the one that it is joined to does.
    void brake_trailers();

private:
    bool is_trailer(physics::BodyId body) const;
    std::pair<physics::BodyId, physics::BodyId> trailer_and_tractor(const physics::JointDef& joint) const;
};

/// A rotation that takes +Y to `axis`.
Quat hinge_frame(Vec3 axis);

} // namespace crumple::world
