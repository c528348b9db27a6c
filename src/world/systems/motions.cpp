#include "world/systems/motions.hpp"

namespace crumple::world {

physics::Motion Motions::of(Index index) const {
    if (scene.has_body(index)) {
        return scene.motion(index);
    }
    if (arcade.traffic.has(index)) {
        return motion_of(arcade.traffic[index]);
    }
    if (!parts.is_in(PartPhase::attached, index)) {
        return {entities.poses[index]};
    }
    const Index carrier = parts.mounts[index]->carrier;
    const physics::Motion carried = of(carrier);
    const Pose placed = carried.pose * dents.pose_on_carrier(index);
    return {placed, velocity_at(carrier, placed * entities.def(index).body->mass.center), carried.angular_velocity};
}

Pose Motions::pose(Index index) const {
    // An attached part's velocity costs far more than its pose.
    return parts.is_in(PartPhase::attached, index) && !scene.has_body(index)
               ? of(parts.mounts[index]->carrier).pose * dents.pose_on_carrier(index)
               : of(index).pose;
}

void Motions::note_starts(std::span<const Index> bodies) {
    placings.clear();
    for (const Index index : bodies) {
        placings.push_back({index, pose(index)});
    }
}

void Motions::note_ends() {
    for (Placed& each : placings) {
        each.to = pose(each.index);
    }
}

Pose Motions::pose(Index index, float lag) const {
    if (lag == 0) {
        return pose(index);
    }
    // It has another pose once the host has moved it.
    const auto own = std::ranges::lower_bound(placings, index, {}, &Placed::index);
    if (own != placings.end() && own->index == index && own->to == pose(index)) {
        return {mix(own->to.position, own->from.position, lag), vec::slerp(own->to.rotation, own->from.rotation, lag)};
    }
    const float dt = dents.globals.dt();
    if (scene.has_body(index)) {
        return scene.earlier_pose(index, lag, dt);
    }
    if (parts.is_in(PartPhase::attached, index)) {
        return pose(parts.mounts[index]->carrier, lag) * dents.pose_on_carrier(index);
    }
    const auto [now, linear, angular] = of(index);
    return {now.position - linear * (lag * dt), rotation_about({0, 1, 0}, -angular.y * lag * dt) * now.rotation};
}

bool Motions::can_move(Index index) const {
    return scene.has_body(index) ? scene.def(index).kind != BodyKind::fixed : arcade.traffic.has(index);
}

MassProperties Motions::mass(Index index) const {
    if (scene.has_body(index)) {
        return scene.def(index).mass;
    }
    const EntityDef& def = entities.def(index);
    MassProperties whole = def.body ? def.body->mass : MassProperties{};
    for (const Index part : parts.carried[index]) {
        if (damage.bodies[index].health && parts.is_in(PartPhase::attached, part)) {
            whole = combined(whole, placed(entities.def(part).body->mass, parts.mounts[part]->rest));
        }
    }
    return whole;
}

Vec3 Motions::velocity_at(Index body, Vec3 point) const {
    const physics::Motion motion = of(body);
    return motion.linear_velocity + cross(motion.angular_velocity, point - motion.pose * mass(body).center);
}

} // namespace crumple::world
