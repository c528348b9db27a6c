// The bodies that have contacts or joints in a step. It hands them to the solver, and takes them back. Those that are
// connected form an island, which falls asleep as one.
#pragma once

#include "dynamics/solver.hpp"
#include "physics/narrow_phase.hpp"

namespace crumple::physics {

class Islands {
public:
    /// A body as it was when the step began.
    struct Member {
        BodyId id = no_body;
        Pose pose; ///< Of its centre of mass.
        Vec3 center;
        Vec3 linear_velocity, angular_velocity; ///< Before the step and its steady forces.
    };

    Islands(Bodies& bodies, const BroadPhase& broad_phase, const Settings& settings, Simd simd, Jobs& jobs)
        : bodies_(bodies), broad_phase_(broad_phase), settings_(settings), jobs_(jobs), solver_(simd, jobs) {}

    /// These two are for the coming step.
    void skip_joint(std::size_t index) { skipped_joints_.push_back(index); }
    void add_tread(const Tread& tread) { treads_.push_back(tread); }
    std::span<const Tread> treads() const { return treads_; }
    /// Forgets the last step and the treads.
    void clear();
    void shift_origin(Vec3 offset);

    /// Leaves the bodies as they are. Appends the joints that broke, by their index.
    void solve(const NarrowPhase& narrow_phase, std::span<YieldingContact> yielding, float dt,
               std::vector<std::size_t>& broken_joints);

    bool has(BodyId id) const { return id < indices_.size() && indices_[id] != dynamics::none; }
    /// Whether it has a contact that may give way.
    bool yields(BodyId id) const { return std::ranges::binary_search(yielders_, id, {}, &Yielder::id); }
    /// Gives a member the motion that was solved for it. Returns false if nothing acted on it, and it has yet to move.
    /// This and the next may run on several threads at once, for different bodies.
    bool take_back(BodyId id);
    void note_rest(BodyId id, bool is_ready) { nodes_[indices_[id]].is_restless |= !is_ready; }
    /// Appends the members of the islands in which all are ready.
    void find_sleepy(std::vector<BodyId>& sleepy);

    // For the step's report. Contacts and sensed ones refer to members by their index.
    std::span<const Member> members() const { return std::span(members_).first(ids_.size()); }
    const dynamics::Solver& solver() const { return solver_; }
    std::span<CachedContact* const> cached() const { return cached_; }
    std::span<const LiveContact> sensed() const { return sensed_; }

private:
    struct Node {
        dynamics::Index parent;
        bool is_dynamic = false; ///< And awake.
        bool is_restless = false;
    };

    /// One end of a yielding contact.
    struct Yielder {
        BodyId id, other;
        std::uint32_t contact;
        auto operator<=>(const Yielder&) const = default;
    };

    void list_yielding(std::span<const YieldingContact> yielding);
    bool is_replaced(const LiveContact& live);
    void add_yielding(std::span<YieldingContact> yielding);
    void report_yielding(std::span<YieldingContact> yielding) const;
    dynamics::Index index_of(BodyId id) { return has(id) ? indices_[id] : add_member(id); }
    dynamics::Index add_member(BodyId id);
    void hand_over(dynamics::Index index);
    void limit_carried_forces();
    Vec3 moments_under_tension(BodyId id) const;
    void add_joints();
    dynamics::Index root_of(dynamics::Index member);
    void connect(dynamics::Index a, dynamics::Index b);

    Bodies& bodies_;
    const BroadPhase& broad_phase_;
    const Settings& settings_;
    Jobs& jobs_;
    dynamics::Solver solver_;
    float dt_ = 0, substep_ = 0;

    std::vector<Tread> treads_;
    std::vector<dynamics::Index> indices_; ///< By id.
    std::vector<BodyId> ids_;              ///< By index.
    std::vector<Member> members_;
    std::vector<Node> nodes_;
    std::vector<CachedContact*> cached_; ///< For each of the solver's contacts.
    std::vector<bool> was_touching_;     ///< The same, at the start of the step.
    std::vector<LiveContact> sensed_;
    std::vector<Yielder> yielders_;       ///< In order.
    std::vector<CachedContact> yielding_; ///< As the report sees them.
    std::vector<std::size_t> joint_indices_, skipped_joints_;
};

} // namespace crumple::physics
