// Detachable parts. While one is attached it is a collider of its carrier, held by a threshold and not by a joint: that
// costs no body, cannot jitter, and breaks in the very step of the hit.
#pragma once

#include "world/systems/bodies.hpp"
#include "world/systems/debris_store.hpp"
#include "world/systems/joints.hpp"
#include "world/systems/panes.hpp"

namespace crumple::world {

struct Parts {
    PartStore& store;
    const Globals& globals;
    Registry& entities;
    physics::Scene& scene;
    DamageStore& damage;
    DebrisStore& debris;
    const Dents& dents;
    const Motions& motions;
    Panes& panes;
    Bodies& bodies;
    Events& events;
    std::vector<Index> let_go; ///< Those that were still attached when the contacts were solved.

    /// `self` is the entity that is to be the part, if it exists yet.
    Status check(const EntityDef& def, Entity self) const;
    /// Rejects a change after which the entity could not carry its parts.
    Status check_carrier(const EntityDef& changed, Index carrier) const;

    /// `rest` is in the carrier's frame.
    void mount(Index part, const Pose& rest);
    /// Leaves it where it is, as an entity with no body.
    void unmount(Index part);
    /// Moves it to the other piece of a torn car. It does not swing. The caller refits both.
    void hand_over(Index part, Index carrier);
    /// Reattaches it, undamaged. The caller refits the carrier.
    void reattach(Index part);
    /// Shuts a carrier's swinging parts, which keep their fatigue. The caller refits the carrier.
    void latch_all(Index carrier);

    /// Applies an impulse to a part, in N s. It accumulates only if `fatigues` is set.
    void load(Index part, float impulse, bool fatigues);
    /// Moves an attached part from its carrier's body into one of its own.
    void set_loose(Index part, PartPhase phase, const physics::Motion& motion);
    void tear_off(Index part, float force);
    /// Takes a part out of sight and play until a repair, as when its time as debris is over.
    void expire(Index part);

    /// Springs swinging parts open, and keeps their hinges and colliders on their carriers' dents.
    void step(const Joints& joints);

private:
    void remove_loose_body(Index part);
    void unlatch(Index part, float force);
    void shed_fittings(Index panel);
    physics::JointDef hinge_joint(Index part) const;
    /// The corners of its collider where the dents leave them, in its own frame.
    std::vector<Vec3> dented_corners(Index part) const;
    /// Changes nothing, and gives false, if the collider is within a tolerance of them.
    bool fit_to_dents(Index part, physics::BodyDef& body);
    void follow_dents(Index part);
    physics::Motion thrown_clear(Index part) const;
};

} // namespace crumple::world
