#include "dynamics/joint_group.hpp"

namespace crumple::dynamics {
namespace {

/// The share of each row's own compliance that is added to it. In a loop, rows can say the same thing twice, and this
/// divides the load among them.
constexpr double tree_softening = 3e-7;
constexpr double loop_softening = 1e-5;
constexpr float most_stale_turn = 0.005f;   // rad
constexpr float most_cruising_turn = 0.01f; // rad in a step
/// m/s or rad/s. A row stays at its bound for less.
constexpr float least_pull = 1e-5f;

float speed_of(const JointRow& row, const Twist& a, const Twist& b) {
    return dot(row.linear, a.linear - b.linear) + dot(row.turn_a, a.angular) - dot(row.turn_b, b.angular);
}

/// How much of `step` can be added to `from` before its length passes `most`, or 1.
float share_within(Vec3 from, Vec3 step, float most) {
    const double a = length_squared(step);
    if (a == 0 || length(from + step) <= most) {
        return 1;
    }
    const double b = dot(from, step);
    const double c = std::min<double>(length_squared(from) - static_cast<double>(most) * most, 0);
    return std::min(static_cast<float>((std::sqrt(b * b - a * c) - b) / a), 1 - 1e-7f);
}

} // namespace

void JointGroup::clear() {
    members_.clear();
    joints_.clear();
}

void JointGroup::add_joint(JointLink& link, std::uint32_t first_related) { joints_.push_back({&link, first_related}); }

void JointGroup::linearize(const Bodies& bodies) {
    rows_.clear();
    for (Joint& joint : joints_) {
        joint.first_row = static_cast<std::uint32_t>(rows_.size());
        add_rows(*joint.link, bodies, substep_, rows_);
        joint.end_row = static_cast<std::uint32_t>(rows_.size());
    }
    is_factored_ = false;
}

void JointGroup::prepare(Bodies& bodies, float dt, float substep) {
    substep_ = substep;
    has_loop_ = joints_.size() + (bodies.statuses[members_[0]].is_anchored ? 0 : 1) > members_.size();
    for (const Joint& joint : joints_) {
        joint.link->tension = std::exchange(joint.link->progress->force, 0.0f);
    }
    linearize(bodies);
    states_.assign(rows_.size(), {});
    caps_.clear();
    for (std::uint32_t i = 0; i < joints_.size(); ++i) {
        const JointLink& link = *joints_[i].link;
        const auto cap = [&](std::optional<float> most, bool is_angular, bool breaks) {
            if (most) {
                caps_.push_back({i, is_angular, breaks, *most * (breaks ? dt : substep)});
            }
        };
        cap(link.def->yield_force, false, false);
        cap(link.def->yield_torque, true, false);
        cap(link.def->break_force, false, true);
        cap(link.def->break_torque, true, true);

        // A guess at which rows are at their bounds, which spares most changes of the active set.
        for (std::uint32_t r = joints_[i].first_row; r < joints_[i].end_row; ++r) {
            const JointRow& row = rows_[r];
            const float wanted = speed_of(row, bodies.velocities[link.a], bodies.velocities[link.b]) + row.bias;
            RowState& state = states_[r];
            state.joint = i;
            state.is_at_bound = std::isfinite(row.low) && (row.low == 0 ? wanted : std::abs(wanted)) > 0.1f;
            if (state.is_at_bound) {
                state.impulse = wanted > 0 ? row.low : row.high;
            }
        }
    }
}

bool JointGroup::is_cruising(const Bodies& bodies, float dt) const {
    const auto is_plain_hitch = [](const Joint& joint) {
        const JointDef& def = *joint.link->def;
        return joint.link->is_hitch && def.kind <= JointKind::ball && !def.yield_force && !def.yield_torque &&
               !def.break_force && !def.break_torque;
    };
    const auto is_calm = [&](Index body) {
        return !bodies.statuses[body].has_contacts && !bodies.statuses[body].is_crushed &&
               length_squared(bodies.velocities[body].angular) < square(most_cruising_turn / dt);
    };
    return std::ranges::all_of(joints_, is_plain_hitch) && std::ranges::all_of(members_, is_calm);
}

void JointGroup::step_at_once(Bodies& bodies, float dt, float substep) {
    prepare(bodies, dt, dt);
    for (const Index member : members_) {
        bodies.kick(member, bodies.gains[member] * (dt / substep));
    }
    begin_substep(bodies);
    for (const Index member : members_) {
        bodies.shifts[member] = bodies.velocities[member] * dt;
        bodies.rotations[member] = turned(bodies.rotations[member], bodies.shifts[member].angular);
        bodies.statuses[member].has_moved = true;
    }
    follow(bodies);
    solve(bodies);
    end_substep();
}

void JointGroup::share_shifts(Bodies& bodies) {
    std::vector<Twist>& shifts = bodies.shifts;
    if (std::ranges::all_of(members_,
                            [&](Index i) { return shifts[i].linear == Vec3{} && shifts[i].angular == Vec3{}; })) {
        return;
    }
    factor(bodies);
    unknowns_.resize(active_.size());
    std::ranges::transform(active_, unknowns_.begin(), [&](std::uint32_t row) {
        const JointLink& link = *joints_[states_[row].joint].link;
        return -speed_of(rows_[row], shifts[link.a], shifts[link.b]);
    });
    factors_.solve(unknowns_);
    for (std::size_t i = 0; i < active_.size(); ++i) {
        const JointRow& row = rows_[active_[i]];
        const JointLink& link = *joints_[states_[active_[i]].joint].link;
        const auto push = [&](Index body, Vec3 spin, double size) {
            if (bodies.is_dynamic(body)) {
                const Twist response{row.linear * bodies.mobilities[body].inverse_mass, spin};
                shifts[body] = shifts[body] + response * static_cast<float>(size);
            }
        };
        push(link.a, row.spin_a, unknowns_[i]);
        push(link.b, row.spin_b, -unknowns_[i]);
    }
    for (const Index member : members_) {
        bodies.rotations[member] = turned(bodies.rotations[member], shifts[member].angular);
    }
    linearize(bodies);
}

void JointGroup::mark_capped_rows() {
    for (RowState& state : states_) {
        state.is_capped = joints_[state.joint].link->is_broken;
    }
    for (const Cap& cap : caps_) {
        for (std::uint32_t r = joints_[cap.joint].first_row; cap.is_reached && r < joints_[cap.joint].end_row; ++r) {
            states_[r].is_capped |= cap.breaks || rows_[r].is_angular == cap.is_angular;
        }
    }
    is_factored_ = false;
}

// Rows at a bound start from it. The others need no warm start.
void JointGroup::begin_substep(Bodies& bodies) {
    is_correcting_ = true;
    for (RowState& state : states_) {
        state.step = state.is_at_bound && !state.is_capped ? state.impulse : 0;
        state.impulse = 0;
    }
    apply_steps(bodies, 1);
    solve(bodies);
}

void JointGroup::factor(const Bodies& bodies) {
    active_.clear();
    factors_.clear();
    for (Joint& joint : joints_) {
        joint.first_active = static_cast<std::uint32_t>(active_.size());
        const std::uint32_t first = joints_[joint.first_related].first_active;
        const Index a = joint.link->a;
        const Index b = joint.link->b;
        for (std::uint32_t r = joint.first_row; r < joint.end_row; ++r) {
            if (states_[r].is_at_bound || states_[r].is_capped) {
                continue;
            }
            active_.push_back(r);
            const JointRow& row = rows_[r];
            const Twist of_a{row.linear * bodies.mobilities[a].inverse_mass, row.spin_a};
            const Twist of_b{row.linear * -bodies.mobilities[b].inverse_mass, -row.spin_b};
            const Twist still;
            const auto change_of = [&](Index body) -> const Twist& {
                const Twist& unless_a = body == b ? of_b : still;
                return body == a ? of_a : unless_a;
            };
            const std::span<double> entries = factors_.add_row(first);
            for (std::size_t j = 0; j < entries.size(); ++j) {
                const std::uint32_t other = active_[first + j];
                const JointLink& link = *joints_[states_[other].joint].link;
                entries[j] = speed_of(rows_[other], change_of(link.a), change_of(link.b));
            }
            entries.back() += row.softness;
            factors_.factor_row(has_loop_ ? loop_softening : tree_softening);
        }
    }
    is_factored_ = true;
    turn_since_factoring_ = 0;
}

float JointGroup::residual(const Bodies& bodies, std::uint32_t row) const {
    const JointRow& r = rows_[row];
    const JointLink& link = *joints_[states_[row].joint].link;
    return speed_of(r, bodies.velocities[link.a], bodies.velocities[link.b]) + r.bias +
           (is_correcting_ ? r.correction : 0) + r.softness * states_[row].impulse;
}

Vec3 JointGroup::total(const Cap& cap, float RowState::* value) const {
    Vec3 sum;
    for (std::uint32_t r = joints_[cap.joint].first_row; r < joints_[cap.joint].end_row; ++r) {
        if (rows_[r].is_angular == cap.is_angular) {
            sum += rows_[r].direction() * (states_[r].*value);
        }
    }
    return sum;
}

void JointGroup::apply_steps(Bodies& bodies, float share) {
    for (const Joint& joint : joints_) {
        Vec3 linear;
        Vec3 spin_a;
        Vec3 spin_b;
        for (std::uint32_t r = joint.first_row; r < joint.end_row; ++r) {
            if (const float step = std::exchange(states_[r].step, 0.0f) * share; step != 0) {
                states_[r].impulse += step;
                linear += rows_[r].linear * step;
                spin_a += rows_[r].spin_a * step;
                spin_b -= rows_[r].spin_b * step;
            }
        }
        if (const Index a = joint.link->a; bodies.is_dynamic(a)) {
            bodies.kick(a, {linear * bodies.mobilities[a].inverse_mass, spin_a});
        }
        if (const Index b = joint.link->b; bodies.is_dynamic(b)) {
            bodies.kick(b, {linear * -bodies.mobilities[b].inverse_mass, spin_b});
        }
    }
}

// Goes towards the answer of the active rows. Returns false if a bound stopped it.
bool JointGroup::advance(Bodies& bodies) {
    unknowns_.resize(active_.size());
    std::ranges::transform(active_, unknowns_.begin(), [&](std::uint32_t row) { return -residual(bodies, row); });
    factors_.solve(unknowns_);

    float share = 1;
    std::uint32_t blocking_row = none;
    Cap* blocking_cap = nullptr;
    for (std::size_t i = 0; i < active_.size(); ++i) {
        RowState& state = states_[active_[i]];
        state.step = static_cast<float>(unknowns_[i]);
        const float room = (state.step < 0 ? rows_[active_[i]].low : rows_[active_[i]].high) - state.impulse;
        if (state.step != 0 && std::abs(state.step) * share > std::abs(room)) {
            share = std::max(room / state.step, 0.0f);
            blocking_row = active_[i];
        }
    }
    for (Cap& cap : caps_) {
        if (const float within =
                share_within(cap.earlier + total(cap, &RowState::impulse), total(cap, &RowState::step), cap.impulse);
            !cap.is_reached && within < share) {
            share = within;
            blocking_cap = &cap;
        }
    }
    const bool is_low = blocking_row != none && states_[blocking_row].step < 0;
    apply_steps(bodies, share);
    if (blocking_cap != nullptr) {
        blocking_cap->is_reached = true;
        mark_capped_rows();
    } else if (blocking_row != none) {
        states_[blocking_row].impulse = is_low ? rows_[blocking_row].low : rows_[blocking_row].high;
        states_[blocking_row].is_at_bound = true;
        is_factored_ = false;
    }
    return is_factored_;
}

// Each may go once in a solve, so that the active set cannot go round in a circle.
bool JointGroup::let_go(const Bodies& bodies) {
    for (std::uint32_t r = 0; r < rows_.size(); ++r) {
        RowState& state = states_[r];
        if (state.is_at_bound && !state.is_capped && !state.was_let_go &&
            residual(bodies, r) * (state.impulse == rows_[r].low ? -1.0f : 1.0f) > least_pull) {
            state.is_at_bound = false;
            state.was_let_go = true;
            is_factored_ = false;
        }
    }
    for (Cap& cap : caps_) {
        if (!cap.is_reached || cap.was_let_go) {
            continue;
        }
        Vec3 motion;
        for (std::uint32_t r = joints_[cap.joint].first_row; r < joints_[cap.joint].end_row; ++r) {
            if (rows_[r].is_angular == cap.is_angular && !states_[r].is_at_bound) {
                motion += rows_[r].direction() * residual(bodies, r);
            }
        }
        if (dot(motion, cap.earlier + total(cap, &RowState::impulse)) > 0) {
            cap.is_reached = false;
            cap.was_let_go = true;
            mark_capped_rows();
        }
    }
    return !is_factored_;
}

bool JointGroup::solve(Bodies& bodies) {
    bool has_changed = false;
    while (true) {
        if (!is_factored_) {
            factor(bodies);
        }
        if (advance(bodies) && !let_go(bodies)) {
            break;
        }
        has_changed = true;
    }
    if (has_changed) {
        std::ranges::for_each(states_, [](RowState& state) { state.was_let_go = false; });
        std::ranges::for_each(caps_, [](Cap& cap) { cap.was_let_go = false; });
    }
    return has_changed;
}

void JointGroup::follow(const Bodies& bodies) {
    for (const Cap& cap : caps_) {
        if (cap.is_reached && !cap.breaks) {
            give_way(*joints_[cap.joint].link, bodies, cap.is_angular);
        }
    }
    // A spring pulls once in a substep, by how it was stretched at the start.
    springs_.clear();
    for (std::uint32_t r = 0; r < rows_.size(); ++r) {
        if (rows_[r].softness > 0) {
            springs_.emplace_back(r, rows_[r].bias);
        }
    }
    // A lone joint's matrix changes little while its bodies turn little, and the next solve makes up the difference.
    const JointLink& link = *joints_[0].link;
    turn_since_factoring_ +=
        (length(bodies.velocities[link.a].angular) + length(bodies.velocities[link.b].angular)) * substep_;
    const bool keeps_factors = is_factored_ && joints_.size() == 1 && link.def->kind <= JointKind::hinge &&
                               turn_since_factoring_ < most_stale_turn;
    linearize(bodies);
    is_factored_ = keeps_factors;
    swap_spring_biases();
    is_correcting_ = false;
}

void JointGroup::swap_spring_biases() {
    for (auto& [row, bias] : springs_) {
        std::swap(rows_[row].bias, bias);
    }
}

void JointGroup::end_substep() {
    swap_spring_biases();
    for (std::uint32_t i = 0; i < joints_.size(); ++i) {
        JointLink& link = *joints_[i].link;
        link.tension = length(total({.joint = i}, &RowState::impulse)) / substep_;
        link.progress->force = std::max(link.progress->force, link.tension);
    }
    bool any_reached = false;
    for (Cap& cap : caps_) {
        JointLink& link = *joints_[cap.joint].link;
        if (cap.breaks) {
            cap.earlier += total(cap, &RowState::impulse);
        }
        if (std::exchange(cap.is_reached, false)) {
            link.is_broken |= cap.breaks || is_torn(link);
            any_reached = true;
        }
    }
    if (any_reached) {
        mark_capped_rows();
    }
}

void JointGroup::add_held_compliance(const Bodies& bodies, const Responses& responses, std::array<double, 21>& held) {
    if (!is_factored_) {
        factor(bodies);
    }
    const std::size_t count = active_.size();
    unknowns_.resize(6 * count);
    for (std::size_t i = 0; i < 6; ++i) {
        const Twist still;
        const auto change_of = [&](Index body) -> const Twist& {
            const Twist& unless_first = body == responses.bodies[1] ? responses.changes[1][i] : still;
            return body == responses.bodies[0] ? responses.changes[0][i] : unless_first;
        };
        const std::span<double> column = std::span(unknowns_).subspan(i * count, count);
        std::ranges::transform(active_, column.begin(), [&](std::uint32_t row) {
            const JointLink& link = *joints_[states_[row].joint].link;
            return speed_of(rows_[row], change_of(link.a), change_of(link.b));
        });
        factors_.forward(column);
        for (std::size_t j = 0; j <= i; ++j) {
            for (std::size_t row = 0; row < count; ++row) {
                held[i * (i + 1) / 2 + j] += column[row] * unknowns_[j * count + row] * factors_.inverse_pivot(row);
            }
        }
    }
}

} // namespace crumple::dynamics
