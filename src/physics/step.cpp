// The order of a step.
#include "core/error.hpp"
#include "core/float_mode.hpp"
#include "physics/constraint.hpp"
#include "physics/free_motion.hpp"
#include "physics/parts.hpp"

namespace crumple::physics {
namespace {

constexpr std::size_t coasting_per_task = 256;
constexpr float sensor_margin = 0.05f; // m

bool is_near_a_sensor(Scene::Parts& parts, BodyId id) {
    bool found = false;
    const Bounds box = box_around(parts.bodies[id].pose.position, splat(parts.bodies.rigid(id).radius + sensor_margin));
    for_each_near(parts.solver.mirror().broad_phase(), to_jolt(box), tree::sensors, [&](BodyId) { found = true; });
    return found;
}

// Jolt spends several times as long on a body as `coast` does, even when it finds nothing to solve.
bool can_coast(Scene::Parts& parts, BodyId id) {
    const Slot& slot = parts.bodies.slot(id);
    const BodyState& body = parts.bodies[id];
    return slot.promise == clear::of_all && body.awake && slot.rigid.kind == BodyKind::dynamic && slot.joints.empty() &&
           is_within_limits(body) && (parts.bodies.sensors().empty() || !is_near_a_sensor(parts, id));
}

void hand_over(Scene::Parts& parts, float dt) {
    const Bodies& bodies = parts.bodies;
    Mirror& mirror = parts.solver.mirror();
    const auto spin = [&](BodyId id) {
        const BodyState& body = bodies[id];
        return body.awake && bodies.is_dynamic(id) ? precessed(bodies.rigid(id), body, dt) : body.angular_velocity;
    };
    for (const BodyId id : bodies.sensors()) {
        if (bodies.rigid(id).kind != BodyKind::fixed) {
            mirror.hand_over(id, layer::sensor, spin(id));
        }
    }
    parts.coasting.clear();
    for (const BodyId id : bodies.movers()) {
        if (can_coast(parts, id)) {
            mirror.keep_back(id);
            parts.coasting.push_back(id);
        } else {
            mirror.hand_over(id, bodies.slot(id).promise, spin(id));
        }
    }
    mirror.flush();
}

void coast_all(Scene::Parts& parts, float dt) {
    const std::span<const BodyId> all = parts.coasting;
    parts.jobs.for_each((all.size() + coasting_per_task - 1) / coasting_per_task, [&](std::size_t task) {
        const std::size_t first = task * coasting_per_task;
        for (const BodyId id : all.subspan(first, std::min(coasting_per_task, all.size() - first))) {
            const Rigid& rigid = parts.bodies.rigid(id);
            BodyState& body = parts.bodies[id];
            coast(rigid, body, parts.settings.gravity, dt);
            if (parts.settings.sleeping && Sleep::rest(rigid, body, dt)) {
                Sleep::put_to_sleep(body);
            }
        }
    });
}

// Returns the bodies that the next step will find in a hit.
std::span<const BodyId> take_back(Scene::Parts& parts) {
    Mirror& mirror = parts.solver.mirror();
    if (!parts.settings.fast_collisions) {
        mirror.take_back(parts.bodies, parts.solved);
        return {};
    }
    parts.sweep.measure(mirror);
    mirror.take_back(parts.bodies, parts.solved);
    return parts.sweep.correct(mirror, parts.solved);
}

void break_joints(Scene::Parts& parts, float dt) {
    Mirror& mirror = parts.solver.mirror();
    for (JointId id = 0; id < mirror.constraints().size(); ++id) {
        const JPH::Constraint* constraint = mirror.constraints()[id];
        if (constraint == nullptr || !constraint->IsActive()) {
            continue;
        }
        const std::optional<float> limit = parts.bodies.joint(id).break_force;
        if (limit && holding_impulse(*constraint) > *limit * dt) {
            parts.sleep.wake(parts.bodies, parts.bodies.joint(id).a);
            parts.sleep.wake(parts.bodies, parts.bodies.joint(id).b);
            mirror.remove_joint(id);
            parts.bodies.break_joint(id);
            parts.broken_joints.push_back(id);
        }
    }
}

} // namespace

Status Scene::step(float dt) {
    const FloatMode mode;
    Parts& parts = *parts_;
    parts.broken_joints.clear();
    stop_unsound();
    for (bool is_solved = false; !is_solved;) {
        hand_over(parts, dt);
        CRUMPLE_TRY_ASSIGN(is_solved, parts.solver.solve(parts.settings.gravity, dt));
    }
    parts.bodies.forget_news();
    coast_all(parts, dt);
    const std::span<const BodyId> about_to_hit = take_back(parts);
    if (parts.settings.sleeping) {
        parts.sleep.update(parts.bodies, parts.solved, parts.solver.log().touches(), dt);
    }
    for (const BodyId id : about_to_hit) {
        if (parts.bodies.is_dynamic(id)) {
            wake(id);
        }
    }
    break_joints(parts, dt);
    stop_strays(parts);
    parts.bodies.forget_promises();
    parts.solver.grow_ahead();
    return {};
}

std::span<const Contact> Scene::contacts() {
    const FloatMode mode;
    return parts_->solver.log().contacts(parts_->solver.mirror().system());
}

std::span<const Contact> Scene::impacts(float speed) {
    const FloatMode mode;
    return parts_->solver.log().impacts(parts_->solver.mirror().system(), speed);
}

std::span<const JointId> Scene::broken_joints() const { return parts_->broken_joints; }

} // namespace crumple::physics
