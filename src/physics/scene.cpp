// Adding, changing and removing bodies and joints.
#include "physics/scene.hpp"

#include "physics/scene_impl.hpp"

namespace crumple::physics {
namespace {

constexpr float waking_distance = 0.05f; // m

// Wakes what touches a body or hangs on it.
void wake_around(SceneImpl& impl, BodyId id) {
    const Bodies& bodies = impl.bodies;
    const Bounds box = grown(bodies.bounds(id), waking_distance);
    impl.broad_phase.moving().for_each_near(box, [&](BodyId other) {
        if (bodies.is_dynamic(other) && !bodies.rigid(other).sensor && overlap(box, bodies.bounds(other)) &&
            bodies.may_collide(id, other)) {
            impl.sleep.wake(other);
        }
    });
    for (const Slot::Joint& joint : bodies.slot(id).joints) {
        impl.sleep.wake(id);
        impl.sleep.wake(joint.other);
    }
}

// A body has arrived somewhere. Those that are awake look for their neighbours themselves.
void settle_in(SceneImpl& impl, BodyId id) {
    impl.broad_phase.refit(id);
    if (impl.bodies.rigid(id).kind == BodyKind::fixed) {
        ++impl.fixed_revision;
        wake_around(impl, id);
    } else {
        impl.sleep.wake(id);
    }
}

Vec3 spin_from(const Rigid& rigid, const BodyState& body, Vec3 impulse, Vec3 point) {
    const Quat axes = body.pose.rotation * rigid.principal;
    const Vec3 moment = inverse(axes) * cross(-body.position_from(point), impulse);
    return axes * Vec3{moment.x / rigid.moments.x, moment.y / rigid.moments.y, moment.z / rigid.moments.z};
}

} // namespace

Scene::Scene(Jobs& jobs, Simd simd) : impl_(std::make_unique<SceneImpl>(jobs, simd)) {}
Scene::~Scene() = default;

void Scene::configure(const Settings& settings) {
    const Settings before = std::exchange(impl_->settings, settings);
    const bool affects_all = settings.gravity != before.gravity || settings.sleeping != before.sleeping;
    for (const std::span<const BodyId> ids : {impl_->bodies.movers(), impl_->bodies.sensors()}) {
        for (const BodyId id : ids) {
            const BodyState& body = impl_->bodies[id];
            if (affects_all || is_inside(settings.bounds, body) != is_inside(before.bounds, body)) {
                wake(id);
            }
        }
    }
}

void Scene::shift_origin(Vec3 offset) {
    impl_->settings.bounds = {impl_->settings.bounds.min - offset, impl_->settings.bounds.max - offset};
    impl_->bodies.shift_origin(offset);
    for (BodyId id = 0; id < impl_->bodies.size(); ++id) {
        impl_->broad_phase.remove(id);
    }
    for (BodyId id = 0; id < impl_->bodies.size(); ++id) {
        if (has_body(id)) {
            impl_->broad_phase.refit(id);
        }
    }
    impl_->islands.shift_origin(offset);
    impl_->report.reset(impl_->report.dt());
    ++impl_->fixed_revision;
}

// Bodies

void Scene::add_body(BodyId id, const BodyDef& def, const Motion& motion) {
    impl_->bodies.define(id, std::make_shared<const CompiledBody>(def));
    impl_->bodies.set_motion(id, motion);
    impl_->bodies.report(id, dirty::added);
    settle_in(*impl_, id);
}

void Scene::remove_body(BodyId id) {
    wake_around(*impl_, id);
    impl_->fixed_revision += def(id).kind == BodyKind::fixed ? 1 : 0;
    impl_->broad_phase.remove(id);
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
    body.shift(shift);
    body.linear_velocity += cross(body.angular_velocity, shift);
    bodies.report(id, dirty::changed);
    settle_in(*impl_, id);
}

bool Scene::has_body(BodyId id) const { return impl_->bodies.has(id); }
const BodyDef& Scene::def(BodyId id) const { return impl_->bodies.def(id); }
Bounds Scene::bounds(BodyId id) const { return impl_->bodies.bounds(id); }
bool Scene::is_awake(BodyId id) const { return impl_->bodies.is_awake(id); }
std::uint64_t Scene::fixed_revision() const { return impl_->fixed_revision; }
std::span<const BodyId> Scene::moving_bodies() const { return impl_->bodies.movers(); }
std::span<const BodyId> Scene::sensors() const { return impl_->bodies.sensors(); }
const CompiledBody& Scene::compiled(BodyId id) const { return impl_->bodies.compiled(id); }

void Scene::find_below(float height, std::vector<BodyId>& found) const {
    const Bodies& bodies = impl_->bodies;
    found.clear();
    std::ranges::copy_if(bodies.movers(), std::back_inserter(found),
                         [&](BodyId id) { return bodies[id].position_from({}).y - bodies.rigid(id).radius < height; });
}

Motion Scene::motion(BodyId id) const { return motion(id, {}); }

Motion Scene::motion(BodyId id, Vec3 origin) const {
    const BodyState& body = impl_->bodies[id];
    return {impl_->bodies.origin(id, origin), body.linear_velocity, body.angular_velocity};
}

Pose Scene::earlier_pose(BodyId id, float share, float dt) const {
    const BodyState& body = impl_->bodies[id];
    const bool is_placed = (impl_->bodies.dirty_flags(id) & (dirty::added | dirty::moved)) != 0;
    const Vec3 shift = is_placed ? body.linear_velocity * dt : body.last_shift;
    const Vec3 turn = is_placed ? body.angular_velocity * dt : body.last_turn;
    const Quat rotation = dynamics::turned(body.pose.rotation, turn * -share);
    return {body.pose.position + (body.remainder - shift * share - rotation * impl_->bodies.rigid(id).center),
            rotation};
}

Bounds Scene::reach(BodyId id, float margin, float dt) const {
    const BodyState& body = impl_->bodies[id];
    const Bounds box = bounds(id);
    const float swing = std::min(length(body.angular_velocity) * dt, 1.0f) * length(half_extents(box));
    return swept(grown(box, margin + swing), body.linear_velocity * dt);
}

void Scene::set_motion(BodyId id, const Motion& motion) {
    Bodies& bodies = impl_->bodies;
    const BodyState before = bodies[id];
    const bool stays = motion.pose == bodies.origin(id);
    if (!stays && !bodies.is_awake(id)) {
        wake_around(*impl_, id);
    }
    bodies.set_motion(id, motion);
    if (stays) {
        // The way to the origin and back would round.
        bodies[id].pose = before.pose;
        bodies[id].remainder = before.remainder;
        wake(id);
        return;
    }
    bodies.report(id, dirty::moved);
    bodies.load(id).promise = 0;
    settle_in(*impl_, id);
}

void Scene::wake(BodyId id) { impl_->sleep.wake(id); }

void Scene::apply_impulse(BodyId id, Vec3 impulse, Vec3 point) {
    if (Bodies& bodies = impl_->bodies; bodies.is_dynamic(id)) {
        wake(id);
        if (bodies.is_awake(id)) {
            bodies[id].angular_velocity += spin_from(bodies.rigid(id), bodies[id], impulse, point);
            bodies[id].linear_velocity += impulse / bodies.def(id).mass.mass;
        }
    }
}

void Scene::add_velocity(BodyId id, Vec3 linear, Vec3 angular) {
    if (Bodies& bodies = impl_->bodies; bodies.is_awake(id)) {
        bodies[id].linear_velocity += linear;
        bodies[id].angular_velocity += angular;
        bodies.load(id).linear += linear;
        bodies.load(id).angular += angular;
    }
}

Motion Scene::motion_before_forces(BodyId id) const {
    const Bodies& bodies = impl_->bodies;
    const Load& load = bodies.load(id);
    return {bodies.origin(id, {}), bodies[id].linear_velocity - load.linear,
            bodies[id].angular_velocity - load.angular};
}

void Scene::promise_clear(BodyId id, bool of_fixed, bool of_moving) {
    if (is_awake(id)) {
        impl_->bodies.load(id).promise = (of_fixed ? clear::of_fixed : 0) | (of_moving ? clear::of_moving : 0);
    }
}

void Scene::stand_on(BodyId load, BodyId support, Vec3 impulse, Vec3 point) {
    Bodies& bodies = impl_->bodies;
    impl_->islands.add_tread({load, support, impulse, point});
    if (bodies.is_dynamic(support)) {
        if (!bodies.is_awake(support)) {
            wake(support);
        }
        add_velocity(support, impulse * bodies.rigid(support).inverse_mass,
                     spin_from(bodies.rigid(support), bodies[support], impulse, point));
    }
}

std::span<const Tread> Scene::treads() const { return impl_->islands.treads(); }

// Joints

void Scene::skip_joint(JointId id, float force) {
    const std::size_t index = impl_->bodies.joint_index(id);
    impl_->bodies.joint_state(index).progress.force = force;
    impl_->islands.skip_joint(index);
}

void Scene::add_joint(JointId id, const JointDef& def) {
    impl_->bodies.define_joint(id, std::make_shared<const JointDef>(def));
    wake(def.a);
    wake(def.b);
}

void Scene::change_joint(JointId id, const JointDef& def) { add_joint(id, def); }

void Scene::remove_joint(JointId id) {
    if (!is_broken(id)) {
        wake(joint(id).a);
        wake(joint(id).b);
    }
    impl_->bodies.define_joint(id, nullptr);
}

std::vector<JointId> Scene::joints_of(BodyId id) const {
    std::vector<JointId> ids;
    std::ranges::transform(impl_->bodies.slot(id).joints, std::back_inserter(ids), &Slot::Joint::id);
    std::ranges::sort(ids);
    return ids;
}

bool Scene::has_joint(JointId id) const { return impl_->bodies.has_joint(id); }
bool Scene::is_jointed(BodyId id) const { return !impl_->bodies.slot(id).joints.empty(); }

bool Scene::is_anchored(BodyId id) const {
    const Bodies& bodies = impl_->bodies;
    thread_local std::vector<BodyId> group;
    bodies.find_group(id, group);
    return std::ranges::any_of(group, [&](BodyId member) {
        return std::ranges::any_of(bodies.slot(member).joints,
                                   [&](const Slot::Joint& joint) { return !bodies.is_dynamic(joint.other); });
    });
}

bool Scene::is_broken(JointId id) const { return impl_->bodies.joint_state(impl_->bodies.joint_index(id)).is_broken; }
const JointDef& Scene::joint(JointId id) const { return impl_->bodies.joint(impl_->bodies.joint_index(id)); }

} // namespace crumple::physics
