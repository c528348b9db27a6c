// What goes into many entities and comes out of them, each step.
#include "control/input_log.hpp"
#include "worlds.hpp"

#include "world/origin.hpp"

using namespace crumple;
using namespace crumple::c;

namespace {

VehicleInput input_of(const CrumpleInput& in) {
    return {.throttle = in.throttle,
            .brake = in.brake,
            .steer = in.steer,
            .handbrake = in.handbrake,
            .clutch = in.clutch,
            .shift = in.shift,
            .gear = in.has_gear != 0 ? std::optional(in.gear) : std::nullopt,
            .analog = in.analog != 0};
}

CrumpleMotion motion_to_c(const EntityState& state) {
    return {.pose = as<CrumplePose>(Pose{state.position, state.rotation}),
            .linear_velocity = to_c(state.linear_velocity),
            .angular_velocity = to_c(state.angular_velocity)};
}

CrumpleTelemetry telemetry_to_c(const Telemetry& car) {
    return {.wheel_count = count_of(car.wheels),
            .position = to_c(car.position),
            .heading = car.heading,
            .speed = car.speed,
            .forward_speed = car.forward_speed,
            .speed_kmh = car.speed_kmh,
            .rpm = car.rpm,
            .rpm_norm = car.rpm_norm,
            .gear = car.gear,
            .gear_count = car.gear_count,
            .clutch = car.clutch,
            .throttle = car.throttle,
            .brake = car.brake,
            .steer = car.steer,
            .steer_angle = car.steer_angle,
            .steering_torque = car.steering_torque,
            .handbrake = car.handbrake,
            .engine_torque = car.engine_torque,
            .engine_energy = car.engine_energy,
            .shifting = flag(car.shifting),
            .rev_limiter = flag(car.rev_limiter),
            .abs_active = flag(car.abs_active),
            .tcs_active = flag(car.tcs_active),
            .airborne = flag(car.airborne),
            .skid = car.skid,
            .skid_mean = car.skid_mean,
            .surface = static_cast<std::int32_t>(car.surface),
            .drift_angle = car.drift_angle,
            .longitudinal_g = car.longitudinal_g,
            .lateral_g = car.lateral_g,
            .yaw_rate = car.yaw_rate,
            .power_scale = car.power_scale};
}

CrumpleWheel wheel_to_c(const WheelTelemetry* wheel) {
    return {.in_contact = flag(wheel->in_contact),
            .load = wheel->load,
            .slip_ratio = wheel->slip_ratio,
            .slip_angle = wheel->slip_angle,
            .skid = wheel->skid,
            .surface = static_cast<std::int32_t>(wheel->surface),
            .compression = wheel->compression,
            .suspension_velocity = wheel->suspension_velocity,
            .rpm = wheel->rpm,
            .steer_angle = wheel->steer_angle,
            .spin_angle = wheel->spin_angle,
            .radius = wheel->radius,
            .position = to_c(wheel->position),
            .local_center = to_c(wheel->local_center),
            .contact_point = to_c(wheel->contact_point),
            .contact_normal = to_c(wheel->contact_normal),
            .longitudinal_force = wheel->longitudinal_force,
            .lateral_force = wheel->lateral_force,
            .aligning_moment = wheel->aligning_moment,
            .lean = wheel->lean,
            .tire_deflection = wheel->tire_deflection};
}

CrumpleDamage damage_to_c(const DamageState& damage) {
    return {.body = damage.body,
            .engine = damage.engine,
            .power = damage.power,
            .deepest_dent = damage.deepest_dent,
            .parts_detached = damage.parts_detached};
}

CrumplePane pane_to_c(const Pane& pane) {
    return {.kind = static_cast<std::int32_t>(pane.kind),
            .entity = to_c(pane.entity),
            .name = pane.name.c_str(),
            .min = to_c(pane.bounds.min),
            .max = to_c(pane.bounds.max),
            .broken = flag(pane.broken)};
}

CrumpleEvent event_to_c(const Event& event) {
    return {.kind = static_cast<std::int32_t>(event.kind),
            .frame = event.frame,
            .entity = to_c(event.entity),
            .other = to_c(event.other),
            .point = to_c(event.point),
            .speed = event.speed,
            .depth = event.depth,
            .force = event.force,
            .body_health = event.body_health,
            .compartment = event.compartment,
            .repeated = flag(event.repeated),
            .joint = event.joint,
            .pane = event.pane,
            .part = to_c(event.part),
            .sliding_speed = event.sliding_speed,
            .power = event.power,
            .surface = static_cast<std::int32_t>(event.surface),
            .other_surface = static_cast<std::int32_t>(event.other_surface)};
}

CrumpleContact contact_to_c(const Contact& contact) {
    return {.began = flag(contact.began),
            .a = to_c(contact.a),
            .b = to_c(contact.b),
            .part_a = to_c(contact.part_a),
            .part_b = to_c(contact.part_b),
            .point = to_c(contact.point),
            .normal = to_c(contact.normal),
            .impulse = contact.impulse,
            .friction_impulse = to_c(contact.friction_impulse),
            .sliding_velocity = to_c(contact.sliding_velocity),
            .power = contact.power,
            .surface_a = static_cast<std::int32_t>(contact.surface_a),
            .surface_b = static_cast<std::int32_t>(contact.surface_b)};
}

Status write_events(const WorldObject& self, std::span<const Event> events, const List<CrumpleEvent>& list) {
    return list.write(events, [shift = OriginShift{self.events_origin, self.world.origin()}](Event event) {
        shift.apply(event);
        return event_to_c(event);
    });
}

/// It only ever grows, since each Telemetry keeps the memory of its wheels.
Result<std::span<Telemetry>> read_telemetry(WorldObject& self, const CrumpleEntity* vehicles, std::uint32_t count) {
    CRUMPLE_TRY(read_entities(vehicles, count, "vehicles", self.entities));
    self.telemetry.resize(std::max<std::size_t>(self.telemetry.size(), count));
    const std::span<Telemetry> telemetry = std::span(self.telemetry).first(count);
    CRUMPLE_TRY(within("vehicles", self.world.telemetry(self.entities, telemetry)));
    return telemetry;
}

/// For what the world gives one entity at a time.
template <class Value, class T>
Status read_each(WorldObject& self, Result<Value> (World::*read)(Entity) const, T (*convert)(const Value&),
                 std::vector<T>& values) {
    values.clear();
    for (const Entity entity : self.entities) {
        const Result<Value> value = (self.world.*read)(entity);
        if (!value) {
            return at_element("entities", values.size(), value.error());
        }
        values.push_back(convert(*value));
    }
    return {};
}

} // namespace

