#include "models/structure/springs.hpp"

namespace crumple::structure {
namespace {

Vec3 stretching_velocity(const Spring& spring, const Twist& velocity, Quat turn) {
    return velocity.linear + cross(velocity.angular, turn * spring.arm) - spring.base_velocity;
}

bool stays_on_course(const physics::Scene& scene, physics::BodyId base, const physics::JointDef& spring, float dt) {
    if (base == physics::no_body || scene.def(base).kind != BodyKind::dynamic) {
        return true;
    }
    return !scene.def(base).ghost && (spring.stiffness * dt + spring.damping) * dt < scene.def(base).mass.mass;
}

void push_steadily(physics::Scene& scene, physics::BodyId id, Vec3 impulse, Vec3 arm) {
    const Twist change = mobility_of(scene, id) * Twist{impulse, cross(arm, impulse)};
    scene.wake(id);
    scene.add_velocity(id, change.linear, change.angular);
}

} // namespace

Vec3 Spring::pull(const Twist& velocity, const Mobility& mobility, Quat turn, float h) {
    const Vec3 moving = stretching_velocity(*this, velocity, turn);
    const Vec3 axis = normalized(gap, normalized(moving));
    const Twist along{axis, cross(turn * arm, axis)};
    const float resistance = stiffness * h + damping;
    const float tension = (stiffness * (crumple::length(gap) - length) + resistance * dot(moving, axis)) /
                          (1 + resistance * h * inner(along, mobility * along));
    greatest_force = std::max(greatest_force, std::abs(tension));
    const Vec3 pulled = axis * (-h * std::clamp(tension, -most_force, most_force));
    impulse += pulled;
    return pulled;
}

void Spring::follow(const Twist& velocity, Quat turn, float h) {
    gap += stretching_velocity(*this, velocity, turn) * h;
}

std::vector<Spring> find_springs(const physics::Scene& scene, physics::BodyId id, float dt) {
    constexpr float unlimited = std::numeric_limits<float>::infinity();
    std::vector<Spring> springs;
    for (const physics::JointId each : scene.joints_of(id)) {
        const physics::JointDef& joint = scene.joint(each);
        const physics::BodyId base = joint.a == id ? joint.b : joint.a;
        if (joint.kind != JointKind::spring || !stays_on_course(scene, base, joint, dt)) {
            continue;
        }
        const Pose pose = scene.motion(id).pose;
        const Vec3 end = pose * (joint.a == id ? joint.frame_a : joint.frame_b).position;
        Spring spring{.joint = each,
                      .base = base,
                      .arm = end - pose * scene.def(id).mass.center,
                      .base_point = (joint.a == id ? joint.frame_b : joint.frame_a).position,
                      .length = joint.length + scene.joint_progress(each).bend.position.y,
                      .stiffness = joint.stiffness,
                      .damping = joint.damping,
                      .most_force =
                          std::min(joint.yield_force.value_or(unlimited), joint.break_force.value_or(unlimited))};
        if (base != physics::no_body) {
            const physics::Motion motion = scene.motion(base);
            spring.base_point = motion.pose * spring.base_point;
            spring.base_velocity =
                motion.linear_velocity +
                cross(motion.angular_velocity, spring.base_point - motion.pose * scene.def(base).mass.center);
        }
        spring.gap = end - spring.base_point;
        springs.push_back(spring);
    }
    return springs;
}

void pass_to_scene(physics::Scene& scene, physics::BodyId id, const Spring& spring) {
    if (spring.greatest_force > spring.most_force) {
        // It is the scene that lets it yield or break. Its force is then steady, and a steady force cancels it.
        push_steadily(scene, id, -spring.impulse, spring.arm);
        return;
    }
    scene.skip_joint(spring.joint, spring.greatest_force);
    if (spring.base != physics::no_body && scene.def(spring.base).kind == BodyKind::dynamic) {
        const Vec3 center = scene.motion(spring.base).pose * scene.def(spring.base).mass.center;
        push_steadily(scene, spring.base, -spring.impulse, spring.base_point - center);
    }
}

} // namespace crumple::structure
