// Solves the joints of one connected group of bodies together and directly, so that they hold whatever the masses.
//
// Limits, motors, yielding and breaking all bound an impulse. An active set handles them: solve the rows that are
// within their bounds, go as far towards that answer as the bounds allow, and fix the row that stopped it. A fixed row
// is let go again when its bodies move its way.
#pragma once

#include "dynamics/joint_rows.hpp"
#include "dynamics/skyline.hpp"

#include <array>

namespace crumple::dynamics {

/// What each of six impulses would do to two bodies, if they had no joints.
struct Responses {
    std::array<Index, 2> bodies;
    std::array<std::array<Twist, 6>, 2> changes;
};

class JointGroup {
public:
    void clear();
    void add_member(Index body) { members_.push_back(body); }
    /// `first_related` is the earliest of the group's joints that shares a dynamic body with this one, or itself.
    void add_joint(JointLink& link, std::uint32_t first_related);
    std::uint32_t joint_count() const { return static_cast<std::uint32_t>(joints_.size()); }
    std::span<const Index> members() const { return members_; }

    /// Whether it is a tractor and its trailers that touch nothing and turn slowly. They need no substeps.
    bool is_cruising(const Bodies& bodies, float dt) const;
    /// In place of all that follows.
    void step_at_once(Bodies& bodies, float dt, float substep);

    void prepare(Bodies& bodies, float dt, float substep);
    /// Makes the shifts that ease overlaps into ones that the joints allow. A joint that was pulled apart would close
    /// again with real impulses, and so add energy.
    void share_shifts(Bodies& bodies);
    void begin_substep(Bodies& bodies);
    /// Returns whether any row has met a bound or left one.
    bool solve(Bodies& bodies);
    /// After the bodies have moved.
    void follow(const Bodies& bodies);
    void end_substep();

    /// Adds the lower triangle of what the joints take away from the compliance of those six impulses.
    void add_held_compliance(const Bodies& bodies, const Responses& responses, std::array<double, 21>& held);

private:
    struct Joint {
        JointLink* link;
        std::uint32_t first_related;
        std::uint32_t first_row = 0, end_row = 0;
        std::uint32_t first_active = 0;
    };

    struct RowState {
        std::uint32_t joint = 0;
        float impulse = 0;
        float step = 0;
        bool is_at_bound = false;
        bool is_capped = false; ///< Its joint is yielding or breaking.
        bool was_let_go = false;
    };

    /// A bound on the size of a joint's whole force or torque.
    struct Cap {
        std::uint32_t joint;
        bool is_angular;
        bool breaks; ///< Then it bounds the impulse of the whole step, and otherwise of a substep.
        float impulse;
        Vec3 earlier; ///< What counts towards it from before this substep.
        bool is_reached = false;
        bool was_let_go = false;
    };

    void linearize(const Bodies& bodies);
    void factor(const Bodies& bodies);
    float residual(const Bodies& bodies, std::uint32_t row) const;
    Vec3 total(const Cap& cap, float RowState::* value) const;
    bool advance(Bodies& bodies);
    void apply_steps(Bodies& bodies, float share);
    bool let_go(const Bodies& bodies);
    void mark_capped_rows();
    void swap_spring_biases();

    std::vector<Index> members_;
    std::vector<Joint> joints_;
    std::vector<JointRow> rows_;
    std::vector<RowState> states_;
    std::vector<Cap> caps_;
    /// Their rows, and their biases for the next substep while this one is relaxed.
    std::vector<std::pair<std::uint32_t, float>> springs_;
    float substep_ = 0;
    bool is_correcting_ = true;
    bool has_loop_ = false;

    bool is_factored_ = false;
    float turn_since_factoring_ = 0; ///< rad
    std::vector<std::uint32_t> active_;
    Skyline factors_;
    std::vector<double> unknowns_;
};

} // namespace crumple::dynamics
