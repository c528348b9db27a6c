#include "world/systems/dents.hpp"

#include "models/damage/local_hit.hpp"

#include <limits>

namespace crumple::world {

Index Dents::source_of(Index index) const {
    const std::optional<Mount>& mount = parts.mounts[index];
    return mount && mount->phase <= PartPhase::swinging ? mount->carrier : index;
}

deform::Dents Dents::shown_by(Index index, const DeformDesc& desc) const {
    const Index source = source_of(index);
    const DamageState* health = damage.bodies[source].health.get();
    // A replica's hits carry its owner's time.
    const std::uint64_t frame = globals.frame + entities.replicas.get(source).value_or(0);
    return {health ? std::span(health->impacts) : std::span<const Impact>(), desc, entities.def(body_of(index)).hull,
            frame, globals.dt()};
}

Vec3 Dents::displacement(Index index, Vec3 point, When when, const std::optional<DeformDesc>& overrides) const {
    const BodyDamage& shown = damage.bodies[source_of(index)];
    if (shown.lattice) {
        return shown.lattice->displacement_at(point);
    }
    if (!shown.health || shown.health->impacts.empty()) {
        return {};
    }
    deform::Dents dents = shown_by(index, overrides ? *overrides : entities.def(body_of(index)).damage->deform);
    dents.frame = when == When::now ? dents.frame : std::numeric_limits<std::uint64_t>::max();
    return displacement_at(dents, point);
}

PartHinge Dents::hinge_of(Index part) const {
    PartHinge hinge = *entities.def(part).components.part->hinge;
    const float side = parts.mounts[part]->mirrored ? -1 : 1;
    hinge.anchor.x *= side;
    hinge.axis = normalized(scaled(hinge.axis, {1, side, side}));
    return hinge;
}

Vec3 Dents::held_at(Index part) const {
    const EntityDef& def = entities.def(part);
    return parts.mounts[part]->rest * (def.components.part->hinge ? hinge_of(part).anchor : center(def.hull));
}

Pose Dents::pose_on_carrier(Index part) const {
    const Mount& mount = *parts.mounts[part];
    const EntityDef& def = entities.def(part);
    const Pose shifted{mount.rest.position + part_shift(part), mount.rest.rotation};
    if (mount.load == 0) {
        return shifted;
    }
    if (const DetachablePart& desc = *def.components.part; desc.hinge) {
        // Its latch stretches, which opens a gap at the far edge.
        constexpr float widest_gap = 0.025f; // m
        const PartHinge hinge = hinge_of(part);
        const float holds = hinge.latch * std::min(desc.break_impulse, desc.break_force * damage::nominal_duration);
        const float span = 2 * length(cross(hinge.axis, center(def.hull) - hinge.anchor));
        const float gap = widest_gap * mount.load / std::max(mount.load, holds);
        const Quat ajar = rotation_about(hinge.axis, gap / std::max(span, 0.4f));
        return shifted * Pose{hinge.anchor - ajar * hinge.anchor, ajar};
    }
    // It hangs from one end, turning about the direction in which it faces.
    const EntityDef& carrier = entities.def(mount.carrier);
    const float droop = carrier.damage->loose_tilt * mount.load / def.components.part->break_impulse;
    const Vec3 middle = shifted * center(def.hull);
    const Vec3 outwards = middle - center(carrier.hull);
    const Quat tilt = rotation_about(normalized({outwards.x, 0, outwards.z}, {0, 0, 1}), droop);
    const Vec3 sag{0, -droop * length(half_extents(def.hull)), 0};
    return {middle + sag + tilt * (shifted.position - middle), tilt * shifted.rotation};
}

} // namespace crumple::world
