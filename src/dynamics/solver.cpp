#include "dynamics/solver.hpp"

#include <bit>
#include <numeric>

namespace crumple::dynamics {
namespace {

constexpr float substep_rate = 240; // Hz
constexpr std::size_t bodies_per_task = 256;
constexpr std::uint32_t first_spare_colour = 64;
constexpr std::uint32_t of_scenery = 1U << 31;

bool differ(const Twist& a, const Twist& b) { return a.linear != b.linear || a.angular != b.angular; }

} // namespace

int substeps_in(float dt) { return std::max(1, static_cast<int>(std::ceil(dt * substep_rate - 0.01f))); }

Solver::Solver(Simd simd, Jobs& jobs)
    : jobs_(jobs), contact_solver_(make_contact_solver(simd, jobs)), joint_solver_(bodies_, jobs) {
    for (std::uint32_t i = 0; i < 4 * jobs.concurrency() - 3; ++i) {
        impacts_.emplace_back(bodies_, graph_, joint_solver_, impact_edges_);
    }
}

void Solver::clear() {
    contacts_.clear();
    joints_.clear();
    yielding_.clear();
}

void Solver::set_body_count(Index count) {
    for (std::vector<Twist>* twists :
         {&bodies_.velocities, &bodies_.without_contacts, &bodies_.gains, &bodies_.shifts}) {
        twists->resize(count);
    }
    bodies_.mobilities.resize(count);
    bodies_.rotations.resize(count);
    bodies_.statuses.resize(count);
    bodies_.islands.resize(count);
}

void Solver::set_body(Index body, const Twist& velocity, const Twist& gain, const Mobility& mobility, Quat rotation) {
    bodies_.velocities[body] = bodies_.without_contacts[body] = velocity;
    bodies_.gains[body] = gain;
    bodies_.shifts[body] = {};
    bodies_.mobilities[body] = mobility;
    bodies_.rotations[body] = rotation;
    bodies_.statuses[body] = {};
}

template <class Visit> void Solver::for_each_body(const Visit& visit) {
    // Few are better left in one core's cache.
    jobs_.for_each_run(bodies_.size(), bodies_.size() < 4 * bodies_per_task ? 4 * bodies_per_task : bodies_per_task,
                       [&](std::size_t first, std::size_t end) {
                           for (auto body = static_cast<Index>(first); body < end; ++body) {
                               visit(body);
                           }
                       });
}

template <class Visit> void Solver::for_each_share_of_impacts(const Visit& visit) {
    if (std::ranges::count_if(impacts_, &Impacts::has_work) > 1) {
        jobs_.for_each(impacts_.size(), [&](std::size_t i) { visit(impacts_[i]); });
    } else {
        std::ranges::for_each(impacts_, visit);
    }
}

void Solver::prepare_impacts(float substep) {
    impact_edges_.assign(contacts_.size(), {});
    for (Impacts& share : impacts_) {
        share.prepare(contacts_, substep);
    }
    for (Index i = 0; i < contacts_.size(); ++i) {
        if (impacts_[0].may_hit(contacts_[i])) {
            graph_.build();
            impacts_[std::size_t{bodies_.islands[contacts_[i].a]} * impacts_.size() / bodies_.size()].watch(i);
        }
    }
}

// Each contact takes the first colour that its bodies lack. Scenery has colours of its own, and goes last to have the
// last word: what is squeezed gives way into its neighbour, and not into the ground.
void Solver::colour_contacts() {
    palettes_.assign(bodies_.size(), {.next_spare = first_spare_colour});
    contact_colours_.resize(contacts_.size());
    bodies_.contact_counts.assign(bodies_.size(), 0);
    std::uint32_t of_pairs = 0;
    std::uint32_t of_singles = 0;
    for (Index i = 0; i < contacts_.size(); ++i) {
        const Contact& contact = contacts_[i];
        bodies_.statuses[contact.a].has_contacts = bodies_.statuses[contact.b].has_contacts = true;
        Palette& a = palettes_[contact.a];
        Palette& b = palettes_[contact.b];
        ++bodies_.contact_counts[bodies_.islands[contact.a]];
        if (!bodies_.is_dynamic(contact.b)) {
            contact_colours_[i] = of_scenery | a.next_of_scenery++;
            of_singles = std::max(of_singles, a.next_of_scenery);
            continue;
        }
        auto colour = static_cast<std::uint32_t>(std::countr_one(a.used | b.used));
        if (colour < first_spare_colour) {
            a.used |= std::uint64_t{1} << colour;
            b.used |= std::uint64_t{1} << colour;
        } else {
            colour = std::max(a.next_spare, b.next_spare);
            a.next_spare = b.next_spare = colour + 1;
        }
        contact_colours_[i] = colour;
        of_pairs = std::max(of_pairs, colour + 1);
    }

    // Within a colour the order changes no result. The fast contacts take more work, so they are kept together.
    colour_starts_.assign(2 * (of_pairs + of_singles) + 2, 0);
    for (Index i = 0; i < contacts_.size(); ++i) {
        std::uint32_t& key = contact_colours_[i];
        key = 2 * (key >= of_scenery ? key - of_scenery + of_pairs : key) + (contacts_[i].is_fast ? 1 : 0);
        ++colour_starts_[key + 2];
    }
    std::partial_sum(colour_starts_.begin(), colour_starts_.end(), colour_starts_.begin());
    by_colour_.resize(contacts_.size());
    for (Index i = 0; i < contacts_.size(); ++i) {
        by_colour_[colour_starts_[contact_colours_[i] + 1]++] = i;
    }
    colours_.clear();
    for (std::size_t colour = 0; colour < of_pairs + of_singles; ++colour) {
        const std::uint32_t first = colour_starts_[2 * colour];
        colours_.push_back(
            {std::span(by_colour_).subspan(first, colour_starts_[2 * colour + 2] - first), colour < of_pairs});
    }
}

// The contacts' arms and normals stay the same through a step. So repeating all of a body's impulses is repeating the
// change that they made, and the warm start needs no pass over the contacts.
void Solver::accelerate() {
    for_each_body([&](Index i) {
        if (bodies_.statuses[i].has_moved) {
            return;
        }
        const Twist by_contacts = bodies_.velocities[i] - bodies_.without_contacts[i];
        bodies_.without_contacts[i] = bodies_.velocities[i] + bodies_.gains[i];
        bodies_.velocities[i] = bodies_.without_contacts[i] + by_contacts;
    });
}

void Solver::move(float substep) {
    for_each_body([&](Index i) {
        BodyStatus& status = bodies_.statuses[i];
        if (status.has_moved) {
            return;
        }
        const Twist shift = bodies_.velocities[i] * substep;
        bodies_.shifts[i] = bodies_.shifts[i] + shift;
        if (!status.is_constrained) {
            status.is_constrained = differ(bodies_.velocities[i], bodies_.without_contacts[i]);
        }
        if (status.is_jointed) {
            bodies_.rotations[i] = turned(bodies_.rotations[i], shift.angular);
        }
    });
}

void Solver::solve(float dt) {
    const int substeps = substeps_in(dt);
    const float substep = dt / static_cast<float>(substeps);
    impulses_.resize(contacts_.size());
    if (contacts_.empty() && joints_.empty() && yielding_.is_empty()) {
        return;
    }

    colour_contacts();
    yielding_.prepare(substep);
    joint_solver_.group(joints_);
    graph_.reset(contacts_, bodies_.size());
    stacks_.settle(contacts_, dt, substeps);
    joint_solver_.prepare(dt, substep);
    contact_solver_->prepare({&bodies_, contacts_, colours_, impulses_, dt, substep});
    joint_solver_.share_shifts();
    for_each_body([&](Index i) { bodies_.statuses[i].is_constrained |= differ(bodies_.shifts[i], {}); });
    energy_guard_.prepare(contacts_);
    prepare_impacts(substep);

    for (int i = 0; i < substeps; ++i) {
        accelerate();
        if (i == 0) {
            contact_solver_->warm_start();
        }
        yielding_.warm_start();
        const std::span<const float> warm_shares = energy_guard_.limit_warm_start();
        joint_solver_.begin_substep();
        yielding_.solve();
        for_each_share_of_impacts([](Impacts& share) { share.solve(); });
        contact_solver_->solve(warm_shares);
        joint_solver_.solve();

        move(substep);

        joint_solver_.follow();
        for_each_share_of_impacts([](Impacts& share) { share.relax(); });
        contact_solver_->relax();
        joint_solver_.relax();
    }

    contact_solver_->finish();
    for (const Impacts& share : impacts_) {
        share.finish(impulses_);
    }
    yielding_.finish(contacts_, impulses_);
    for_each_body([&](Index i) {
        bodies_.statuses[i].is_constrained |= differ(bodies_.velocities[i], bodies_.without_contacts[i]);
    });
}

} // namespace crumple::dynamics
