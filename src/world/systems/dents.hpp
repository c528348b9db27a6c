// How far damage has moved the points and the parts of a body. It only reads.
#pragma once

#include "models/deform/dents.hpp"
#include "world/globals.hpp"
#include "world/systems/damage_store.hpp"
#include "world/systems/part_store.hpp"

namespace crumple::world {

struct Dents {
    const Globals& globals;
    const Registry& entities;
    const DamageStore& damage;
    const PartStore& parts;

    /// Dents take a moment to form.
    enum class When { now, once_formed };

    /// The body in whose frame an entity's dents are: a part's carrier, or else the entity itself.
    Index body_of(Index index) const { return parts.mounts[index] ? parts.mounts[index]->carrier : index; }
    /// Whose damage an entity shows. A part shows its carrier's until it tears off, and then its own copy.
    Index source_of(Index index) const;

    deform::Dents shown_by(Index index, const DeformDesc& desc) const;
    /// `point` is in the frame of `body_of(index)`.
    Vec3 displacement(Index index, Vec3 point, When when = When::now,
                      const std::optional<DeformDesc>& overrides = {}) const;

    /// That of a part which has one, at the end by which it hangs.
    PartHinge hinge_of(Index part) const;
    /// The point by which a part is held, in its carrier's frame and at rest.
    Vec3 held_at(Index part) const;
    Vec3 part_shift(Index part, When when = When::now) const { return displacement(part, held_at(part), when); }
    /// An attached part's pose in its carrier's frame, as it droops or gapes, and moves with the dents.
    Pose pose_on_carrier(Index part) const;
};

} // namespace crumple::world
