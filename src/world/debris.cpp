#include "world/debris.hpp"

#include "vehicle/compile.hpp"
#include "vehicle/telemetry.hpp"
#include "world/bodies.hpp"
#include "world/editing.hpp"

#include <fmt/format.h>

namespace crumple::world {
namespace {

constexpr float tumble_per_speed = 1.5f; // rad/m
constexpr float wheel_throw = 1.5f;      // m/s
constexpr float most_mass_in_wheels = 0.25f;

Components wheel_components(const Wheel& wheel, const Pose& pose) {
    return {.transform = Transform3D{pose.position, pose.rotation},
            .body = Body{.shape = CompoundShape{{{wheel.shape, {}, rotation_about({0, 0, 1}, pi / 2)}}},
                         .mass = wheel.mass,
                         .restitution = 0.3f,
                         .layer = debris_layer}};
}

} // namespace

Wheel wheel_of(const Record& vehicle, std::size_t wheel) {
    const VehicleDesc& desc = *vehicle.vehicle();
    const Vec3 anchor = vehicle.wheel_anchors[wheel];
    const AxleDesc& axle = *std::ranges::find(desc.axles, anchor.z, &AxleDesc::position);
    const CylinderShape shape{axle.wheel_radius.value_or(desc.wheel_radius),
                              axle.wheel_width.value_or(desc.wheel_width) / 2};
    const float of_disc = 2 * axle.wheel_inertia.value_or(desc.wheel_inertia) / square(shape.radius);
    const float most = most_mass_in_wheels * desc.mass / static_cast<float>(vehicle.wheel_anchors.size());
    return {shape, std::min(of_disc, most), anchor - Vec3{0, axle.suspension_rest.value_or(desc.suspension_rest), 0}};
}

bool is_debris(const Simulation& sim, Index index) {
    const Object& object = sim.object(index);
    return object.mount ? object.mount->phase >= PartPhase::debris : object.record->lost_wheel.has_value();
}

void throw_clear(const Simulation& sim, Index source, std::uint32_t piece, Vec3 point, float speed,
                 physics::Motion& motion) {
    const Vec3 middle = motion_of(sim, source).pose * center(sim.record(source).hull);
    const Vec3 up = normalized(-sim.state.config.gravity);
    const std::uint64_t seed = (sim.state.frame * 0x10001 + piece) * 3;
    motion.linear_velocity += normalized(normalized(point - middle) * 0.6f + up) * speed;
    motion.angular_velocity += Vec3{noise(seed), noise(seed + 1), noise(seed + 2)} * (tumble_per_speed * speed);
}

void add_debris(Simulation& sim, Index index, Index source) {
    const DamageDesc& desc = *sim.record(source).damage;
    sim.state.debris.push_back({index, sim.entity(source), desc.debris_lifetime, desc.debris_fade, 0, sim.state.time});
}

void forget_debris(Simulation& sim, Index index) {
    std::erase_if(sim.state.debris, [&](const Debris& debris) { return debris.index == index; });
}

RecordPtr as_lost_wheel(const Simulation& sim, const Record& plain, Entity vehicle, std::uint32_t wheel) {
    auto loose = std::make_shared<Record>(plain);
    // It takes the vehicle's own picture, so that no file is read in the middle of a step.
    if (sim.exists(vehicle) && wheel < sim.record(vehicle.index).looks.wheels.size()) {
        loose->looks.body = sim.record(vehicle.index).looks.wheels[wheel];
    }
    loose->body->ignored = vehicle.index;
    loose->lost_wheel = wheel;
    return loose;
}

void lose_wheel(Simulation& sim, Index vehicle, std::size_t wheel) {
    const RecordPtr record = sim.object(vehicle).record;
    const vehicle::Slot slot = *sim.object(vehicle).vehicle;
    const physics::Motion chassis = sim.scene->motion(vehicle);
    Telemetry telemetry;
    read_telemetry(sim.state.fleet[slot], slot.lane, chassis, telemetry);
    const WheelTelemetry& was = telemetry.wheels[wheel];

    const Pose pose = chassis.pose * vehicle::wheel_pose(was);
    const Vec3 outwards = chassis.pose.rotation * Vec3{was.local_center.x < 0 ? -1.0f : 1.0f, 0, 0};
    const physics::Motion motion{pose, velocity_at(sim, vehicle, pose.position) + outwards * wheel_throw,
                                 chassis.angular_velocity +
                                     pose.rotation * Vec3{was.rpm * vehicle::radians_per_rpm, 0, 0}};
    const std::string name = free_name(sim, fmt::format("{}.wheel{}", record->name, wheel));
    const Result<RecordPtr> made = make_record(name, wheel_components(wheel_of(*record, wheel), pose), sim.library);
    if (!made) {
        return; // The vehicle has left the range of coordinates, and the wheel is simply gone.
    }
    const Index index = spawn(sim, as_lost_wheel(sim, **made, sim.entity(vehicle), static_cast<std::uint32_t>(wheel)));
    sim.edit(index).is_replica = sim.object(vehicle).is_replica;
    sim.scene->set_motion(index, motion);
    sim.edit(vehicle).lost_wheels.push_back(sim.entity(index));
    add_debris(sim, index, vehicle);
    sim.emit(EventKind::wheel_detached, sim.entity(index), sim.entity(vehicle)).point = pose.position;
}

void expire(Simulation& sim, Debris debris) {
    sim.emit(EventKind::part_expired, sim.entity(debris.index), debris.source);
    if (!sim.object(debris.index).mount) {
        despawn(sim, debris.index);
        return;
    }
    Object& part = sim.edit(debris.index);
    part.pose = sim.scene->motion(debris.index).pose;
    part.mount->phase = PartPhase::gone;
    part.scars = {};
    sim.scene->remove_body(debris.index);
    forget_debris(sim, debris.index);
}

void age_debris(Simulation& sim) {
    std::vector<Debris>& all = sim.state.debris;
    for (std::size_t i = 0; i < all.size();) {
        const Debris debris = all[i];
        const double age = sim.state.time - debris.born;
        if (age >= debris.lifetime + debris.fade && !sim.object(debris.index).is_replica) {
            expire(sim, debris);
            continue;
        }
        if (debris.solid == 0 && sim.scene->has_body(debris.source.index) &&
            !sim.scene->overlap(debris.index, debris.source.index)) {
            physics::BodyDef def = sim.scene->def(debris.index);
            def.ignored = physics::no_body;
            sim.scene->change_body(debris.index, def);
            all[i].solid = 1;
        }
        ++i;
    }
}

float shown_size(const Simulation& sim, Index index) {
    if (!is_debris(sim, index)) {
        return 1;
    }
    const auto debris = std::ranges::find(sim.state.debris, index, &Debris::index);
    if (debris == sim.state.debris.end()) {
        return 0;
    }
    const double fading = sim.state.time - debris->born - debris->lifetime;
    return fading <= 0 ? 1 : std::max(0.0f, 1 - static_cast<float>(fading) / debris->fade);
}

} // namespace crumple::world
