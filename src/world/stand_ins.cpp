#include "world/stand_ins.hpp"

#include "world/arcade_record.hpp"
#include "world/bodies.hpp"
#include "world/drivers.hpp"
#include "world/health.hpp"
#include "world/joints.hpp"
#include "world/parts.hpp"
#include "world/traffic.hpp"

namespace crumple::world {
namespace {

/// s. It is two steps at the lowest tick rate, and lets the tyres take up their load before the hit.
constexpr float look_ahead = 0.1f;
/// m, for parts that stand proud of a hull and for the swing of one that is turning.
constexpr float stand_in_margin = 0.25f;

bool is_car(const Record& record) { return record.is_arcade() || record.vehicle() != nullptr; }

/// The body has just been made as new.
void give_scars(Simulation& sim, Index index, const Object& before) {
    Object& object = sim.edit(index);
    if (before.scars.damage) {
        DamageState state = *before.scars.damage;
        state.wheels.resize(object.record->wheel_anchors.size());
        object.scars.damage = std::make_shared<const DamageState>(std::move(state));
    }
    // A structure's wreck fits only the shape that it was made from.
    const bool fits = !object.record->components.soft_body || object.record->geometry == before.record->geometry;
    if (before.scars.lattice && before.scars.lattice->deepest() > 0 && fits) {
        object.scars.wreck = before.scars.wreck;
        object.scars.lattice = before.scars.lattice;
        object.next_yield = before.next_yield;
    }
    apply_wear(sim, index);
    refit_body(sim, index);
}

/// A vehicle that began with its wheels in the road would be thrown by its bump stops.
float lift_for(const VehicleDesc& desc, const arcade::Car& car, const arcade::Handling& handling) {
    const float sunk = resting_height(desc) - handling.ride_height;
    return car.footing == arcade::Footing::grounded ? std::max(sunk, 0.0f) : 0;
}

/// A box that keeps its velocity.
struct Mover {
    Vec3 middle, half, velocity;
    Mat3 axes;

    Mover(const Simulation& sim, Index index) {
        const physics::Motion motion = motion_of(sim, index);
        middle = motion.pose * center(sim.record(index).hull);
        half = half_extents(sim.record(index).hull);
        velocity = motion.linear_velocity;
        axes = to_matrix(motion.pose.rotation);
    }

    float half_width_along(Vec3 axis) const { return dot(abs(transposed(axes) * axis), half); }
};

/// They can touch only while their shadows overlap on each of the six axes.
bool will_meet(const Mover& a, const Mover& b) {
    float from = 0;
    float until = look_ahead;
    for (const Vec3 axis : {a.axes.x, a.axes.y, a.axes.z, b.axes.x, b.axes.y, b.axes.z}) {
        const float room = a.half_width_along(axis) + b.half_width_along(axis) + stand_in_margin;
        const float apart = dot(b.middle - a.middle, axis);
        const float rate = dot(b.velocity - a.velocity, axis);
        const float parting = std::copysign(std::max(std::abs(rate), 1e-6f), rate);
        from = std::max(from, -apart / parting - room / std::abs(parting));
        until = std::min(until, -apart / parting + room / std::abs(parting));
    }
    return from <= until;
}

/// Debris is no reason to simulate a car.
void find_threats(Simulation& sim) {
    sim.threat_circles.clear();
    for (const physics::BodyId body : sim.scene->moving_bodies()) {
        const physics::BodyDef& def = sim.scene->def(body);
        if (def.layer != debris_layer && (def.collides_with & 1U) != 0) {
            const Mover mover(sim, body);
            const float reach = length(mover.half) + length(mover.velocity) * look_ahead + stand_in_margin;
            sim.threat_circles.push_back({arcade::flat(mover.middle), reach, body});
        }
    }
    sim.threats.build(sim.threat_circles);
}

} // namespace

bool changes_arcade_model(const Record& before, const Record& after) {
    if (before.is_arcade() && after.is_arcade()) {
        return before.geometry != after.geometry || before.wheel_anchors != after.wheel_anchors;
    }
    return before.is_arcade() || after.is_arcade();
}

void change_arcade_model(Simulation& sim, Index index, const RecordPtr& record, physics::Motion motion,
                         const Changes& changes) {
    const Object before = sim.object(index);
    const bool same_car = is_car(*before.record) && is_car(*record);
    const bool keeps_scars = same_car && !changes.has(Component::damage) && !changes.has(Component::deformation) &&
                             !changes.has(Component::soft_body);
    const VehicleInput input = same_car ? held_input(sim, index) : VehicleInput{};
    if (keeps_scars) {
        latch_parts(sim, index);
    } else {
        recall_debris(sim, index);
    }

    if (before.record->is_arcade()) {
        if (record->vehicle() != nullptr && !changes.has(Component::transform)) {
            const arcade::Traffic& traffic = sim.state.traffic;
            motion.pose.position.y += lift_for(*record->vehicle(), traffic[index], traffic.handling(index));
        }
        remove_arcade_car(sim, index);
    } else if (before.record->has_own_body()) {
        for (const Index holder : joints_on(sim, index)) {
            drop_joint(sim, holder);
        }
        destroy_body(sim, index);
    }

    sim.edit(index).record = record;
    sim.edit(index).pose = motion.pose;
    if (record->is_arcade()) {
        add_arcade_car(sim, index, motion);
    } else if (record->has_own_body()) {
        build_body(sim, index, motion);
    }
    if (keeps_scars) {
        give_scars(sim, index, before);
    }
    if (same_car) {
        give_input(sim, index, input);
        set_motion(sim, index, motion); // The gear that fits depends on the throttle.
    }
}

void replace_threatened_stand_ins(Simulation& sim) {
    const arcade::Traffic& traffic = sim.state.traffic;
    if (traffic.stand_ins().empty() || sim.scene->moving_bodies().empty()) {
        return;
    }
    find_threats(sim);
    std::vector<std::pair<Index, Index>> meetings;
    for (const Index index : traffic.stand_ins()) {
        const arcade::Car& car = traffic[index];
        sim.near_threats.clear();
        sim.threats.find_near({car.position, traffic.handling(index).reach + length(car.velocity) * look_ahead},
                              sim.near_threats);
        std::ranges::sort(sim.near_threats);
        const auto threat =
            std::ranges::find_if(sim.near_threats, [&](Index body) { return will_meet({sim, index}, {sim, body}); });
        if (threat != sim.near_threats.end()) {
            meetings.emplace_back(index, *threat);
        }
    }

    Changes changes;
    changes.add(Component::car_drive);
    changes.add(Component::vehicle);
    for (const auto& [index, threat] : meetings) {
        const RecordPtr vehicle = sim.record(index).simulated;
        change(sim, index, vehicle, changes);
        sim.emit(EventKind::became_vehicle, sim.entity(index), sim.entity(threat)).frame += 1;
    }
}

} // namespace crumple::world
