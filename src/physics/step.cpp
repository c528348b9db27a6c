// The order of a step.
#include "core/error.hpp"
#include "core/float_mode.hpp"
#include "physics/constraint.hpp"
#include "physics/free_motion.hpp"
#include "physics/parts.hpp"
#include "physics/scene.hpp"

namespace crumple::physics {
namespace {

constexpr float sensor_margin = 0.05f; // m

bool is_near_a_sensor(Parts& parts, BodyId id) {
    bool found = false;
    const Bounds box = box_around(parts.bodies[id].pose.position, splat(parts.bodies.rigid(id).radius + sensor_margin));
    for_each_near(parts.solver.mirror().broad_phase(), to_jolt(box), tree::sensors, [&](BodyId) { found = true; });
    return found;
}

// Jolt spends several times as long on a body as `coast` does, even when it finds nothing to solve.
bool can_coast(Parts& parts, BodyId id) {
    const Slot& slot = parts.bodies.slot(id);
    const BodyState& body = parts.bodies[id];
    return parts.bodies.promise(id) == clear::of_all && body.awake && slot.rigid.kind == BodyKind::dynamic &&
           slot.joints.empty() && is_within_limits(body) &&
           (parts.bodies.sensors().empty() || !is_near_a_sensor(parts, id));
}

void hand_over(Parts& parts, float dt) {
    const Bodies& bodies = parts.bodies;
    Mirror& mirror = parts.solver.mirror();
    const auto spin = [&](BodyId id) {
        const BodyState& body = bodies[id];
        return body.awake && bodies.is_dynamic(id) ? precessed(bodies.rigid(id), body, dt) : body.angular_velocity;
    };
    for (const BodyId id : bodies.sensors()) {
        if (bodies.rigid(id).kind != BodyKind::fixed) {
            parts.strays.check_motion(id);
            mirror.hand_over(id, layer::sensor, spin(id));
        }
    }
    parts.for_each_run([&](Run& run, std::span<const BodyId> ids) {
        run.coasting.clear();
        run.for_mirror.clear();
        for (const BodyId id : ids) {
            parts.strays.check_motion(id);
            const bool coasts = can_coast(parts, id);
            if (coasts) {
                run.coasting.push_back(id);
            }
            if (!coasts || !mirror.is_kept_back(id)) {
                run.for_mirror.push_back(id);
            }
        }
    });
    bool any_coasts = false;
    for (const Run& run : parts.runs) {
        any_coasts |= !run.coasting.empty();
        for (const BodyId id : run.for_mirror) {
            if (std::ranges::binary_search(run.coasting, id)) {
                mirror.keep_back(id);
            } else {
                mirror.hand_over(id, bodies.promise(id), spin(id));
            }
        }
    }
    mirror.flush(any_coasts);
}

// One pass does both, since it is the reading of each body that costs.
void coast_and_stop_strays(Parts& parts, float dt) {
    parts.for_each_run([&](const Run& run, std::span<const BodyId> ids) {
        for (const BodyId id : run.coasting) {
            const Rigid& rigid = parts.bodies.rigid(id);
            BodyState& body = parts.bodies[id];
            coast(rigid, body, parts.settings.gravity, dt);
            if (parts.settings.sleeping && Sleep::rest(rigid, body, dt)) {
                Sleep::put_to_sleep(body);
            }
        }
        for (const BodyId id : ids) {
            parts.strays.check_place(id);
        }
    });
    for (const BodyId id : parts.bodies.sensors()) {
        if (parts.bodies.rigid(id).kind != BodyKind::fixed) {
            parts.strays.check_place(id);
        }
    }
    parts.strays.halt();
}

// Returns the bodies that the next step will find in a hit.
std::span<const BodyId> take_back(Parts& parts) {
    Mirror& mirror = parts.solver.mirror();
    if (!parts.settings.fast_collisions) {
        mirror.take_back(parts.bodies, parts.solved);
        return {};
    }
    parts.sweep.measure(mirror);
    mirror.take_back(parts.bodies, parts.solved);
    return parts.sweep.correct(mirror, parts.solved);
}

void break_joints(Parts& parts, float dt) {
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
    for (bool is_solved = false; !is_solved;) {
        hand_over(parts, dt);
        CRUMPLE_TRY_ASSIGN(is_solved, parts.solver.solve(parts.settings.gravity, dt));
    }
    parts.bodies.forget_news();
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
    coast_and_stop_strays(parts, dt);
    parts.bodies.forget_promises();
    parts.solver.grow_ahead();
    return {};
}

void Scene::stop_unsound() {
    parts_->for_each_run([&](const Run&, std::span<const BodyId> ids) {
        for (const BodyId id : ids) {
            parts_->strays.check_motion(id);
        }
    });
}

std::vector<Stray> Scene::take_strays() { return parts_->strays.take(); }
bool Scene::is_outside(BodyId id) const { return !is_inside(parts_->settings.bounds, parts_->bodies[id]); }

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
