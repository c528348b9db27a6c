#include "models/structure/hold.hpp"

#include "core/elementary.hpp"
#include "models/structure/node_body.hpp"

#include <algorithm>

namespace crumple::structure {
namespace {

constexpr float unbreakable = std::numeric_limits<float>::infinity();
// A bar that is hit at its end resists with a quarter of its mass, and a bumper is this high above a post's foot.
constexpr float least_share = 0.25f;
constexpr float usual_arm = 0.5f; // m

struct JointStrength {
    float force = 0, torque = 0;
    Vec3 pivot; ///< In the world.

    float least_force() const { return std::min(force, torque / usual_arm); }
};

/// Joints in a row are as strong as the weakest.
JointStrength in_series(const physics::Scene& scene, const physics::JointDef& joint, JointStrength path) {
    path.force =
        std::min({path.force, joint.yield_force.value_or(unbreakable), joint.break_force.value_or(unbreakable)});
    const float torque = std::min(joint.yield_torque.value_or(unbreakable), joint.break_torque.value_or(unbreakable));
    return torque < path.torque ? JointStrength{path.force, torque, scene.motion(joint.a).pose * joint.frame_a.position}
                                : path;
}

/// Side by side their forces add up, and bear any torque as a couple.
JointStrength in_parallel(const JointStrength& a, const JointStrength& b) {
    if (a.force > 0 && b.force > 0) {
        return {a.force + b.force, unbreakable};
    }
    return a.force > 0 ? a : b;
}

/// How firmly fixed joints hold a body to the scenery, or else its own inertia against `acceleration`.
// NOLINTNEXTLINE(misc-no-recursion): it visits each body once
JointStrength strength_of(const physics::Scene& scene, physics::BodyId id, float acceleration,
                          std::vector<physics::BodyId>& visited) {
    if (id == physics::no_body || scene.def(id).kind != BodyKind::dynamic) {
        return {unbreakable, unbreakable};
    }
    if (std::ranges::find(visited, id) != visited.end()) {
        return {};
    }
    visited.push_back(id);
    JointStrength sum;
    for (const physics::JointId each : scene.joints_of(id)) {
        if (const physics::JointDef& joint = scene.joint(each); joint.kind == JointKind::fixed) {
            const physics::BodyId other = joint.a == id ? joint.b : joint.a;
            sum = in_parallel(sum, in_series(scene, joint, strength_of(scene, other, acceleration, visited)));
        }
    }
    const float inertial = least_share * scene.def(id).mass.mass * acceleration;
    return inertial > sum.least_force() ? JointStrength{inertial, unbreakable} : sum;
}

/// A hinge or a slider whose friction or motor outweighs the body's inertia is a fixed joint that yields.
physics::JointDef as_felt(physics::JointDef joint, float inertial) {
    const float resistance = joint.friction_torque + (joint.motor ? joint.motor->max_force : 0);
    if (joint.kind == JointKind::hinge && resistance > inertial * usual_arm) {
        joint.yield_torque = std::min(resistance, joint.yield_torque.value_or(unbreakable));
        joint.kind = JointKind::fixed;
    } else if (joint.kind == JointKind::slider && resistance > inertial) {
        joint.yield_force = std::min(resistance, joint.yield_force.value_or(unbreakable));
        joint.kind = JointKind::fixed;
    }
    return joint;
}

/// A joint's frame on each of its bodies, in the world.
struct JointEnds {
    Pose on_a, on_b;
};

JointEnds ends_of(const physics::Scene& scene, const physics::JointDef& joint, const Pose& bend) {
    const auto pose_of = [&](physics::BodyId body) {
        return body == physics::no_body ? Pose{} : scene.motion(body).pose;
    };
    return {pose_of(joint.a) * joint.frame_a,
            pose_of(joint.b) * joint.frame_b * (joint.kind == JointKind::rope ? Pose{} : bend)};
}

float twist_of(Quat turn) { return 2 * math::atan2(turn.w < 0 ? -turn.y : turn.y, std::abs(turn.w)); }

Tie with_stops(Tie tie, float place, Vec2 limits) {
    tie.below = std::max(place - limits.x, 0.0f);
    tie.above = std::max(limits.y - place, 0.0f);
    return tie;
}

/// The cone counts as stops about two axes: the one about which the ball has swung, and the one across that.
void add_stops_of_ball(std::vector<Tie>& ties, const physics::JointDef& joint, const JointEnds& ends, float side) {
    const Twist base = ties.back().base;
    const auto add = [&](Vec3 axis, float place, Vec2 limits) {
        ties.push_back(
            with_stops({.kind = JointKind::hinge, .axis = axis * side, .base = base, .locks = false}, place, limits));
    };
    const Vec3 middle = ends.on_b.rotation * Vec3{0, 1, 0};
    const Vec3 own = ends.on_a.rotation * Vec3{0, 1, 0};
    if (joint.cone_limit) {
        const float cone = *joint.cone_limit;
        const float swing = math::atan2(length(cross(middle, own)), dot(middle, own));
        const Vec3 swung = normalized(cross(middle, own), perpendicular(own));
        const float aside = std::sqrt(std::max(cone * cone - swing * swing, 0.0f));
        add(swung, swing, {-cone, cone});
        add(cross(own, swung), 0, {-aside, aside});
    }
    if (joint.limits) {
        add(own, twist_of((inverse(ends.on_b) * ends.on_a).rotation), *joint.limits);
    }
}

void add_ties(std::vector<Tie>& ties, const physics::Scene& scene, physics::BodyId id, const physics::JointDef& joint,
              const Pose& bend) {
    const bool is_rope = joint.kind == JointKind::rope;
    const JointEnds ends = ends_of(scene, joint, bend);
    const auto& [on_a, on_b] = ends;
    const float side = id == joint.a ? 1 : -1;
    const Vec3 point = (id == joint.a ? on_a : on_b).position;
    const Vec3 axis = is_rope ? normalized(on_a.position - on_b.position) : on_b.rotation * Vec3{0, 1, 0};
    Tie tie{joint.kind, point - scene.motion(id).pose * scene.def(id).mass.center, axis * side};
    tie.locks = !is_rope;
    if (const physics::BodyId other = id == joint.a ? joint.b : joint.a; other != physics::no_body) {
        const physics::Motion base = scene.motion(other);
        const Vec3 arm = point - base.pose * scene.def(other).mass.center;
        tie.base = {base.linear_velocity + cross(base.angular_velocity, arm), base.angular_velocity};
    }
    const Pose relative = inverse(on_b) * on_a;
    if (is_rope) {
        tie.above = std::max(joint.length + bend.position.y - length(relative.position), 0.0f);
    } else if (joint.limits && joint.kind != JointKind::ball) {
        const float place = joint.kind == JointKind::slider ? relative.position.y : twist_of(relative.rotation);
        tie = with_stops(tie, place, *joint.limits);
    }
    ties.push_back(tie);
    if (joint.kind == JointKind::ball) {
        add_stops_of_ball(ties, joint, ends, side);
    }
}

/// One way in which a joint's two sides can move against each other.
struct JointRow {
    Twist along;
    float base_rate = 0;