CrumpleStatus crumple_set_inputs(CrumpleWorld world, const CrumpleEntity* vehicles, uint32_t count,
                                 const CrumpleInput* inputs) {
    return with_world(world, [&](WorldObject& self) -> Status {
        CRUMPLE_TRY(read_entities(vehicles, count, "vehicles", self.entities));
        CRUMPLE_TRY(read_all(inputs, count, "inputs", self.inputs, input_of));
        if (const Status set = self.world.set_inputs(self.entities, self.inputs); !set) {
            return within(set.error().code == ErrorCode::range ? "inputs" : "vehicles", set);
        }
        control::log_inputs(control::Access::of(self.controller), self.entities, self.inputs);
        return {};
    });
}

CrumpleStatus crumple_get_poses(CrumpleWorld world, const CrumpleEntity* entities, uint32_t count, CrumplePose* poses) {
    return with_world(world, [&](WorldObject& self) -> Status {
        CRUMPLE_TRY(read_entities(entities, count, "entities", self.entities));
        self.poses.resize(count);
        CRUMPLE_TRY(self.world.poses(self.entities, self.poses));
        return write_all(self.poses, poses, "poses", as<CrumplePose, Pose>);
    });
}

CrumpleStatus crumple_get_motions(CrumpleWorld world, const CrumpleEntity* entities, uint32_t count,
                                  CrumpleMotion* motions) {
    return with_world(world, [&](WorldObject& self) -> Status {
        CRUMPLE_TRY(read_entities(entities, count, "entities", self.entities));
        CRUMPLE_TRY(read_each(self, &World::state, motion_to_c, self.motions));
        return write_all(self.motions, motions, "motions", std::identity{});
    });
}

