#include "physics/parts.hpp"
#include "physics/scene.hpp"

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

const Blueprint* blueprint_in(const Bodies::State& state, BodyId id) {
    return id < state.bodies.size() ? state.roster->bodies[id].get() : nullptr;
}

bool is_fixed(const Blueprint* blueprint) { return blueprint != nullptr && blueprint->def.kind == BodyKind::fixed; }

// Keeps Jolt's copies of the bodies that are the same in both.
void change_roster(Parts& parts, const Bodies::State& saved) {
    Bodies& bodies = parts.bodies;
    Mirror& mirror = parts.solver.mirror();
    for (JointId id = 0; id < mirror.constraints().size(); ++id) {
        mirror.remove_joint(id);
    }
    std::vector<BodyId> missing;
    for (BodyId id = 0; id < std::max(bodies.size(), saved.bodies.size()); ++id) {
        const Blueprint* now = blueprint_in(bodies.state(), id);
        const Blueprint* then = blueprint_in(saved, id);
        if (now == then && (!is_fixed(now) || same_bits(bodies[id].pose, saved.bodies[id].pose))) {
            continue;
        }
        parts.fixed_revision += is_fixed(now) || is_fixed(then) ? 1 : 0;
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
    for (JointId id = 0; id < bodies.roster().joints.size(); ++id) {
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
    saved.content->settings = parts_->settings;
    saved.content->bodies = parts_->bodies.state();
    parts_->solver.save(saved.content->solver);
}

void Scene::restore(const SavedScene& saved) {
    Parts& parts = *parts_;
    const SavedScene::Content& content = *saved.content;
    parts.settings = content.settings;
    if (content.bodies.roster == parts.bodies.state().roster) {
        parts.bodies.restore(content.bodies);
    } else if (parts.solver.has_room_for(content.solver)) {
        change_roster(parts, content.bodies);
    } else {
        parts.bodies.restore(content.bodies);
        ++parts.fixed_revision;
    }
    parts.solver.restore(content.solver);
    parts.solver.mirror().lose_track();
    parts.solver.log().clear();
    parts.broken_joints.clear();
}

void Scene::hash(Hasher& hasher) const {
    const Bodies& bodies = parts_->bodies;
    for (BodyId id = 0; id < bodies.size(); ++id) {
        if (bodies.has(id)) {
            hasher.add(id);
            hash_fields(hasher, progress(id));
        }
    }
    for (JointId id = 0; id < bodies.roster().joints.size(); ++id) {
        if (bodies.has_joint(id)) {
            hasher.add(bodies.holds(id));
            hash_fields(hasher, joint(id));
        }
    }
}

} // namespace crumple::physics
