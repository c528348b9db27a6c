#include "physics/bodies.hpp"

namespace crumple::physics {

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
        slot.first_piece = slot.compiled->pieces[0];
    } else {
        slot.compiled = nullptr;
    }
    loads_[id].promise = 0;
    if (slot.rigid.sensor) {
        set_member(sensors_, id, present);
    } else if (slot.rigid.kind != BodyKind::fixed) {
        set_member(movers_, id, present);
    }
}

void Bodies::link(std::size_t index, bool present) {
    const JointId id = definitions().joint_ids[index];
    const JointDef& def = joint(index);
    for (const auto& [body, other] : {std::pair(def.a, def.b), std::pair(def.b, def.a)}) {
        if (body == no_body) {
            continue;
        }
        std::vector<Slot::Joint>& joints = slots_[body].joints;
        const auto place = std::ranges::lower_bound(joints, id, {}, &Slot::Joint::id);
        if (present) {
            joints.insert(place, {id, other, def.collide, def.kind == JointKind::hinge || def.kind == JointKind::ball});
        } else {
            joints.erase(place);
        }
    }
}

void Bodies::restore(const State& state) {
    const bool same_definitions = state.definitions == state_.definitions;
    state_ = state;
    loads_.assign(state_.bodies.size(), {});
    if (same_definitions) {
        return;
    }
    slots_.assign(state_.bodies.size(), {});
    movers_.clear();
    sensors_.clear();
    for (BodyId id = 0; id < slots_.size(); ++id) {
        if (definitions().bodies[id] != nullptr) {
            list(id, true);
        }
    }
    for (std::size_t index = 0; index < state_.joints.size(); ++index) {
        if (!state_.joints[index].is_broken) {
            link(index, true);
        }
    }
}

void Bodies::define(BodyId id, std::shared_ptr<const CompiledBody> compiled) {
    Definitions& definitions = edit_definitions();
    if (id >= slots_.size()) {
        definitions.bodies.resize(id + 1);
        state_.bodies.resize(id + 1);
        state_.awake.resize(id / block_size + 1);
        state_.dirty_flags.resize(id + 1);
        slots_.resize(id + 1);
        loads_.resize(id + 1);
    }
    if (has(id)) {
        list(id, false);
    }
    definitions.bodies[id] = std::move(compiled);
    if (definitions.bodies[id] != nullptr) {
        list(id, true);
    } else {
        state_.bodies[id] = {};
        set_awake(id, false);
    }
}

void Bodies::set_motion(BodyId id, const Motion& motion) {
    const bool is_fixed = rigid(id).kind == BodyKind::fixed;
    if (is_fixed) {
        edit_definitions();
    }
    BodyState& body = state_.bodies[id];
    body.pose = motion.pose;
    body.remainder = {};
    body.shift(motion.pose.rotation * rigid(id).center);
    body.linear_velocity = is_fixed ? Vec3{} : motion.linear_velocity;
    body.angular_velocity = is_fixed ? Vec3{} : motion.angular_velocity;
    loads_[id].linear = loads_[id].angular = {};
}

void Bodies::shift_origin(Vec3 offset) {
    for (std::shared_ptr<const JointDef>& joint : edit_definitions().joints) {
        if (joint->b == no_body) {
            JointDef moved = *joint;
            moved.frame_b.position -= offset;
            joint = std::make_shared<const JointDef>(moved);
        }
    }
    for (BodyId id = 0; id < slots_.size(); ++id) {
        if (has(id)) {
            // The offset is too large to be added to the remainder.
            BodyState& body = state_.bodies[id];
            const Vec3 remainder = std::exchange(body.remainder, {});
            body.shift(-offset);
            body.shift(remainder);
            body.rest_pose.position -= offset;
        }
    }
}

void Bodies::report(BodyId id, std::uint8_t what) {
    if (state_.dirty_flags[id] == 0) {
        state_.dirty_ids.push_back(id);
    }
    state_.dirty_flags[id] |= what;
}

void Bodies::clear_dirty_flags() {
    for (const BodyId id : state_.dirty_ids) {
        state_.dirty_flags[id] = 0;
    }
    state_.dirty_ids.clear();
}

std::size_t Bodies::joint_index(JointId id) const {
    return static_cast<std::size_t>(std::ranges::lower_bound(definitions().joint_ids, id) -
                                    definitions().joint_ids.begin());
}

bool Bodies::has_joint(JointId id) const { return std::ranges::binary_search(definitions().joint_ids, id); }

void Bodies::define_joint(JointId id, std::shared_ptr<const JointDef> def) {
    Definitions& definitions = edit_definitions();
    const std::size_t index = joint_index(id);
    const auto at = static_cast<std::ptrdiff_t>(index);
    if (!has_joint(id)) {
        definitions.joint_ids.insert(definitions.joint_ids.begin() + at, id);
        definitions.joints.emplace(definitions.joints.begin() + at);
        state_.joints.emplace(state_.joints.begin() + at);
    } else if (!state_.joints[index].is_broken) {
        link(index, false);
    }
    if (def == nullptr) {
        definitions.joint_ids.erase(definitions.joint_ids.begin() + at);
        definitions.joints.erase(definitions.joints.begin() + at);
        state_.joints.erase(state_.joints.begin() + at);
        return;
    }
    definitions.joints[index] = std::move(def);
    state_.joints[index].is_broken = false;
    link(index, true);
}

void Bodies::break_joint(std::size_t index) {
    edit_definitions();
    link(index, false);
    state_.joints[index].is_broken = true;
}

void Bodies::find_group(BodyId id, std::vector<BodyId>& group) const {
    group.assign(1, id);
    for (std::size_t i = 0; i < group.size(); ++i) {
        for (const Slot::Joint& joint : slots_[group[i]].joints) {
            if (is_dynamic(joint.other) && std::ranges::find(group, joint.other) == group.end()) {
                group.push_back(joint.other);
            }
        }
    }
}

bool Bodies::may_meet_wheels(BodyId a, BodyId b) const {
    constexpr float least_overlap = 0.2f; // of their half heights together
    const Rigid& first = rigid(a);
    const Rigid& second = rigid(b);
    if (first.wheels + second.wheels == 0 || first.layer == debris_layer || second.layer == debris_layer) {
        return false;
    }
    // The hitch bears a trailer, and its tractor's wheels are always just under it.
    if (first.wheels > 0 && second.wheels > 0 && std::ranges::any_of(slots_[a].joints, [&](const Slot::Joint& joint) {
            return joint.other == b && joint.is_pivot;
        })) {
        return false;
    }
    if (first.shelter.y == 0 || second.shelter.y == 0) {
        return true;
    }
    const Vec3 up = (*this)[a].pose.rotation * Vec3{0, 1, 0};
    const Vec3 other_up = (*this)[b].pose.rotation * Vec3{0, 1, 0};
    const float rise = dot((*this)[a].offset_to((*this)[b]), up) + second.shelter.x - first.shelter.x;
    const float room = (1 - least_overlap) * (first.shelter.y + second.shelter.y) - std::abs(rise);
    return room < 0 || length_squared(other_up - up) * square(second.radius) > square(room);
}

} // namespace crumple::physics
