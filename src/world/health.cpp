#include "world/health.hpp"

#include "world/bodies.hpp"
#include "world/debris.hpp"
#include "world/editing.hpp"
#include "world/parts.hpp"
#include "world/structures.hpp"
#include "world/vessels.hpp"

namespace crumple::world {
namespace {

Event& report(Simulation& sim, EventKind kind, Index index, const damage::Strike& strike, Entity other) {
    Event& event = sim.emit(kind, sim.entity(index), other);
    event.point = motion_of(sim, index).pose * strike.point;
    event.force = strike.force();
    const auto& state = sim.object(index).scars.damage;
    event.body_health = state ? state->body : 1;
    return event;
}

void take_damage(Simulation& sim, Index index, const damage::Strike& strike, Entity other) {
    const Record& record = sim.record(index);
    const std::shared_ptr<const DamageState> before = sim.object(index).scars.damage;
    const auto after = std::make_shared<DamageState>(*before);
    damage::take(record.damage_target(), strike, sim.state.frame, *after);
    for (std::size_t i = 0; record.is_arcade() && i < after->wheels.size(); ++i) {
        after->wheels[i].attached = before->wheels[i].attached; // It does not stand on them, and so loses none.
    }
    sim.edit(index).scars.damage = after;
    apply_wear(sim, index);

    Event& event = report(sim, record.wheel_anchors.empty() ? EventKind::body_impact : EventKind::vehicle_impact, index,
                          strike, other);
    event.speed = strike.speed - record.damage->speed_threshold;
    event.depth = after->impacts.back().depth;
    tear_hull(sim, index, strike, after->impacts.back(), other);
    for (std::size_t i = 0; i < after->wheels.size(); ++i) {
        if (before->wheels[i].attached && !after->wheels[i].attached) {
            lose_wheel(sim, index, i);
            refit_body(sim, index);
        }
    }
}

deform::ObstacleRay obstacle_of(const Simulation& sim, Index index, std::span<const Entity> others) {
    if (others.empty()) {
        return {};
    }
    return [&sim, others, pose = motion_of(sim, index).pose](const Ray& local) {
        const Ray ray{pose * local.origin, pose.rotation * local.direction, local.max_distance};
        std::optional<float> nearest;
        for (const Entity other : others) {
            const bool is_there = sim.exists(other) && sim.scene->has_body(other.index);
            if (const auto hit = is_there ? sim.scene->cast_ray_at(other.index, ray) : std::nullopt) {
                nearest = std::min(hit->distance, nearest.value_or(hit->distance));
            }
        }
        return nearest;
    };
}

} // namespace

void renew_scars(Simulation& sim, Index index) {
    Object& object = sim.edit(index);
    const Record& record = *object.record;
    object.scars = {};
    object.next_yield = 0;
    if (record.damage) {
        object.scars.damage = std::make_shared<const DamageState>(damage::undamaged(record.damage_target()));
    }
    if (record.components.deformation) {
        object.scars.lattice.emplace(record.pieces, *record.components.deformation);
    }
    apply_wear(sim, index);
}

void apply_wear(Simulation& sim, Index index) {
    const Object& object = sim.object(index);
    if (sim.state.traffic.has(index)) {
        sim.state.traffic[index].power = object.scars.damage ? object.scars.damage->power : 1;
    }
    if (!object.vehicle) {
        return;
    }
    vehicle::Wear wear;
    std::vector<vehicle::WheelWear> wheels;
    if (const DamageState* state = object.scars.damage.get()) {
        const DamageDesc& desc = *object.record->damage;
        wheels.reserve(state->wheels.size());
        for (const WheelHealth& wheel : state->wheels) {
            wheels.push_back({damage::remaining(wheel.tire, desc.wheel_grip_loss),
                              damage::remaining(wheel.suspension, desc.suspension_loss),
                              damage::remaining(wheel.suspension, desc.brake_loss), wheel.attached});
        }
        wear = {state->power, damage::remaining(state->body, -desc.drag_gain),
                damage::steering_pull(object.record->damage_target(), *state), wheels};
    }
    if (object.record->recipe && object.scars.lattice) {
        wheels.resize(object.record->wheel_anchors.size());
        for (std::size_t i = 0; i < wheels.size(); ++i) {
            misalign(*object.scars.lattice, object.record->wheel_anchors[i], wheels[i]);
        }
        wear.wheels = wheels;
    }
    vehicle::set_wear(sim.state.fleet[*object.vehicle], object.vehicle->lane, wear);
}

void harm(Simulation& sim, Index index, const damage::Strike& strike, Entity other) {
    if (!sim.record(index).damage) {
        return;
    }
    const bool harmful = strike.speed > sim.record(index).damage->speed_threshold;
    if (harmful) {
        take_damage(sim, index, strike, other);
    }
    if (harmful && sim.scene->has_body(index)) {
        sim.scene->wake(index);
    }
    for (std::size_t i = 0; i < sim.object(index).parts.size(); ++i) {
        const Index part = sim.object(index).parts[i];
        const Bounds box = to_affine(sim.object(part).mount->rest) * sim.record(part).hull;
        // A hit too soft for the body is felt only by what it touches.
        const float reach = harmful ? sim.record(part).components.part->reach : 0;
        load_part(sim, part, strike.impulse * strike.share_at(box, reach), harmful);
    }
}

bool bend(Simulation& sim, Index index, const damage::Strike& strike, std::span<const Entity> others) {
    const std::optional<Deformation> desc = bending_of(sim.record(index));
    if (!desc || strike.speed <= desc->yield_speed || awake_structure(sim, index) != nullptr) {
        return false;
    }
    // A bumper passes its hit on to what is behind it.
    const Vec3 inwards = others.empty() ? Vec3{} : strike.direction * standoff(sim, index, strike);
    std::optional<deform::Lattice> bent =
        shape_of(sim, index)
            .struck({strike.speed, strike.point + inwards, strike.direction, to_affine({inwards}) * strike.patch},
                    obstacle_of(sim, index, others));
    if (!bent) {
        return false;
    }
    sim.edit(index).scars.lattice = std::move(bent);
    apply_wear(sim, index);
    refit_body(sim, index);
    Event& event = report(sim, EventKind::body_deformed, index, strike, others.empty() ? Entity{} : others[0]);
    event.speed = strike.speed - desc->yield_speed;
    event.depth = std::min(desc->compliance * event.speed, desc->max_step);
    return true;
}

void recall_debris(Simulation& sim, Index index) {
    for (const Index part : sim.edit(index).parts) {
        reattach_part(sim, part);
    }
    for (const Entity wheel : std::exchange(sim.edit(index).lost_wheels, {})) {
        if (sim.exists(wheel)) {
            despawn(sim, wheel.index);
        }
    }
}

void repair(Simulation& sim, Index index) {
    bail_out(sim, index);
    recall_debris(sim, index);
    sim.state.episodes.forget(index);
    renew_scars(sim, index);
    restart_structure(sim, index);
    refit_body(sim, index);
    sim.emit(sim.record(index).wheel_anchors.empty() ? EventKind::body_repaired : EventKind::vehicle_repaired,
             sim.entity(index))
        .body_health = 1;
}

} // namespace crumple::world
