#include "physics/scene.hpp"
#include "physics/scene_impl.hpp"

#include <bit>

namespace crumple::physics {

struct SavedScene::Content {
    Settings settings;
    Bodies::State bodies;
    SolverMemory solver;
};

namespace {

bool same_bits(const Pose& a, const Pose& b) {
    using Bits = std::array<std::uint32_t, sizeof(Pose) / sizeof(std::uint32_t)>;
    return std::bit_cast<Bits>(a) == std::bit_cast<Bits>(b);
}

const CompiledBody* blueprint_in(const Bodies::State& state, BodyId id) {
    return id < state.bodies.size() ? state.definitions->bodies[id].get() : nullptr;
}

bool is_fixed(const CompiledBody* compiled) { return compiled != nullptr && compiled->def.kind == BodyKind::fixed; }

// Keeps Jolt's copies of the bodies that are the same in both.
void change_definitions(SceneImpl& impl, const Bodies::State& saved) {
    Bodies& bodies = impl.bodies;
    Mirror& mirror = impl.solver.mirror();
    for (JointId id = 0; id < mirror.constraints().size(); ++id) {
        mirror.remove_joint(id);
    }
    std::vector<BodyId> missing;
    for (BodyId id = 0; id < std::max(bodies.size(), saved.bodies.size()); ++id) {
        const CompiledBody* now = blueprint_in(bodies.state(), id);
        const CompiledBody* then = blueprint_in(saved, id);
        if (now == then && (!is_fixed(now) || same_bits(bodies[id].pose, saved.bodies[id].pose))) {
            continue;
        }
        impl.fixed_revision += is_fixed(now) || is_fixed(then) ? 1 : 0;
        if (now != nullptr) {
            mirror.remove(id);
        }
        if (then != nullptr) {
            missing.push_back(id);
        }
    }
    bodies.restore(saved);
    for (const BodyId id : missing) {
        mirror.add(id);
    }
    for (JointId id = 0; id < bodies.definitions().joints.size(); ++id) {
        if (bodies.holds(id)) {
            mirror.add_joint(id);
        }
    }
}

} // namespace

void Scene::save(SavedScene& saved) const {
    if (saved.content.use_count() != 1) {
        saved.content = std::make_shared<SavedScene::Content>();
    }
    saved.content->settings = impl_->settings;
    saved.content->bodies = impl_->bodies.state();
    impl_->solver.save(saved.content->solver);
}

void Scene::restore(const SavedScene& saved) {
    SceneImpl& impl = *impl_;
    const SavedScene::Content& content = *saved.content;
    impl.settings = content.settings;
    if (content.bodies.definitions == impl.bodies.state().definitions) {
        impl.bodies.restore(content.bodies);
    } else if (impl.solver.has_room_for(content.solver)) {
        change_definitions(impl, content.bodies);
    } else {
        impl.bodies.restore(content.bodies);
        ++impl.fixed_revision;
    }
    impl.solver.restore(content.solver);
    impl.solver.mirror().lose_track();
    impl.solver.log().clear();
    impl.broken_joints.clear();
}

void Scene::hash(Hasher& hasher) const {
    const Bodies& bodies = impl_->bodies;
    for (BodyId id = 0; id < bodies.size(); ++id) {
        if (bodies.has(id)) {
            hasher.add(id);
            hash_fields(hasher, progress(id));
        }
    }
    for (JointId id = 0; id < bodies.definitions().joints.size(); ++id) {
        if (bodies.has_joint(id)) {
            hasher.add(bodies.holds(id));
            hash_fields(hasher, joint(id));
        }
    }
}

} // namespace crumple::physics
