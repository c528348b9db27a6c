#include "world/systems/stand_ins.hpp"

namespace crumple::world {
namespace {

/// s. It is two steps at the lowest tick rate, and lets the tyres take up their load before the hit.
constexpr float look_ahead = 0.1f;
/// m, for parts that stand proud of a hull and for the swing of one that is turning.
constexpr float stand_in_margin = 0.25f;

/// A box that keeps its velocity.
struct MovingBox {
    Vec3 middle, half, velocity;
    Mat3 axes;

    float half_width_along(Vec3 axis) const { return dot(abs(transposed(axes) * axis), half); }
};

MovingBox moving_box(const Motions& motions, Index index) {
    const physics::Motion motion = motions.of(index);
    const Bounds& hull = motions.entities.def(index).hull;
    return {motion.pose * center(hull), half_extents(hull), motion.linear_velocity, to_matrix(motion.pose.rotation)};
}

/// They can touch only while their projections overlap on each of the six axes.
bool will_meet(const MovingBox& a, const MovingBox& b) {
    float from = 0;
    float until = look_ahead;
    for (const Vec3 axis : {a.axes.x, a.axes.y, a.axes.z, b.axes.x, b.axes.y, b.axes.z}) {
        const float reach = a.half_width_along(axis) + b.half_width_along(axis) + stand_in_margin;
        const float apart = dot(b.middle - a.middle, axis);
        const float rate = dot(b.velocity - a.velocity, axis);
        const float parting = std::copysign(std::max(std::abs(rate), 1e-6f), rate);
        from = std::max(from, -apart / parting - reach / std::abs(parting));
        until = std::min(until, -apart / parting + reach / std::abs(parting));
    }
    return from <= until;
}

} // namespace

// Debris does not turn a stand-in into a vehicle.
void StandIns::find_nearby_bodies() {
    body_circles.clear();
    for (const physics::BodyId body : scene.moving_bodies()) {
        const physics::BodyDef& def = scene.def(body);
        if (def.layer != debris_layer && def.collides_with != 0) {
            const MovingBox box = moving_box(motions, body);
            const float reach = length(box.half) + length(box.velocity) * look_ahead + stand_in_margin;
            body_circles.push_back({arcade::xz(box.middle), reach, body});
        }
    }
    body_grid.build(body_circles);
}

void StandIns::step() {
    if (traffic.stand_ins().empty() || scene.moving_bodies().empty()) {
        return;
    }
    find_nearby_bodies();
    std::vector<std::pair<Index, Index>> meetings;
    for (const Index index : traffic.stand_ins()) {
        const arcade::Car& car = traffic[index];
        nearby_bodies.clear();
        body_grid.find_near({car.position, traffic.handling(index).reach + length(car.velocity) * look_ahead},
                            nearby_bodies);
        std::ranges::sort(nearby_bodies);
        const auto threat = std::ranges::find_if(nearby_bodies, [&](Index body) {
            const physics::BodyDef& other = scene.def(body);
            return filter_of(*entities.def(index).body).passes(other.layer, other.collides_with) &&
                   will_meet(moving_box(motions, index), moving_box(motions, body));
        });
        if (threat != nearby_bodies.end()) {
            meetings.emplace_back(index, *threat);
        }
    }
    for (const auto& [index, threat] : meetings) {
        const DefPtr vehicle = entities.def(index).as_vehicle;
        editor.change(index, vehicle, {Component::car_drive, Component::vehicle});
        events.emit_early(EventKind::became_vehicle, entities.entity(index), entities.entity(threat));
    }
}

} // namespace crumple::world
