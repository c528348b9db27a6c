#include "dynamics/joint_solver.hpp"

namespace crumple::dynamics {
namespace {

constexpr std::size_t groups_per_task = 16;

} // namespace

template <class Visit> void JointSolver::for_each_group(const Visit& visit) {
    if (count_ > 0) {
        jobs_.for_each_run(count_, groups_per_task, [&](std::size_t first, std::size_t end) {
            for (JointGroup& group : std::span(groups_).subspan(first, end - first)) {
                if (!bodies_.statuses[group.members()[0]].has_moved) {
                    visit(group);
                }
            }
        });
    }
}

template <class Visit> void JointSolver::for_groups_of(Index a, Index b, const Visit& visit) {
    if (holds(a)) {
        visit(groups_[groups_of_[a]]);
    }
    if (holds(b) && groups_of_[b] != groups_of_[a]) {
        visit(groups_[groups_of_[b]]);
    }
}

// Breadth first, which keeps joints that share a body close together in the matrix.
void JointSolver::grow_group(std::span<JointLink> joints, Index seed) {
    groups_.resize(std::max(groups_.size(), count_ + 1));
    JointGroup& group = groups_[count_];
    group.clear();
    group.add_member(seed);
    groups_of_[seed] = static_cast<Index>(count_);
    bool is_anchored = false;
    for (std::size_t i = 0; i < group.members().size(); ++i) {
        const Index body = group.members()[i];
        for (Index end = nodes_[body].first_end; end != none; end = next_ends_[end]) {
            if (is_taken_[end / 2]) {
                continue;
            }
            is_taken_[end / 2] = true;
            JointLink& joint = joints[end / 2];
            const Index other = end % 2 == 0 ? joint.b : joint.a;
            Index first = nodes_[body].first_joint = std::min(nodes_[body].first_joint, group.joint_count());
            if (bodies_.is_dynamic(other)) {
                nodes_[other].first_joint = std::min(nodes_[other].first_joint, group.joint_count());
                first = std::min(first, nodes_[other].first_joint);
                if (std::exchange(groups_of_[other], groups_of_[seed]) == none) {
                    group.add_member(other);
                }
            } else {
                is_anchored = true;
            }
            group.add_joint(joint, first);
        }
    }
    for (const Index member : group.members()) {
        bodies_.statuses[member].is_anchored = is_anchored;
        bodies_.statuses[member].is_constrained = true;
    }
    ++count_;
}

void JointSolver::group(std::span<JointLink> joints) {
    count_ = 0;
    groups_of_.assign(joints.empty() ? 0 : bodies_.size(), none);
    nodes_.assign(groups_of_.size(), {});
    next_ends_.resize(2 * joints.size());
    is_taken_.assign(joints.size(), false);
    for (auto end = static_cast<Index>(next_ends_.size()); end-- > 0;) {
        const Index body = end % 2 == 0 ? joints[end / 2].a : joints[end / 2].b;
        next_ends_[end] = std::exchange(nodes_[body].first_end, end);
        bodies_.statuses[body].is_jointed = true;
    }
    for (std::size_t i = 0; i < joints.size(); ++i) {
        if (!is_taken_[i]) {
            grow_group(joints, bodies_.is_dynamic(joints[i].a) ? joints[i].a : joints[i].b);
        }
    }
}

void JointSolver::prepare(float dt, float substep) {
    for_each_group([&](JointGroup& group) {
        group.is_cruising(bodies_, dt) ? group.step_at_once(bodies_, dt, substep) : group.prepare(bodies_, dt, substep);
    });
}

void JointSolver::share_shifts() {
    for_each_group([&](JointGroup& group) { group.share_shifts(bodies_); });
}

void JointSolver::begin_substep() {
    for_each_group([&](JointGroup& group) { group.begin_substep(bodies_); });
}

void JointSolver::solve() {
    for_each_group([&](JointGroup& group) {
        if (std::ranges::any_of(group.members(), [&](Index body) { return bodies_.statuses[body].has_contacts; })) {
            group.solve(bodies_);
        }
    });
}

void JointSolver::follow() {
    for_each_group([&](JointGroup& group) { group.follow(bodies_); });
}

void JointSolver::relax() {
    for_each_group([&](JointGroup& group) {
        group.solve(bodies_);
        group.end_substep();
    });
}

bool JointSolver::solve_around(Index a, Index b) {
    bool has_changed = false;
    for_groups_of(a, b, [&](JointGroup& group) { has_changed |= group.solve(bodies_); });
    return has_changed;
}

std::array<double, 21> JointSolver::held_compliance(const Responses& responses) {
    std::array<double, 21> held{};
    for_groups_of(responses.bodies[0], responses.bodies[1],
                  [&](JointGroup& group) { group.add_held_compliance(bodies_, responses, held); });
    return held;
}

} // namespace crumple::dynamics
