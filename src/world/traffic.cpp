#include "world/traffic.hpp"

#include "vehicle/bicycle.hpp"
#include "world/bodies.hpp"
#include "world/health.hpp"
#include "world/stand_ins.hpp"

namespace crumple::world {
namespace {

using arcade::Flat;

constexpr float least_traffic_violence = 0.1f; // m/s, of a change of speed that the damage model hears of
/// m/s. A smaller change does not keep a hit going, or steady pushing would add up to one.
constexpr float crashing_speed = 1;
constexpr float patch_half_width = 0.3f; // m

void find_obstacles(Simulation& sim) {
    sim.obstacles.clear();
    for (const Index index : sim.state.traffic.obstacles()) {
        const arcade::Bumper& bumper = sim.record(index).arcade_build.bumper;
        const physics::Motion motion = motion_of(sim, index);
        sim.obstacles.push_back({index, &bumper, motion.pose.position, arcade::heading_of(motion.pose.rotation),
                                 bumper.role == arcade::Role::body ? arcade::flat(motion.linear_velocity) : Flat{}});
    }
}

void report(Simulation& sim, EventKind kind, const arcade::Bump& bump) {
    const arcade::Traffic& traffic = sim.state.traffic;
    const auto entity = [&](Index index) { return traffic.has(index) ? traffic.entity(index) : sim.entity(index); };
    Event& event = sim.emit(kind, entity(bump.ids[0]), entity(bump.ids[1]));
    event.frame += 1; // as the step's other events are dated
    event.point = raised(bump.overlap.point, bump.height);
    event.speed = std::max(bump.closing, 0.0f);
    event.depth = bump.overlap.penetration;
}

/// A footprint is not the body's shape. This is where a push through `point` comes in through the skin.
Vec3 on_skin(const Bounds& hull, Vec3 point, Vec3 direction) {
    const Vec3 inside = clamp({point.x, center(hull).y, point.z}, hull.min, hull.max);
    const auto way_out = [](float at, float low, float high, float inwards) {
        return std::abs(inwards) < 1e-6f ? 1e6f : (at - (inwards > 0 ? low : high)) / inwards;
    };
    const float depth = std::min(way_out(inside.x, hull.min.x, hull.max.x, direction.x),
                                 way_out(inside.z, hull.min.z, hull.max.z, direction.z));
    return clamp(inside - direction * depth, hull.min, hull.max);
}

/// A bump that is capped or absorbed takes several steps, so it is added up as a rigid body's collision is.
void feel(Simulation& sim, const arcade::Bump& bump, std::size_t side) {
    const Index index = bump.ids[side];
    const Object& object = sim.object(index);
    const float speed = length(bump.change[side]);
    if (speed < least_traffic_violence || object.is_replica || (!object.scars.damage && !object.record->pieces)) {
        return;
    }
    const Pose to_body = inverse(motion_of(sim, index).pose);
    const Bounds& hull = object.record->hull;
    const Vec3 direction = to_body.rotation * raised(bump.change[side]) / speed;
    const Vec3 point = on_skin(hull, to_body * raised(bump.overlap.point, bump.height), direction);
    const Vec3 spread{patch_half_width * std::abs(direction.z), half_extents(hull).y / 2,
                      patch_half_width * std::abs(direction.x)};
    const float left = bump.closing - length(bump.change[0]) - length(bump.change[1]);
    sim.state.episodes.add({.body = index,
                            .other = sim.entity(bump.ids[1 - side]),
                            .point = point,
                            .direction = direction,
                            .patch = box_around(point, spread),
                            .closing = left > 0 && speed > crashing_speed,
                            .impulse = speed * present_mass(sim, index).mass});
}

void take_bump(Simulation& sim, const arcade::Bump& bump) {
    if (bump.began) {
        report(sim, EventKind::first_touched, bump);
    }
    report(sim, EventKind::bumped, bump);
    for (std::size_t side = 0; side < bump.ids.size(); ++side) {
        const Index index = bump.ids[side];
        if (bump.change[side] == Flat{}) {
            continue;
        }
        feel(sim, bump, side);
        if (!sim.state.traffic.has(index)) {
            sim.scene->wake(index);
            sim.scene->add_velocity(index, raised(bump.change[side]), {});
        }
    }
}

} // namespace

void add_arcade_car(Simulation& sim, Index index, const physics::Motion& motion) {
    arcade::Traffic& traffic = sim.state.traffic;
    traffic.put(sim.entity(index), sim.record(index).arcade_build);
    place(traffic[index], motion.pose);
    set_velocity(traffic[index], motion.linear_velocity, motion.angular_velocity);
    renew_scars(sim, index);
    sim.edit(index).pose = {};
}

void remove_arcade_car(Simulation& sim, Index index) {
    sim.state.traffic.remove(index);
    sim.state.episodes.forget(index);
    sim.edit(index).scars = {};
}

void enlist(Simulation& sim, Index index) {
    const Record& record = sim.record(index);
    if (record.is_arcade()) {
        sim.state.traffic.put(sim.entity(index), record.arcade_build);
    }
    sim.state.traffic.set_obstacle(index, !record.is_arcade() && record.arcade_build.bumper.role != arcade::Role::none);
}

void dismiss(Simulation& sim, Index index) {
    if (sim.state.traffic.has(index)) {
        recall_debris(sim, index);
        remove_arcade_car(sim, index);
    }
    sim.state.traffic.set_obstacle(index, false);
    sim.state.traffic.forget_touches(index);
}

void read_arcade_telemetry(const Simulation& sim, Index index, Telemetry& telemetry) {
    const arcade::Car& car = sim.state.traffic[index];
    const Record& record = sim.record(index);
    std::vector<WheelTelemetry> wheels = std::move(telemetry.wheels);
    wheels.clear();
    telemetry = telemetry_of(car);
    if (record.simulated) {
        const VehicleDesc& desc = *record.simulated->vehicle();
        const Pose pose = motion_of(car).pose;
        telemetry.steer_angle = car.steer * vehicle::steer_lock_at(desc, telemetry.forward_speed);
        for (const Vec3 anchor : record.wheel_anchors) {
            const AxleDesc& axle = *std::ranges::find(desc.axles, anchor.z, &AxleDesc::position);
            const float radius = axle.wheel_radius.value_or(desc.wheel_radius);
            const Vec3 middle{anchor.x, radius - record.arcade_build.handling.ride_height, anchor.z};
            wheels.push_back({.in_contact = !telemetry.airborne,
                              .skid = car.slide,
                              .steer_angle = axle.steer * telemetry.steer_angle,
                              .spin_angle = std::remainder(car.rolled / radius, 2 * pi),
                              .radius = radius,
                              .position = pose * middle,
                              .local_center = middle});
        }
    }
    telemetry.wheels = std::move(wheels);
}

void step_traffic(Simulation& sim) {
    arcade::Traffic& traffic = sim.state.traffic;
    if (traffic.empty()) {
        traffic.touching.clear();
        return;
    }
    replace_threatened_stand_ins(sim);
    find_obstacles(sim);
    for (const arcade::Bump& bump : sim.traffic_stepper.bump(traffic, sim.obstacles, sim.jobs)) {
        take_bump(sim, bump);
    }
    sim.traffic_stepper.move(traffic, *sim.scene, sim.state.config.gravity.y, sim.dt(), sim.jobs);
}

} // namespace crumple::world
