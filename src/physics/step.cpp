// The order of a step.
#include "physics/free_motion.hpp"
#include "physics/scene.hpp"
#include "physics/scene_impl.hpp"
#include "physics/tunnelling.hpp"
#include "platform/float_mode.hpp"

namespace crumple::physics {
namespace {

bool is_guarded(const SceneImpl& impl, BodyId id) {
    const Rigid& rigid = impl.bodies.rigid(id);
    return impl.settings.fast_collisions && rigid.kind == BodyKind::dynamic && !rigid.sensor && !rigid.ghost &&
           !impl.islands.yields(id) &&
           ((impl.bodies.load(id).promise & clear::of_fixed) == 0 ||
            (impl.bodies.load(id).promise != clear::of_all && impl.islands.has(id)));
}

void move_member(SceneImpl& impl, BodyId id, float dt) {
    if (!impl.islands.take_back(id)) {
        accelerate_freely(impl.bodies.rigid(id), impl.bodies[id], impl.settings.gravity, dt);
        coast(impl.bodies[id], dt);
    }
}

void finish_move(SceneImpl& impl, BodyId id, float dt) {
    Bodies& bodies = impl.bodies;
    const Rigid& rigid = bodies.rigid(id);
    BodyState& body = bodies[id];
    const bool is_member = impl.islands.has(id);
    if (is_guarded(impl, id)) {
        keep_out_of_scenery(bodies, impl.broad_phase, id);
    }
    bodies.load(id) = {};
    impl.strays.check_place(id);
    const bool is_ready = impl.settings.sleeping && Sleep::rest(rigid, body, dt);
    if (is_member) {
        impl.islands.note_rest(id, is_ready);
    } else if (is_ready) {
        Sleep::put_to_sleep(bodies, id);
    }
}

void fall_asleep(SceneImpl& impl) {
    impl.sleepy.clear();
    if (impl.settings.sleeping) {
        impl.islands.find_sleepy(impl.sleepy);
    }
    for (const BodyId id : impl.sleepy) {
        Sleep::put_to_sleep(impl.bodies, id);
    }
}

void break_joints(SceneImpl& impl) {
    for (const std::size_t index : impl.broken_indices) {
        impl.sleep.wake(impl.bodies.joint(index).a);
        impl.sleep.wake(impl.bodies.joint(index).b);
        impl.bodies.break_joint(index);
        impl.broken_joints.push_back(impl.bodies.definitions().joint_ids[index]);
    }
    impl.broken_indices.clear();
}

} // namespace

void Scene::find_neighbours(std::span<const float> overhangs, float dt) {
    impl_->broad_phase.set_overhangs(overhangs);
    update_neighbours(dt);
}

void Scene::update_neighbours(float dt) {
    const FloatMode mode;
    impl_->broad_phase.look_ahead(dt);
}

void Scene::neighbours(BodyId id, std::vector<BodyId>& found) const { impl_->broad_phase.neighbours(id, found); }

void Scene::neighbours(const Bounds& box, std::vector<BodyId>& found) const {
    found.clear();
    impl_->broad_phase.moving().for_each_near(box, [&](BodyId id) {
        if (!impl_->bodies.rigid(id).sensor && crumple::overlap(box, impl_->broad_phase.box(id))) {
            found.push_back(id);
        }
    });
    std::ranges::sort(found);
}

const Bounds& Scene::swept_bounds(BodyId id) const { return impl_->broad_phase.box(id); }

void Scene::collide(float dt, std::span<const BodyIds> taken) {
    const FloatMode mode;
    SceneImpl& impl = *impl_;
    impl.dt = dt;
    impl.broken_joints.clear();
    impl.report.reset(dt);
    stop_unstable();

    impl.broad_phase.update(dt);
    impl.narrow_phase.collide(dt, taken);
    impl.bodies.clear_dirty_flags();
}

void Scene::solve(std::span<YieldingContact> yielding) {
    const FloatMode mode;
    SceneImpl& impl = *impl_;
    const float dt = impl.dt;
    impl.islands.solve(impl.narrow_phase, yielding, dt, impl.broken_indices);
    impl.for_each_awake(
        [&](BodyId id) {
            if (!impl.islands.has(id)) {
                accelerate_freely(impl.bodies.rigid(id), impl.bodies[id], impl.settings.gravity, dt);
            }
        },
        [&](BodyId id) { impl.islands.has(id) ? move_member(impl, id, dt) : coast(impl.bodies[id], dt); },
        [&](BodyId id) { finish_move(impl, id, dt); });
    if (impl.settings.fast_collisions) {
        impl.narrow_phase.for_each_live([&](const LiveContact& contact) {
            if (contact.may_tunnel && !impl.islands.yields(contact.a) && !impl.islands.yields(contact.b)) {
                keep_apart(impl.bodies, impl.broad_phase, contact.a, contact.b);
            }
        });
    }

    fall_asleep(impl);
    break_joints(impl);
    impl.strays.halt();
    for (const auto& [block, was_awake] : impl.awake_blocks) {
        for_each_in_block(block, was_awake & ~impl.bodies.awake()[block],
                          [&](BodyId id) { impl.broad_phase.note_asleep(id); });
    }
    impl.broad_phase.note_moved(false);
}

void Scene::stop_unstable() {
    impl_->for_each_awake([&](BodyId id) { impl_->strays.check_motion(id); });
}

std::vector<Stray> Scene::take_strays() { return impl_->strays.take(); }
bool Scene::is_outside(BodyId id) const { return !is_inside(impl_->settings.bounds, impl_->bodies[id]); }

std::span<const SolvedContact> Scene::contacts() {
    const FloatMode mode;
    return impl_->report.contacts();
}

std::span<const SolvedContact> Scene::impacts(float speed, const std::function<bool(BodyId)>& matters) {
    const FloatMode mode;
    return impl_->report.impacts(speed, matters);
}

std::span<const SolvedContact> Scene::slides(float work, const std::function<bool(BodyId)>& matters) {
    const FloatMode mode;
    return impl_->report.slides(work, matters);
}

std::span<const JointId> Scene::broken_joints() const { return impl_->broken_joints; }

void Scene::find_sensed(std::vector<std::pair<BodyId, BodyId>>& pairs) const {
    const ContactCache& cache = impl_->narrow_phase.cache();
    for (const BodyId sensor : sensors()) {
        if (sensor / block_size >= cache.size()) {
            break;
        }
        const auto owner = [](const CachedContact& contact) { return contact.pair.a; };
        for (const CachedContact& contact :
             std::ranges::equal_range(cache[sensor / block_size].contacts, sensor, {}, owner)) {
            if (contact.has(CachedContact::is_touching)) {
                pairs.emplace_back(sensor, contact.pair.b());
            }
        }
    }
}

Scene::Counts Scene::counts() const {
    Counts counts{.contacts = impl_->islands.cached().size()};
    for (const auto& [block, bits] : impl_->awake_blocks) {
        counts.awake_bodies += static_cast<std::size_t>(std::popcount(bits));
    }
    return counts;
}

} // namespace crumple::physics
