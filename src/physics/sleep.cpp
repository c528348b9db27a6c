#include "physics/sleep.hpp"

namespace crumple::physics {
namespace {

constexpr float time_to_sleep = 0.5f; // s
constexpr float sleep_speed = 0.005f; // m/s, low enough that a drifting boat stays awake

} // namespace

bool Sleep::rest(const Rigid& rigid, BodyState& body, float dt) {
    constexpr float allowed_squared = square(sleep_speed * time_to_sleep);
    const bool is_driven =
        rigid.kind == BodyKind::kinematic && (body.linear_velocity != Vec3{} || body.angular_velocity != Vec3{});
    // A small turn moves a unit quaternion by half its angle.
    const float turn_squared = 4 * (to_jolt(body.pose.rotation) - to_jolt(body.rest_pose.rotation)).LengthSq();
    if (is_driven || length_squared(body.pose.position - body.rest_pose.position) > allowed_squared ||
        turn_squared * square(rigid.radius) > allowed_squared) {
        body.restart_rest();
        return false;
    }
    body.rest_time += dt;
    return body.rest_time >= time_to_sleep;
}

void Sleep::put_to_sleep(BodyState& body) {
    body.awake = false;
    body.linear_velocity = body.angular_velocity = {};
}

BodyId Sleep::island_of(BodyId id) {
    while (islands_[id] != id) {
        id = islands_[id] = islands_[islands_[id]];
    }
    return id;
}

void Sleep::update(Bodies& bodies, std::span<const BodyId> awake, std::span<const Manifold> touches, float dt) {
    islands_.resize(bodies.size());
    restless_.resize(bodies.size());
    bool any_ready = false;
    for (const BodyId id : awake) {
        const bool is_ready = rest(bodies.rigid(id), bodies[id], dt);
        islands_[id] = id;
        restless_[id] = !is_ready;
        any_ready |= is_ready;
    }
    if (!any_ready) {
        return;
    }
    const auto join = [&](BodyId a, BodyId b) {
        if (b != no_body && bodies[a].awake && bodies[b].awake) {
            const BodyId from = island_of(a);
            const BodyId to = island_of(b);
            islands_[from] = to;
            restless_[to] = restless_[to] || restless_[from];
        }
    };
    for (const Manifold& touch : touches) {
        if (!touch.sensor) {
            join(touch.a.body, touch.b.body);
        }
    }
    for (const BodyId id : awake) {
        for (const JointId joint : bodies.slot(id).joints) {
            join(bodies.joint(joint).a, bodies.joint(joint).b);
        }
    }
    for (const BodyId id : awake) {
        if (!restless_[island_of(id)]) {
            put_to_sleep(bodies[id]);
        }
    }
}

void Sleep::wake(Bodies& bodies, BodyId id) {
    if (id == no_body || bodies.rigid(id).kind == BodyKind::fixed) {
        return;
    }
    bodies[id].restart_rest();
    if (bodies[id].awake) {
        return;
    }
    bodies.find_group(id, group_);
    const auto has_strayed = [&](BodyId member) {
        return !is_inside(bounds_, bodies[member]) && (bodies[member].dirty_flags & (dirty::added | dirty::moved)) == 0;
    };
    if (std::ranges::any_of(group_, has_strayed)) {
        return;
    }
    for (const BodyId member : group_) {
        if (!bodies[member].awake) {
            bodies[member].awake = true;
            bodies[member].restart_rest();
            bodies.report(member, dirty::woken);
        }
    }
}

} // namespace crumple::physics
