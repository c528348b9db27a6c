#include "physics/bodies.hpp"

namespace crumple::physics {
namespace {

void set_member(std::vector<std::uint32_t>& sorted, std::uint32_t id, bool present) {
    const auto place = std::ranges::lower_bound(sorted, id);
    if (present) {
        sorted.insert(place, id);
    } else {
        sorted.erase(place);
    }
}

} // namespace

Definitions& Bodies::edit_definitions() {
    if (state_.definitions.use_count() > 1) {
        state_.definitions = std::make_shared<Definitions>(*state_.definitions);
    }
    return *state_.definitions;
}

void Bodies::list(BodyId id, bool present) {
    Slot& slot = slots_[id];
    if (present) {
        slot.compiled = definitions().bodies[id].get();
        slot.rigid = slot.compiled->rigid;
    } else {
        slot.compiled = nullptr;
    }
    promises_[id] = 0;
    if (slot.rigid.sensor) {
        set_member(sensors_, id, present);
    } else if (slot.rigid.kind != BodyKind::fixed) {
        set_member(movers_, id, present);
    }
}

void Bodies::link(JointId id, bool present) {
    for (const BodyId body : {joint(id).a, joint(id).b}) {
        if (body != no_body) {
            set_member(slots_[body].joints, id, present);
        }
    }
}

void Bodies::restore(const State& state) {
    const bool same_definitions = state.definitions == state_.definitions;
    state_ = state;
    if (same_definitions) {
        forget_promises();
        return;
    }
    slots_.assign(state_.bodies.size(), {});
    promises_.assign(slots_.size(), 0);
    movers_.clear();
    sensors_.clear();
    for (BodyId id = 0; id < slots_.size(); ++id) {
        if (definitions().bodies[id] != nullptr) {
            list(id, true);
        }
    }
    for (JointId id = 0; id < definitions().joints.size(); ++id) {
        if (holds(id)) {
            link(id, true);
        }
    }
}

void Bodies::define(BodyId id, std::shared_ptr<const CompiledBody> compiled) {
    Definitions& definitions = edit_definitions();
    if (id >= slots_.size()) {
        definitions.bodies.resize(id + 1);
        state_.bodies.resize(id + 1);
        slots_.resize(id + 1);
        promises_.resize(id + 1);
    }
    if (has(id)) {
        list(id, false);
    }
    definitions.bodies[id] = std::move(compiled);
    if (definitions.bodies[id] != nullptr) {
        list(id, true);
    } else {
        state_.bodies[id] = {.dirty_flags = state_.bodies[id].dirty_flags};
    }
}

void Bodies::place(BodyId id, const Motion& motion) {
    const bool is_fixed = rigid(id).kind == BodyKind::fixed;
    if (is_fixed) {
        edit_definitions();
    }
    BodyState& body = state_.bodies[id];
    // Adding zero turns -0 into 0, as Jolt's copy of the position would.
    body.pose = {motion.pose * rigid(id).center + Vec3{}, motion.pose.rotation};
    body.linear_velocity = is_fixed ? Vec3{} : motion.linear_velocity;
    body.angular_velocity = is_fixed ? Vec3{} : motion.angular_velocity;
}

void Bodies::report(BodyId id, std::uint8_t what) {
    if (state_.bodies[id].dirty_flags == 0) {
        state_.dirty_ids.push_back(id);
    }
    state_.bodies[id].dirty_flags |= what;
}

void Bodies::clear_dirty_flags() {
    for (const BodyId id : state_.dirty_ids) {
        state_.bodies[id].dirty_flags = 0;
    }
    state_.dirty_ids.clear();
}

void Bodies::forget_promises() { std::ranges::fill(promises_, 0); }

void Bodies::define_joint(JointId id, std::shared_ptr<const JointDef> def) {
    Definitions& definitions = edit_definitions();
    if (id >= definitions.joints.size()) {
        definitions.joints.resize(id + 1);
        definitions.broken.resize(id + 1);
    }
    if (holds(id)) {
        link(id, false);
    }
    definitions.joints[id] = std::move(def);
    definitions.broken[id] = false;
    if (holds(id)) {
        link(id, true);
    }
}

void Bodies::break_joint(JointId id) {
    link(id, false);
    edit_definitions().broken[id] = true;
}

bool Bodies::may_touch(BodyId a, BodyId b) const {
    if (!layers_agree(def(a), def(b).layer, def(b).collides_with) || def(a).ignored == b || def(b).ignored == a) {
        return false;
    }
    if (slots_[a].joints.size() > slots_[b].joints.size()) {
        std::swap(a, b);
    }
    return std::ranges::none_of(
        slots_[a].joints, [&](JointId id) { return !joint(id).collide && (joint(id).a == b || joint(id).b == b); });
}

bool Bodies::find_group(BodyId id, std::vector<BodyId>& group) const {
    bool is_anchored = false;
    group.assign(1, id);
    for (std::size_t i = 0; i < group.size(); ++i) {
        for (const JointId link : slots_[group[i]].joints) {
            const BodyId other = joint(link).a == group[i] ? joint(link).b : joint(link).a;
            if (!is_dynamic(other)) {
                is_anchored = true;
            } else if (std::ranges::find(group, other) == group.end()) {
                group.push_back(other);
            }
        }
    }
    return is_anchored;
}

} // namespace crumple::physics
