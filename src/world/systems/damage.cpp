#include "world/systems/damage.hpp"

#include "models/crush/skin_collider.hpp"
#include "world/systems/surfaces.hpp"

namespace crumple::world {

Event& Damage::report(EventKind kind, Index index, const damage::LocalHit& hit, Entity other) {
    Event& event = events.emit(kind, entities.entity(index), other);
    event.point = motions.pose(index) * hit.point;
    event.force = hit.force();
    event.body_health = store.bodies[index].health ? store.bodies[index].health->body : 1;
    event.sliding_speed = hit.rubbing.speed;
    event.power = hit.rubbing.work / damage::nominal_duration;
    const Spot spot{index, hit.rubbing.tag, hit.point, -hit.direction};
    event.surface = surface_at(entities, scene, spot);
    event.part = part_at(dents, spot);
    event.other_surface = hit.rubbing.other_surface;
    return event;
}

void Damage::lose_health(Index index, const damage::LocalHit& hit, Entity other) {
    const EntityDef& def = entities.def(index);
    const std::shared_ptr<const DamageState> before = store.bodies[index].health;
    const auto after = std::make_shared<DamageState>(*before);
    damage::apply_hit(def.damage_target(), hit, globals.frame, *after);
    if ((hit.rubbing.tag & physics::wheel_tag) == 0) {
        damage::scuff(after->scrapes, at_rest(store, index, hit.rubbing.tag, hit.patch), after->impacts.back().depth);
    }
    for (std::size_t i = 0; i < after->wheels.size() && !cars.can_lose_wheels(index); ++i) {
        after->wheels[i].attached = before->wheels[i].attached;
    }
    store.bodies.edit(index).health = after;
    cars.apply_damage_effects(index);

    Event& event =
        report(def.wheel_anchors.empty() ? EventKind::body_impact : EventKind::vehicle_impact, index, hit, other);
    event.speed = hit.speed - def.damage->speed_threshold;
    event.depth = after->impacts.back().depth;
    // VesselImpacts holes a hull that meets a rigid body.
    if (!entities.exists(other) || entities.def(other.index).structure_params) {
        vessels.breach(index, hit.point, hit.direction, hit.speed, hit.impulse * hit.speed / 2, other);
    }
    for (std::uint32_t i = 0; i < after->wheels.size(); ++i) {
        if (before->wheels[i].attached && !after->wheels[i].attached) {
            debris.lose_wheel(index, i);
            bodies.refit(index);
        }
    }
}

void Damage::apply_damage(Index index, const damage::LocalHit& hit, Entity other) {
    const bool harmful = entities.def(index).damage && hit.speed > entities.def(index).damage->speed_threshold;
    if (harmful) {
        lose_health(index, hit, other);
    }
    parts.panes.strike(index, hit, other);
    if (!entities.def(index).damage) {
        return;
    }
    if (harmful && scene.has_body(index)) {
        scene.wake(index);
    }
    for (const Index part : parts.store.carried[index]) {
        if (parts.store.mounts[part]->phase > PartPhase::swinging) {
            continue;
        }
        const Bounds box = to_affine(parts.store.mounts[part]->rest) * entities.def(part).hull;
        // A hit too weak to damage the body affects only what it touches.
        const float reach = harmful ? entities.def(part).components.part->reach : 0;
        parts.load(part, hit.impulse * hit.share_at(box, reach), harmful);
    }
}

deform::ObstacleRay Damage::obstacle_ray(Index index, std::span<const Entity> others) const {
    if (others.empty()) {
        return {};
    }
    return [this, others, pose = motions.pose(index)](const Ray& local) {
        const Ray ray{pose * local.origin, pose.rotation * local.direction, local.max_distance};
        std::optional<float> nearest;
        for (const Entity other : others) {
            const bool is_there = entities.exists(other) && scene.has_body(other.index);
            if (const auto hit = is_there ? scene.cast_ray_at(other.index, ray) : std::nullopt) {
                nearest = std::min(hit->distance, nearest.value_or(hit->distance));
            }
        }
        return nearest;
    };
}

// How far the parts that took a hit stand out from their carrier's own shape, against the push.
float Damage::standoff(Index carrier, const damage::LocalHit& hit) const {
    const auto outermost = [&](const Bounds& box) {
        return dot(half_extents(box), abs(hit.direction)) - dot(center(box), hit.direction);
    };
    float proud = 0;
    for (const Index part : parts.store.carried[carrier]) {
        const Mount& mount = *parts.store.mounts[part];
        const Bounds box = to_affine(mount.rest) * entities.def(part).hull;
        if (mount.phase == PartPhase::attached && hit.share_at(swept(box, dents.part_shift(part)), 0) > 0) {
            proud = std::max(proud, outermost(box) - outermost(entities.def(carrier).hull));
        }
    }
    return entities.def(carrier).damage ? proud : 0;
}

bool Damage::bend(Index index, const damage::LocalHit& hit, std::span<const Entity> others) {
    const std::optional<Deformation> desc = bending_of(entities.def(index));
    const bool is_structure = entities.def(index).strength_map != nullptr;
    if (!desc || hit.speed <= desc->yield_speed || structures.awake.contains(index)) {
        return false;
    }
    // A bumper passes its hit on to what is behind it.
    const Vec3 inwards = others.empty() ? Vec3{} : hit.direction * standoff(index, hit);
    const deform::LatticeImpact impact{hit.speed, hit.point + inwards, hit.direction, to_affine({inwards}) * hit.patch};
    const deform::ObstacleRay obstacle = obstacle_ray(index, others);
    const deform::Lattice shape = store.shape(index, entities.def(index));
    std::optional<deform::Lattice> bent =
        is_structure ? shape.pushed(impact, obstacle) : shape.after_impact(impact, obstacle);
    if (!bent) {
        return false;
    }
    store.bodies.edit(index).lattice =
        is_structure ? crush::with_fitted_skin(*bent, *entities.def(index).structure_params->layout) : *bent;
    cars.apply_damage_effects(index);
    bodies.refit(index);
    Event& event = report(EventKind::body_deformed, index, hit, others.empty() ? Entity{} : others[0]);
    event.speed = hit.speed - desc->yield_speed;
    event.depth = std::min(desc->compliance * event.speed, desc->max_step);
    parts.panes.strain(index);
    return true;
}

} // namespace crumple::world
