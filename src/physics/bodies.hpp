// The bodies and joints of a scene, in flat arrays.
#pragma once

#include "physics/compiled_body.hpp"

#include <bit>
#include <memory>
#include <vector>

namespace crumple::physics {

using dynamics::Twist;

/// What has happened to a body since the last step, as bits.
namespace dirty {
inline constexpr std::uint8_t added = 1, removed = 2, changed = 4, moved = 8, woken = 16;
} // namespace dirty

/// What the caller has promised for the next step, as bits.
namespace clear {
inline constexpr std::uint8_t of_fixed = 1, of_moving = 2, of_all = of_fixed | of_moving;
} // namespace clear

/// Ids come in blocks. A block is one task of a parallel pass, and one word says which of its bodies are awake.
using BlockBits = std::uint32_t;
inline constexpr BodyId block_size = 32;

template <class Visit> void for_each_in_block(std::size_t block, BlockBits bits, const Visit& visit) {
    for (; bits != 0; bits &= bits - 1) {
        visit(static_cast<BodyId>(block * block_size + static_cast<std::size_t>(std::countr_zero(bits))));
    }
}

struct BodyState {
    Pose pose; ///< Of the centre of mass.
    /// What the position's floats have no digits for. The two hold 48 bits, which is a nanometre at 100 km.
    Vec3 remainder;
    Vec3 linear_velocity;
    Vec3 angular_velocity;
    Vec3 last_shift, last_turn; ///< In the last step. The contacts follow them.
    Pose rest_pose;             ///< Where it has stayed for `rest_time`.
    float rest_time = 0;        ///< s

    Vec3 position_from(Vec3 origin) const { return (pose.position - origin) + remainder; }
    Vec3 offset_to(const BodyState& other) const { return other.position_from(pose.position) - remainder; }

    /// Knuth's two-sum, which loses nothing.
    void shift(Vec3 by) {
        const Vec3 step = by + remainder;
        const Vec3 sum = pose.position + step;
        const Vec3 taken = sum - pose.position;
        remainder = (pose.position - (sum - taken)) + (step - taken);
        pose.position = sum;
    }

    void restart_rest() {
        rest_pose = pose;
        rest_time = 0;
    }
};

struct JointState {
    JointProgress progress;
    bool is_broken = false;
};

/// What exists. Snapshots share it until it changes, so equal pointers mean the same bodies and joints, with the fixed
/// bodies in the same places.
struct Definitions {
    std::vector<std::shared_ptr<const CompiledBody>> bodies;
    std::vector<JointId> joint_ids; ///< In order.
    std::vector<std::shared_ptr<const JointDef>> joints;
};

/// What follows from the definitions, laid out for the step.
struct Slot {
    struct Joint {
        JointId id;
        BodyId other;
        bool collide;
        bool is_pivot; ///< A hinge or a ball.
    };

    Rigid rigid;
    const CompiledBody* compiled = nullptr; ///< Null where there is no body.
    std::vector<Joint> joints;              ///< Those that hold, in order.
    BodyPiece first_piece;                  ///< Most bodies have no other, and it would be a cache miss away.

    std::span<const BodyPiece> pieces() const {
        return rigid.is_one_piece && rigid.wheels == 0 ? std::span(&first_piece, 1) : compiled->pieces;
    }
};

/// What the caller has said about the coming step.
struct Load {
    Vec3 linear, angular; ///< The part of the velocity that forces have added.
    std::uint8_t promise = 0;
};

class Bodies {
public:
    /// All that a snapshot holds of them.
    struct State {
        std::shared_ptr<Definitions> definitions = std::make_shared<Definitions>();
        std::vector<BodyState> bodies;
        std::vector<BlockBits> awake;
        std::vector<JointState> joints;
        std::vector<std::uint8_t> dirty_flags;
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
    Load& load(BodyId id) { return loads_[id]; }
    const Load& load(BodyId id) const { return loads_[id]; }
    const Rigid& rigid(BodyId id) const { return slots_[id].rigid; }
    const CompiledBody& compiled(BodyId id) const { return *slots_[id].compiled; }
    const BodyDef& def(BodyId id) const { return slots_[id].compiled->def; }
    bool is_dynamic(BodyId id) const { return id != no_body && rigid(id).kind == BodyKind::dynamic; }

    /// Whether the wheels of either can meet the other. Debris passes through them, and two vehicles that are about
    /// level meet with the bodies that shelter their wheels.
    bool may_meet_wheels(BodyId a, BodyId b) const;

