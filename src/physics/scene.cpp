// Adding, changing and removing bodies and joints.
#include "physics/scene.hpp"

#include "core/error.hpp"
#include "physics/scene_impl.hpp"

namespace crumple::physics {
namespace {

constexpr float waking_distance = 0.05f; // m

// Wakes what touches a body or hangs on it.
void wake_around(SceneImpl& impl, BodyId id) {
    Bodies& bodies = impl.bodies;
    const JPH::AABox box = to_jolt(grown(from_jolt(bodies.bounds(id)), waking_distance));
    for_each_near(impl.solver.mirror().whole_broad_phase(), box, tree::moving, [&](BodyId other) {
        if (bodies.is_dynamic(other) && box.Overlaps(bodies.bounds(other)) && bodies.may_collide(id, other)) {
            impl.sleep.wake(bodies, other);
        }
    });
    for (const JointId joint : bodies.slot(id).joints) {
        impl.sleep.wake(bodies, bodies.joint(joint).a);
        impl.sleep.wake(bodies, bodies.joint(joint).b);
    }
}

// A body has arrived somewhere. Those that are awake look for their neighbours themselves.
void settle_in(SceneImpl& impl, BodyId id) {
    if (impl.bodies.rigid(id).kind == BodyKind::fixed) {
        ++impl.fixed_revision;
        wake_around(impl, id);
    } else {
        impl.sleep.wake(impl.bodies, id);
    }
}

} // namespace

Result<std::unique_ptr<Scene>> Scene::create(Jobs& jobs) {
    CRUMPLE_TRY(start_jolt());
    return std::unique_ptr<Scene>(new Scene(std::make_unique<SceneImpl>(jobs)));
}

Scene::Scene(std::unique_ptr<SceneImpl> impl) : impl_(std::move(impl)) {}
Scene::~Scene() = default;

void Scene::configure(const Settings& settings) {
    const Settings before = std::exchange(impl_->settings, settings);
    if (settings.gravity != before.gravity || settings.sleeping != before.sleeping ||
        settings.bounds != before.bounds) {
        for (const std::span<const BodyId> ids : {impl_->bodies.movers(), impl_->bodies.sensors()}) {
            for (const BodyId id : ids) {
                wake(id);
            }
        }
    }
}

// Bodies

void Scene::add_body(BodyId id, const BodyDef& def, const Motion& motion) {
    impl_->solver.reserve(id);
    impl_->bodies.define(id, std::make_shared<const CompiledBody>(def));
    impl_->bodies.place(id, motion);
    impl_->bodies.report(id, dirty::added);
    impl_->solver.mirror().add(id);
    settle_in(*impl_, id);
}

void Scene::remove_body(BodyId id) {
    wake_around(*impl_, id);
    impl_->fixed_revision += def(id).kind == BodyKind::fixed ? 1 : 0;
    impl_->solver.mirror().remove(id);
    impl_->bodies.report(id, dirty::removed);
    impl_->bodies.define(id, nullptr);
}

void Scene::change_body(BodyId id, const BodyDef& def) {
    Bodies& bodies = impl_->bodies;
    wake_around(*impl_, id);
    const Vec3 old_center = bodies.rigid(id).center;
    bodies.define(id, std::make_shared<const CompiledBody>(def));
    BodyState& body = bodies[id];
    const Vec3 shift = body.pose.rotation * (bodies.rigid(id).center - old_center);
    body.pose.position += shift;
    body.linear_velocity += cross(body.angular_velocity, shift);
    bodies.report(id, dirty::changed);
    impl_->solver.redo_body(id);
    settle_in(*impl_, id);
}

bool Scene::has_body(BodyId id) const { return impl_->bodies.has(id); }
const BodyDef& Scene::def(BodyId id) const { return impl_->bodies.def(id); }
Bounds Scene::bounds(BodyId id) const { return from_jolt(impl_->bodies.bounds(id)); }
bool Scene::is_awake(BodyId id) const { return impl_->bodies[id].awake; }
std::uint64_t Scene::fixed_revision() const { return impl_->fixed_revision; }
std::span<const BodyId> Scene::moving_bodies() const { return impl_->bodies.movers(); }

Motion Scene::motion(BodyId id) const {
    const BodyState& body = impl_->bodies[id];
    return {impl_->bodies.origin(id), body.linear_velocity, body.angular_velocity};
}

Bounds Scene::reach(BodyId id, float margin, float dt) const {
    const BodyState& body = impl_->bodies[id];
    const Bounds box = bounds(id);
    const float swing = std::min(length(body.angular_velocity) * dt, 1.0f) * length(half_extents(box));
    return swept(grown(box, margin + swing), body.linear_velocity * dt);
}

void Scene::set_motion(BodyId id, const Motion& motion) {
    Bodies& bodies = impl_->bodies;
    const Pose center = bodies[id].pose;
    const bool stays = motion.pose == bodies.origin(id);
    if (!stays && !bodies[id].awake) {
        wake_around(*impl_, id);
    }
    bodies.place(id, motion);
    if (stays) {
        bodies[id].pose = center; // The way to the origin and back would round.
        wake(id);
        return;
    }
    bodies.report(id, dirty::moved);
    bodies.promise(id) = 0;
    impl_->solver.mirror().move(id);
    settle_in(*impl_, id);
}

void Scene::wake(BodyId id) { impl_->sleep.wake(impl_->bodies, id); }

void Scene::apply_impulse(BodyId id, Vec3 impulse, Vec3 point) {
    if (!impl_->bodies.is_dynamic(id)) {
        return;
    }
    const CompiledBody& compiled = *impl_->bodies.slot(id).compiled;
    const Pose& pose = impl_->bodies[id].pose;
    const Quat axes = pose.rotation * compiled.rigid.principal;
    const Vec3 moment = inverse(axes) * cross(point - pose.position, impulse);
    add_velocity(id, impulse / compiled.def.mass.mass,
                 axes * from_jolt(to_jolt(moment) / to_jolt(compiled.rigid.moments)));
    wake(id);
}

void Scene::add_velocity(BodyId id, Vec3 linear, Vec3 angular) {
    BodyState& body = impl_->bodies[id];
    body.linear_velocity += linear;
    body.angular_velocity += angular;
}

void Scene::promise_clear(BodyId id, bool of_fixed, bool of_moving) {
    impl_->bodies.promise(id) = (of_fixed ? clear::of_fixed : 0) | (of_moving ? clear::of_moving : 0);
}

// Joints

void Scene::add_joint(JointId id, const JointDef& def) {
    impl_->bodies.define_joint(id, std::make_shared<const JointDef>(def));
    impl_->solver.mirror().add_joint(id);
    wake(def.a);
    wake(def.b);
}

void Scene::remove_joint(JointId id) {
    if (impl_->bodies.holds(id)) {
        wake(impl_->bodies.joint(id).a);
        wake(impl_->bodies.joint(id).b);
    }
    impl_->solver.mirror().remove_joint(id);
    impl_->bodies.define_joint(id, nullptr);
}

bool Scene::has_joint(JointId id) const { return impl_->bodies.has_joint(id); }
bool Scene::is_jointed(BodyId id) const { return !impl_->bodies.slot(id).joints.empty(); }
bool Scene::is_broken(JointId id) const { return impl_->bodies.definitions().broken[id]; }

} // namespace crumple::physics
