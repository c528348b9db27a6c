// The order of a step.
#include "core/error.hpp"
#include "core/float_mode.hpp"
#include "physics/constraint.hpp"
#include "physics/free_motion.hpp"
#include "physics/scene.hpp"
#include "physics/scene_impl.hpp"

namespace crumple::physics {
namespace {

constexpr float sensor_margin = 0.05f; // m

bool is_near_a_sensor(SceneImpl& impl, BodyId id) {
    bool found = false;
    const Bounds box = box_around(impl.bodies[id].pose.position, splat(impl.bodies.rigid(id).radius + sensor_margin));
    for_each_near(impl.solver.mirror().broad_phase(), to_jolt(box), tree::sensors, [&](BodyId) { found = true; });
    return found;
}

// Jolt spends several times as long on a body as `coast` does, even when it finds nothing to solve.
bool can_coast(SceneImpl& impl, BodyId id) {
    const Slot& slot = impl.bodies.slot(id);
    const BodyState& body = impl.bodies[id];
    return impl.bodies.promise(id) == clear::of_all && body.awake && slot.rigid.kind == BodyKind::dynamic &&
           slot.joints.empty() && is_within_limits(body) &&
           (impl.bodies.sensors().empty() || !is_near_a_sensor(impl, id));
}

void hand_over(SceneImpl& impl, float dt) {
    const Bodies& bodies = impl.bodies;
    Mirror& mirror = impl.solver.mirror();
    const auto spin = [&](BodyId id) {
        const BodyState& body = bodies[id];
        return body.awake && bodies.is_dynamic(id) ? precessed(bodies.rigid(id), body, dt) : body.angular_velocity;
    };
    for (const BodyId id : bodies.sensors()) {
        if (bodies.rigid(id).kind != BodyKind::fixed) {
            impl.strays.check_motion(id);
            mirror.hand_over(id, layer::sensor, spin(id));
        }
    }
    impl.for_each_run([&](Run& run, std::span<const BodyId> ids) {
        run.coasting.clear();
        run.for_mirror.clear();
        for (const BodyId id : ids) {
            impl.strays.check_motion(id);
            const bool coasts = can_coast(impl, id);
            if (coasts) {
                run.coasting.push_back(id);
            }
            if (!coasts || !mirror.is_kept_back(id)) {
                run.for_mirror.push_back(id);
            }
        }
    });
    bool any_coasts = false;
    for (const Run& run : impl.runs) {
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
void coast_and_stop_strays(SceneImpl& impl, float dt) {
    impl.for_each_run([&](const Run& run, std::span<const BodyId> ids) {
        for (const BodyId id : run.coasting) {
            const Rigid& rigid = impl.bodies.rigid(id);
            BodyState& body = impl.bodies[id];
            coast(rigid, body, impl.settings.gravity, dt);
            if (impl.settings.sleeping && Sleep::rest(rigid, body, dt)) {
                Sleep::put_to_sleep(body);
            }
        }
        for (const BodyId id : ids) {
            impl.strays.check_place(id);
        }
    });
    for (const BodyId id : impl.bodies.sensors()) {
        if (impl.bodies.rigid(id).kind != BodyKind::fixed) {
            impl.strays.check_place(id);
        }
    }
    impl.strays.halt();
}

// Returns the bodies that the next step will find in a hit.
std::span<const BodyId> take_back(SceneImpl& impl) {
    Mirror& mirror = impl.solver.mirror();
    if (!impl.settings.fast_collisions) {
        mirror.take_back(impl.bodies, impl.solved);
        return {};
    }
    impl.sweep.measure(mirror);
    mirror.take_back(impl.bodies, impl.solved);
    return impl.sweep.correct(mirror, impl.solved);
}

void break_joints(SceneImpl& impl, float dt) {
    Mirror& mirror = impl.solver.mirror();
    for (JointId id = 0; id < mirror.constraints().size(); ++id) {
        const JPH::Constraint* constraint = mirror.constraints()[id];
        if (constraint == nullptr || !constraint->IsActive()) {
            continue;
        }
        const std::optional<float> limit = impl.bodies.joint(id).break_force;
        if (limit && holding_impulse(*constraint) > *limit * dt) {
            impl.sleep.wake(impl.bodies, impl.bodies.joint(id).a);
            impl.sleep.wake(impl.bodies, impl.bodies.joint(id).b);
            mirror.remove_joint(id);
            impl.bodies.break_joint(id);
            impl.broken_joints.push_back(id);
        }
    }
}

} // namespace

Status Scene::step(float dt) {
    const FloatMode mode;
    SceneImpl& impl = *impl_;
    impl.broken_joints.clear();
    for (bool is_solved = false; !is_solved;) {
        hand_over(impl, dt);
        CRUMPLE_TRY_ASSIGN(is_solved, impl.solver.solve(impl.settings.gravity, dt));
    }
    impl.bodies.clear_dirty_flags();
    const std::span<const BodyId> about_to_hit = take_back(impl);
    if (impl.settings.sleeping) {
        impl.sleep.update(impl.bodies, impl.solved, impl.solver.log().touches(), dt);
    }
    for (const BodyId id : about_to_hit) {
        if (impl.bodies.is_dynamic(id)) {
            wake(id);
        }
    }
    break_joints(impl, dt);
    coast_and_stop_strays(impl, dt);
    impl.bodies.forget_promises();
    impl.solver.grow_ahead();
    return {};
}

void Scene::stop_unstable() {
    impl_->for_each_run([&](const Run&, std::span<const BodyId> ids) {
        for (const BodyId id : ids) {
            impl_->strays.check_motion(id);
        }
    });
}

std::vector<Stray> Scene::take_strays() { return impl_->strays.take(); }
bool Scene::is_outside(BodyId id) const { return !is_inside(impl_->settings.bounds, impl_->bodies[id]); }

std::span<const SolvedContact> Scene::contacts() {
    const FloatMode mode;
    return impl_->solver.log().contacts(impl_->solver.mirror().system());
}

std::span<const SolvedContact> Scene::impacts(float speed) {
    const FloatMode mode;
    return impl_->solver.log().impacts(impl_->solver.mirror().system(), speed);
}

std::span<const JointId> Scene::broken_joints() const { return impl_->broken_joints; }

} // namespace crumple::physics