    bool is_awake(BodyId id) const { return ((state_.awake[id / block_size] >> (id % block_size)) & 1) != 0; }
    /// Threads may call it for different blocks.
    void set_awake(BodyId id, bool awake) {
        const BlockBits bit = BlockBits{1} << (id % block_size);
        state_.awake[id / block_size] = (state_.awake[id / block_size] & ~bit) | (awake ? bit : 0);
    }
    /// By block.
    std::span<const BlockBits> awake() const { return state_.awake; }

    /// The bodies that are neither fixed nor sensors, and the sensors, in order.
    std::span<const BodyId> movers() const { return movers_; }
    std::span<const BodyId> sensors() const { return sensors_; }

    /// The pose of the body's own origin, measured from `from`.
    Pose origin(BodyId id, Vec3 from = {}) const {
        const BodyState& body = state_.bodies[id];
        return {(body.pose.position - from) + (body.remainder - body.pose.rotation * rigid(id).center),
                body.pose.rotation};
    }

    /// The frame of its centre of mass, measured from `from`.
    Affine place(BodyId id, Vec3 from = {}) const {
        return to_affine({state_.bodies[id].position_from(from), state_.bodies[id].pose.rotation});
    }

    Bounds bounds(BodyId id, const Affine& place) const {
        const Bounds box = place * rigid(id).box;
        const Bounds ball = box_around(place.origin, splat(rigid(id).radius));
        return {max(box.min, ball.min), min(box.max, ball.max)};
    }
    Bounds bounds(BodyId id) const { return bounds(id, place(id)); }

    /// Adds, replaces or, with null, removes a body's definition.
    void define(BodyId id, std::shared_ptr<const CompiledBody> compiled);
    void set_motion(BodyId id, const Motion& motion);
    void shift_origin(Vec3 offset);

    std::uint8_t dirty_flags(BodyId id) const { return state_.dirty_flags[id]; }
    void report(BodyId id, std::uint8_t what);
    void clear_dirty_flags();

    // Joints, by their index in `definitions()`.

    /// Where a joint is, or would go.
    std::size_t joint_index(JointId id) const;
    bool has_joint(JointId id) const;
    const JointDef& joint(std::size_t index) const { return *definitions().joints[index]; }
    JointState& joint_state(std::size_t index) { return state_.joints[index]; }
    const JointState& joint_state(std::size_t index) const { return state_.joints[index]; }
    /// Adds, replaces or, with null, removes a joint.
    void define_joint(JointId id, std::shared_ptr<const JointDef> def);
    void break_joint(std::size_t index);

    /// Whether layers, `ignored` and joints let these two touch.
    bool may_touch(BodyId a, BodyId b) const;
    /// The same, for the contacts that are the scene's to find.
    bool may_collide(BodyId a, BodyId b) const {
        return ((!rigid(a).ghost && !rigid(b).ghost) || rigid(a).sensor || rigid(b).sensor) && may_touch(a, b);
    }

    /// Puts a body, and all the dynamic ones that joints hold to it, into `group`.
    void find_group(BodyId id, std::vector<BodyId>& group) const;

private:
    Definitions& edit_definitions();
    void list(BodyId id, bool present);
    void link(std::size_t index, bool present);

    State state_;
    std::vector<Slot> slots_;
    std::vector<Load> loads_; ///< Apart from the slots, which every core can then keep in its cache.
    std::vector<BodyId> movers_, sensors_;
};

inline bool layers_agree(const Rigid& rigid, std::uint32_t layer, std::uint32_t collides_with) {
    return ((rigid.collides_with >> layer) & (collides_with >> rigid.layer) & 1) != 0;
}

inline bool Bodies::may_touch(BodyId a, BodyId b) const {
    if (!layers_agree(rigid(a), rigid(b).layer, rigid(b).collides_with) || rigid(a).ignored == b ||
        rigid(b).ignored == a) {
        return false;
    }
    if (!slots_[a].joints.empty() && slots_[a].joints.size() > slots_[b].joints.size()) {
        std::swap(a, b);
    }
    return std::ranges::none_of(slots_[a].joints,
                                [&](const Slot::Joint& joint) { return joint.other == b && !joint.collide; });
}

/// Adds an id to a sorted list, or takes it out if it is there.
inline void set_member(std::vector<BodyId>& sorted, BodyId id, bool present) {
    const auto place = std::ranges::lower_bound(sorted, id);
    if (const bool is_there = place != sorted.end() && *place == id; present && !is_there) {
        sorted.insert(place, id);
    } else if (!present && is_there) {
        sorted.erase(place);
    }
}

} // namespace crumple::physics
