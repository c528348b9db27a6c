// The bodies and joints of a scene, in flat arrays. These are the truth; Jolt works on a copy (solver.hpp).
#pragma once

#include "physics/compiled_body.hpp"

#include <memory>
#include <vector>

namespace crumple::physics {

/// What has happened to a body since the last step, as bits.
namespace dirty {
inline constexpr std::uint8_t added = 1, removed = 2, changed = 4, moved = 8, woken = 16;
} // namespace dirty

/// What the caller has promised for the next step, as bits.
namespace clear {
inline constexpr std::uint8_t of_fixed = 1, of_moving = 2, of_all = of_fixed | of_moving;
} // namespace clear

struct BodyState {
    Pose pose; ///< Of the centre of mass.
    Vec3 linear_velocity;
    Vec3 angular_velocity;
    Pose rest_pose;      ///< Where it has stayed for `rest_time`.
    float rest_time = 0; ///< s
    bool awake = false;
    std::uint8_t dirty_flags = 0;

    Vec3 velocity_at(Vec3 point) const { return linear_velocity + cross(angular_velocity, point - pose.position); }

    void restart_rest() {
        rest_pose = pose;
        rest_time = 0;
    }
};

/// What exists. Snapshots share it until it changes, so equal pointers mean the same bodies and joints, with the fixed
/// bodies in the same places.
struct Definitions {
    std::vector<std::shared_ptr<const CompiledBody>> bodies;
    std::vector<std::shared_ptr<const JointDef>> joints;
    std::vector<bool> broken;
};

/// What follows from the definitions, laid out for the step.
struct Slot {
    Rigid rigid;
    const CompiledBody* compiled = nullptr; ///< Null where there is no body.
    std::vector<JointId> joints;            ///< Those that hold, in order.
};

class Bodies {
public:
    /// All that a snapshot holds of them.
    struct State {
        std::shared_ptr<Definitions> definitions = std::make_shared<Definitions>();
        std::vector<BodyState> bodies;
        std::vector<BodyId> dirty_ids;
    };

    const State& state() const { return state_; }
    const Definitions& definitions() const { return *state_.definitions; }
    void restore(const State& state);

    std::size_t size() const { return slots_.size(); }
    bool has(BodyId id) const { return id < slots_.size() && slots_[id].compiled != nullptr; }
    BodyState& operator[](BodyId id) { return state_.bodies[id]; }
    const BodyState& operator[](BodyId id) const { return state_.bodies[id]; }
    const Slot& slot(BodyId id) const { return slots_[id]; }
    std::uint8_t& promise(BodyId id) { return promises_[id]; }
    std::uint8_t promise(BodyId id) const { return promises_[id]; }
    const Rigid& rigid(BodyId id) const { return slots_[id].rigid; }
    const BodyDef& def(BodyId id) const { return slots_[id].compiled->def; }
    bool is_dynamic(BodyId id) const { return id != no_body && rigid(id).kind == BodyKind::dynamic; }

    /// The bodies that are neither fixed nor sensors, and the sensors, in order.
    std::span<const BodyId> movers() const { return movers_; }
    std::span<const BodyId> sensors() const { return sensors_; }

    Pose origin(BodyId id) const {
        const Pose& pose = state_.bodies[id].pose;
        return {pose.position - pose.rotation * rigid(id).center, pose.rotation};
    }

    JPH::AABox bounds(BodyId id) const {
        return rigid(id).shape->GetWorldSpaceBounds(to_jolt(state_.bodies[id].pose), JPH::Vec3::sOne());
    }

    /// Adds, replaces or, with null, removes a body's definition.
    void define(BodyId id, std::shared_ptr<const CompiledBody> compiled);
    void place(BodyId id, const Motion& motion);
    void report(BodyId id, std::uint8_t what);
    void clear_dirty_flags();
    void forget_promises();

    /// Adds or, with null, removes a joint.
    void define_joint(JointId id, std::shared_ptr<const JointDef> def);
    void break_joint(JointId id);
    bool has_joint(JointId id) const { return id < definitions().joints.size() && definitions().joints[id] != nullptr; }
    bool holds(JointId id) const { return has_joint(id) && !definitions().broken[id]; }
    const JointDef& joint(JointId id) const { return *definitions().joints[id]; }

    /// Whether layers, `ignored` and joints let these two touch.
    bool may_touch(BodyId a, BodyId b) const;
    /// The same, for the contacts that are the scene's to find.
    bool may_collide(BodyId a, BodyId b) const {
        return ((!def(a).ghost && !def(b).ghost) || def(a).sensor || def(b).sensor) && may_touch(a, b);
    }

    /// Puts a dynamic body and all the dynamic ones that joints hold to it into `group`. Returns whether a joint also
    /// holds them to anything else.
    bool find_group(BodyId id, std::vector<BodyId>& group) const;

private:
    Definitions& edit_definitions();
    void list(BodyId id, bool present);
    void link(JointId id, bool present);

    State state_;
    std::vector<Slot> slots_;
    std::vector<std::uint8_t> promises_; ///< Apart from the slots, which every core can then keep in its cache.
    std::vector<BodyId> movers_, sensors_;
};

inline bool layers_agree(const BodyDef& def, std::uint32_t layer, std::uint32_t collides_with) {
    return ((def.collides_with >> layer) & (collides_with >> def.layer) & 1) != 0;
}

} // namespace crumple::physics
