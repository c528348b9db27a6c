// Detachable parts. While one is attached it is a collider of its carrier, held by a threshold and not by a joint: that
// costs no body, cannot jitter, and breaks in the very step of the hit.
#pragma once

#include "deform/dents.hpp"
#include "world/simulation.hpp"

namespace crumple::world {

/// `self` is the entity that is to be the part, if it exists yet.
Status check_part(const Simulation& sim, const Record& record, Entity self);
/// Refuses a change that would leave an entity's parts with nothing to ride on.
Status check_parts_on(const Simulation& sim, const Record& changed, Index carrier);

/// `rest` is in the carrier's frame.
void mount_part(Simulation& sim, Index part, const Pose& rest);
/// Leaves it where it is, as an entity with no body.
void unmount_part(Simulation& sim, Index part);

/// Puts it back as new. The caller refits the carrier.
void reattach_part(Simulation& sim, Index part);

/// Shuts a carrier's swinging parts, which keep their fatigue. The caller refits the carrier.
void latch_parts(Simulation& sim, Index carrier);

/// A body's own, or those of a part's carrier: as they are now, or as they were when the part tore off.
const Scars& scars_shown_by(const Simulation& sim, Index index);

/// How far those move a part, in its carrier's frame.
Vec3 shift_by_dents(const Simulation& sim, Index part);

/// How far a wheel is drawn from its place, so that it stays in the middle of its dented arch.
Vec3 wheel_shift(const Simulation& sim, Index vehicle, const WheelTelemetry& wheel,
                 const std::optional<DeformDesc>& overrides);

/// How far a swinging part is drawn from its body, in the world, so that its hinge stays on the dented metal. Zero for
/// any other entity.
Vec3 hinge_slip(const Simulation& sim, Index part);

/// How far the parts that took a hit stand out from their carrier's own shape, against the push.
float standoff(const Simulation& sim, Index carrier, const damage::Strike& strike);

/// An attached part's pose in its carrier's frame, as it droops and moves with the dents.
Pose pose_on_carrier(const Simulation& sim, Index part);

/// The dents of a body, or those that a part took with it.
deform::Dents dents_of(const Simulation& sim, const Record& body, const Scars& scars, const DeformDesc& desc);

/// Gives a part its share of a hit. Only one that harms the body adds to fatigue.
void load_part(Simulation& sim, Index part, float impulse, bool tiring);

/// Moves an attached part from its carrier's body into one of its own.
void set_loose(Simulation& sim, Index part, PartPhase phase, const physics::Motion& motion);

void tear_off(Simulation& sim, Index part, float force);

} // namespace crumple::world