CrumpleStatus crumple_get_telemetry(CrumpleWorld world, const CrumpleEntity* vehicles, uint32_t count,
                                    CrumpleTelemetry* telemetry) {
    return with_world(world, [&](WorldObject& self) -> Status {
        CRUMPLE_TRY_ASSIGN(const auto cars, read_telemetry(self, vehicles, count));
        return write_all(cars, telemetry, "telemetry", telemetry_to_c);
    });
}

CrumpleStatus crumple_get_damage(CrumpleWorld world, const CrumpleEntity* entities, uint32_t count,
                                 CrumpleDamage* damage) {
    return with_world(world, [&](WorldObject& self) -> Status {
        CRUMPLE_TRY(read_entities(entities, count, "entities", self.entities));
        CRUMPLE_TRY(read_each(self, &World::damage, damage_to_c, self.damage));
        return write_all(self.damage, damage, "damage", std::identity{});
    });
}

CrumpleStatus crumple_get_panes(CrumpleWorld world, CrumpleEntity entity, CrumplePane* panes, uint32_t capacity,
                                uint32_t* count) {
    const List list{panes, capacity, count, "panes"};
    return with_world(world, [&](WorldObject& self) -> Status {
        CRUMPLE_TRY_ASSIGN(const DamageState damage, within("entity", self.world.damage(entity_of(entity))));
        self.panes = *self.world.panes(entity_of(entity));
        std::vector<CrumplePane> all(self.panes.size());
        std::ranges::transform(self.panes, all.begin(), pane_to_c);
        for (const auto& [pane, origin] : damage.broken_panes) {
            all[pane].origin = to_c(origin);
        }
        return list.write(all);
    });
}

CrumpleStatus crumple_get_wheels(CrumpleWorld world, const CrumpleEntity* vehicles, uint32_t vehicle_count,
                                 CrumpleWheel* wheels, uint32_t capacity, uint32_t* count) {
    const List list{wheels, capacity, count, "wheels"};
    return with_world(world, [&](WorldObject& self) -> Status {
        CRUMPLE_TRY_ASSIGN(const auto cars, read_telemetry(self, vehicles, vehicle_count));
        self.wheels.clear();
        for (const Telemetry& car : cars) {
            for (const WheelTelemetry& wheel : car.wheels) {
                self.wheels.push_back(&wheel);
            }
        }
        return list.write(self.wheels, wheel_to_c);
    });
}

CrumpleStatus crumple_get_events(CrumpleWorld world, CrumpleEvent* events, uint32_t capacity, uint32_t* count) {
    const List list{events, capacity, count, "events"};
    return with_world(world, [&](WorldObject& self) { return write_events(self, self.events, list); });
}

CrumpleStatus crumple_get_contacts(CrumpleWorld world, CrumpleContact* contacts, uint32_t capacity, uint32_t* count) {
    const List list{contacts, capacity, count, "contacts"};
    return with_world(world, [&](WorldObject& self) { return list.write(self.world.contacts(), contact_to_c); });
}

CrumpleStatus crumple_get_withdrawn_events(CrumpleWorld world, CrumpleEvent* events, uint32_t capacity,
                                           uint32_t* count) {
    const List list{events, capacity, count, "events"};
    return with_world(world, [&](WorldObject& self) { return write_events(self, self.withdrawn_events, list); });
}