    float rate(const Twist& velocity) const { return inner(along, velocity) - base_rate; }
};

JointRow shifting(const Tie& tie, Quat turn, Vec3 axis) {
    return {{axis, cross(turn * tie.arm, axis)}, dot(axis, tie.base.linear)};
}

JointRow turning(const Tie& tie, Vec3 axis) { return {{{}, axis}, dot(axis, tie.base.angular)}; }

/// Takes freedoms from a body one by one, by Gram-Schmidt on its mobility.
struct Elimination {
    const Mobility& loose;
    Twist& velocity;
    Mobility& mobility;

    /// Gives a row a rate, and if `locks` makes it immovable. A row that earlier ones have locked is left alone.
    void set(const JointRow& row, float rate = 0, bool locks = true) const {
        const Twist response = mobility * row.along;
        const float give = inner(row.along, response);
        if (give < 1e-4f * inner(row.along, loose * row.along)) {
            return;
        }
        velocity += response * ((rate - row.rate(velocity)) / give);
        if (locks) {
            const Twist share = response * (-1 / give);
            mobility = {mobility.linear + outer(response.linear, share.linear),
                        mobility.coupling + outer(response.linear, share.angular),
                        mobility.angular + outer(response.angular, share.angular)};
        }
    }

    void lock(const Tie& tie, Quat turn) const {
        const Vec3 across = perpendicular(tie.axis);
        for (const Vec3 axis : {across, cross(tie.axis, across)}) {
            set(shifting(tie, turn, axis));
            if (tie.kind != JointKind::ball) {
                set(turning(tie, axis));
            }
        }
        set(tie.kind == JointKind::slider ? turning(tie, tie.axis) : shifting(tie, turn, tie.axis));
    }
};

} // namespace

bool Hold::constrain(Twist& velocity, Mobility& mobility, Quat turn, float h) {
    constexpr float touching = 2e-3f; // rad or m
    mobility = is_fixed() ? Mobility{} : loose;
    const Elimination freedoms{loose, velocity, mobility};
    for (const Tie& tie : ties) {
        if (tie.locks) {
            freedoms.lock(tie, turn);
        }
    }
    bool has_changed = false;
    for (Tie& tie : ties) {
        const JointRow row = tie.kind == JointKind::hinge ? turning(tie, tie.axis) : shifting(tie, turn, tie.axis);
        const float push = inner(row.along, mobility * taken);
        const bool is_stopped = (push > 0 && tie.above < touching) || (push < 0 && tie.below < touching);
        const float rate = is_stopped ? 0 : std::clamp(row.rate(velocity), -tie.below / h, tie.above / h);
        freedoms.set(row, rate, is_stopped);
        tie.below = std::max(tie.below + rate * h, 0.0f);
        tie.above = std::max(tie.above - rate * h, 0.0f);
        has_changed = std::exchange(tie.is_stopped, is_stopped) != is_stopped || has_changed;
    }
    borne = {taken.linear - (velocity.linear - start.linear) * mass,
             taken.angular - inertia * (velocity.angular - start.angular)};
    return has_changed;
}

Mobility mobility_of(const physics::Scene& scene, physics::BodyId id) {
    const MassProperties& mass = scene.def(id).mass;
    const Mat3 axes = to_matrix(scene.motion(id).pose.rotation);
    return {.linear = diagonal(splat(1 / mass.mass)),
            .angular = axes * scaled_inverse(mass.inertia) * transposed(axes)};
}

std::optional<Hold> find_hold(const physics::Scene& scene, physics::BodyId id, float speed, float dt) {
    const MassProperties& mass = scene.def(id).mass;
    const float inertial = least_share * mass.mass * speed / dt;
    std::vector<physics::BodyId> visited{id};
    JointStrength sum;
    std::vector<Tie> ties;
    bool is_fixed = false;
    for (const physics::JointId each : scene.joints_of(id)) {
        const physics::JointDef joint = as_felt(scene.joint(each), inertial);
        if (joint.kind == JointKind::spring) {
            continue;
        }
        // A loose body is a base only for a fixed joint, which passes the whole blow on to it.
        const bool fixes = joint.kind == JointKind::fixed;
        const JointStrength base =
            strength_of(scene, joint.a == id ? joint.b : joint.a, fixes ? speed / dt : 0, visited);
        if (const JointStrength path = in_series(scene, joint, base); path.force > 0) {
            sum = in_parallel(sum, path);
            is_fixed = is_fixed || fixes;
            add_ties(ties, scene, id, joint, scene.joint_progress(each).bend);
        }
    }
    if (sum.least_force() <= inertial) {
        return {};
    }
    // Its joints will take the forces of any wheels on it.
    const physics::Motion motion = scene.motion_before_forces(id);
    const Mat3 axes = to_matrix(motion.pose.rotation);
    return Hold{.most_impulse = sum.force * dt,
                .most_moment = sum.torque * dt,
                .pivot = sum.pivot - motion.pose * mass.center,
                .ties = is_fixed ? std::vector<Tie>() : std::move(ties),
                .loose = mobility_of(scene, id),
                .mass = mass.mass,
                .inertia = axes * mass.inertia * transposed(axes),
                .start = {motion.linear_velocity, motion.angular_velocity}};
}

void pass_to_joints(physics::Scene& scene, physics::BodyId id, const Hold& hold) {
    /// m/s and rad/s. The scene would take a light body with much more for one that has blown up.
    constexpr float greatest_change = 2e4f;
    const auto [linear, angular] = hold.loose * hold.borne;
    const float excess =
        std::max({1.0f, hold.load(), length(linear) / greatest_change, length(angular) / greatest_change});
    scene.wake(id);
    scene.add_velocity(id, linear / excess, angular / excess);
}

} // namespace crumple::structure
