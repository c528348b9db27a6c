#include "dynamics/contact_solver.hpp"

#include "core/simd.hpp"
#include "platform/processor.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "dynamics/contact_solver.cpp"
#include <hwy/foreach_target.h>

#include "dynamics/contact_rows-inl.hpp"

static_assert(crumple::dynamics::ContactProblem().dt == 0); // See core/real-inl.hpp.

HWY_BEFORE_NAMESPACE();
namespace crumple::HWY_NAMESPACE {
namespace {

using dynamics::Index;

/// m. A deeper overlap is eased with more care.
constexpr float deep_overlap = 0.01f;

/// Fewer contacts than this are not worth another thread.
constexpr std::size_t contacts_per_task = 64;

enum class Pass { prepare, ease, warm_start, solve, relax, finish };

/// Spare lanes repeat the last contact, and so write what it writes.
struct alignas(64) Batch {
    std::array<Index, width> a, b;
    Four gaps; ///< After the last substep, or zero.
    ContactRows rows;
    Four total_impulses;
    Real total_x, total_y, total_twist;
    Real most_carried, least_carried;
    Real is_fast;
    Real most_easing;
    std::array<Index, width> contacts;
};

template <class T> HWY_INLINE Addresses<T> addresses(T* objects, const std::array<Index, width>& indices) {
    Addresses<T> result;
    for (std::size_t lane = 0; lane < width; ++lane) {
        result[lane] = objects + indices[lane];
    }
    return result;
}

HWY_INLINE Twists load(const std::vector<dynamics::Twist>& twists, const std::array<Index, width>& bodies) {
    return load_twists(addresses(twists.data(), bodies));
}

template <bool BothMove>
HWY_INLINE void apply(const Batch& batch, const Six& impulses, const Twists& a, const Twists& b,
                      std::vector<dynamics::Twist>& twists) {
    const Twists on_b = wrench(batch.rows, impulses);
    const Twists of_a = change_of(batch.rows.a, on_b);
    store_twists({a.linear - of_a.linear, a.angular - of_a.angular}, addresses(twists.data(), batch.a));
    if constexpr (BothMove) {
        const Twists of_b = change_of(batch.rows.b, on_b);
        store_twists({b.linear + of_b.linear, b.angular + of_b.angular}, addresses(twists.data(), batch.b));
    }
}

template <bool BothMove> void prepare(Batch& batch, const dynamics::ContactProblem& problem) {
    const dynamics::Bodies& bodies = *problem.bodies;
    const auto is_free = [&](Index body) { return bodies.is_dynamic(body) && !bodies.statuses[body].is_anchored; };
    Addresses<const dynamics::Patch> patches;
    std::array<float, width> most_easing{};
    std::array<float, width> is_fast{};
    for (std::size_t lane = 0; lane < width; ++lane) {
        const dynamics::Contact& contact = problem.contacts[batch.contacts[lane]];
        patches[lane] = contact.patch;
        batch.a[lane] = contact.a;
        batch.b[lane] = contact.b;
        is_fast[lane] = contact.is_fast ? 1 : 0;
        // A post that stands in the ground would only fight its joint.
        most_easing[lane] = is_free(contact.a) || is_free(contact.b) ? dynamics::easing_speed * problem.dt : 0;
    }
    prepare_rows<BothMove>(batch.rows, patches, addresses(bodies.mobilities.data(), batch.a),
                           addresses(bodies.mobilities.data(), batch.b), problem.substep);
    batch.least_carried = dynamics::carried_speed / batch.rows.k(0, 0);
    batch.most_carried = batch.least_carried + all_impulses(batch.rows)[0] * dynamics::carried_growth;
    batch.is_fast = hn::LoadU(Floats(), is_fast.data());
    batch.most_easing = hn::LoadU(Floats(), most_easing.data());
    for (std::size_t i = 0; i < 4; ++i) {
        batch.gaps[i] = max(batch.rows.separations[i], 0);
        batch.total_impulses[i] = 0;
    }
    batch.total_x = batch.total_y = batch.total_twist = 0;
}

template <bool BothMove> void ease(const Batch& batch, const dynamics::ContactProblem& problem) {
    const ContactRows& c = batch.rows;
    const Real nearest = min(min(c.separations[0], c.separations[1]), min(c.separations[2], c.separations[3]));
    // Scenery comes last and always takes part, so that nothing is eased into it.
    const Mask takes_part =
        (batch.most_easing > 0) & (nearest < (BothMove ? -dynamics::allowed_overlap : dynamics::far_apart));
    if (!any(takes_part)) {
        return;
    }
    Four allowed;
    for (std::size_t i = 0; i < 4; ++i) {
        allowed[i] = select(takes_part, easing_allowed(c.separations[i], batch.most_easing), dynamics::far_apart);
    }
    const Twists a = load(problem.bodies->shifts, batch.a);
    const Twists b = load(problem.bodies->shifts, batch.b);
    Six moved = relative(c, a, b);
    Four pushes{0, 0, 0, 0};
    Six sum{0, 0, 0, 0, 0, 0};
    if (const Mask is_deep = takes_part & (nearest < -deep_overlap); any(is_deep)) {
        solve_points_together(c, allowed, is_deep, pushes, moved, sum);
    }
    for (int sweep = 0; sweep < 2; ++sweep) {
        solve_points(c, allowed, pushes, moved, sum);
    }
    apply<BothMove>(batch, sum, a, b, problem.bodies->shifts);
}

template <bool BothMove> void warm_start(const Batch& batch, const dynamics::ContactProblem& problem) {
    std::vector<dynamics::Twist>& velocities = problem.bodies->velocities;
    apply<BothMove>(batch, all_impulses(batch.rows), load(velocities, batch.a), load(velocities, batch.b), velocities);
}

template <bool BothMove> HWY_INLINE void end_substep(Batch& batch, dynamics::Bodies& bodies) {
    ContactRows& c = batch.rows;
    for (std::size_t i = 0; i < 4; ++i) {
        batch.total_impulses[i] += c.impulses[i];
    }
    batch.total_x += c.slide_x;
    batch.total_y += c.slide_y;
    batch.total_twist += c.twist;

    const Real pressed = (c.impulses[0] + c.impulses[1]) + (c.impulses[2] + c.impulses[3]);
    if (const Mask is_hit = pressed > batch.most_carried; any(is_hit)) {
        const Real share = select(is_hit, batch.most_carried / max(pressed, 1e-30f), 1);
        Six dropped = all_impulses(c);
        for (Real& impulse : dropped) {
            impulse *= 1 - share;
        }
        apply<BothMove>(batch, dropped, load(bodies.without_contacts, batch.a), load(bodies.without_contacts, batch.b),
                        bodies.without_contacts);
        scale_impulses(c, share);
    }
    batch.most_carried = batch.least_carried + min(pressed, batch.most_carried) * dynamics::carried_growth;
}

template <bool BothMove, bool HasMoved> void solve(Batch& batch, const dynamics::ContactProblem& problem) {
    ContactRows& c = batch.rows;
    dynamics::Bodies& bodies = *problem.bodies;
    Four allowed;
    if constexpr (HasMoved) {
        const Six moved = relative(c, load(bodies.shifts, batch.a), load(bodies.shifts, batch.b));
        for (std::size_t i = 0; i < 4; ++i) {
            batch.gaps[i] = max(c.separations[i] + at_point(c, moved, i), 0);
            allowed[i] = allowed_once_moved(batch.gaps[i], c.impulses[i], problem.substep);
        }
    } else {
        for (std::size_t i = 0; i < 4; ++i) {
            allowed[i] = batch.gaps[i] * (1 / problem.substep);
        }
        if (!problem.warm_shares.empty()) {
            std::array<float, width> shares{};
            std::ranges::transform(batch.a, shares.begin(), [&](Index body) { return problem.warm_shares[body]; });
            scale_impulses(c, hn::LoadU(Floats(), shares.data()));
        }
    }
    const Twists a = load(bodies.velocities, batch.a);
    const Twists b = load(bodies.velocities, batch.b);
    Six speeds = relative(c, a, b);
    Six sum{0, 0, 0, 0, 0, 0};
    if (any(batch.is_fast > 0)) {
        solve_points_together(c, allowed, batch.is_fast > 0, c.impulses, speeds, sum);
    }
    solve_points(c, allowed, c.impulses, speeds, sum);
    solve_friction(c, speeds, sum);
    apply<BothMove>(batch, sum, a, b, bodies.velocities);
    if constexpr (HasMoved) {
        end_substep<BothMove>(batch, bodies);
    }
}

/// Forces that have died away are snapped to zero before they reach the slow range of a float.
HWY_INLINE Real force_of(Real impulse, float substep) { return when(abs(impulse) > 1e-12f, impulse * (1 / substep)); }

void finish(const Batch& batch, const dynamics::ContactProblem& problem) {
    const ContactRows& c = batch.rows;
    const float h = problem.substep;
    Addresses<dynamics::Patch> patches;
    for (std::size_t lane = 0; lane < width; ++lane) {
        patches[lane] = problem.contacts[batch.contacts[lane]].patch;
    }
    const Four& last = c.impulses;
    store_quads<6>({{force_of(last[0], h), force_of(last[1], h), force_of(last[2], h)}, force_of(last[3], h)}, patches);
    store_quads<7>({c.tangent * force_of(c.slide_x, h) + c.bitangent * force_of(c.slide_y, h), force_of(c.twist, h)},
                   patches);
    const Four& total = batch.total_impulses;
    const Addresses<dynamics::ContactImpulses> impulses = addresses(problem.impulses.data(), batch.contacts);
    store_quads<0>({{total[0], total[1], total[2]}, total[3]}, impulses);
    store_quads<1>({c.tangent * batch.total_x + c.bitangent * batch.total_y, batch.total_twist}, impulses);
}

template <bool BothMove> void run(Pass pass, std::span<Batch> batches, const dynamics::ContactProblem& problem) {
    for (Batch& batch : batches) {
        if ((pass == Pass::prepare || pass == Pass::finish) && &batch != &batches.back()) {
            for (const Index contact : (&batch + 1)->contacts) {
                prefetch(std::as_bytes(std::span(problem.contacts[contact].patch, 1)));
            }
        }
        switch (pass) {
        case Pass::prepare: prepare<BothMove>(batch, problem); break;
        case Pass::ease: ease<BothMove>(batch, problem); break;
        case Pass::warm_start: warm_start<BothMove>(batch, problem); break;
        case Pass::solve: solve<BothMove, false>(batch, problem); break;
        case Pass::relax: solve<BothMove, true>(batch, problem); break;
        case Pass::finish: finish(batch, problem); break;
        }
    }
}

class WideSolver final : public dynamics::ContactSolver {
public:
    explicit WideSolver(Jobs& jobs) : jobs_(jobs) {}

    void prepare(const dynamics::ContactProblem& problem) override {
        problem_ = problem;
        starts_.assign(1, 0);
        for (const dynamics::Colour& colour : problem.colours) {
            starts_.push_back(starts_.back() + (colour.contacts.size() + width - 1) / width);
        }
        batches_.resize(std::max(batches_.size(), starts_.back()));
        for (std::size_t colour = 0; colour < problem.colours.size(); ++colour) {
            const std::span<const Index> contacts = problem.colours[colour].contacts;
            for (std::size_t i = 0; i < (starts_[colour + 1] - starts_[colour]) * width; ++i) {
                batches_[starts_[colour] + i / width].contacts[i % width] = contacts[std::min(i, contacts.size() - 1)];
            }
        }
        each_colour(Pass::prepare);
        each_colour(Pass::ease);
    }

    void warm_start() override { each_colour(Pass::warm_start); }
    void solve(std::span<const float> warm_shares) override {
        problem_.warm_shares = warm_shares;
        each_colour(Pass::solve);
    }

    void relax() override { each_colour(Pass::relax); }
    void finish() override { each_colour(Pass::finish); }

private:
    void each_colour(Pass pass) {
        constexpr std::size_t batches_per_task = contacts_per_task / width;
        for (std::size_t colour = 0; colour < problem_.colours.size(); ++colour) {
            const std::span batches =
                std::span(batches_).subspan(starts_[colour], starts_[colour + 1] - starts_[colour]);
            auto* const kernel = problem_.colours[colour].both_move ? run<true> : run<false>;
            if (jobs_.concurrency() == 1 || batches.size() < 4 * batches_per_task) {
                kernel(pass, batches, problem_);
                continue;
            }
            jobs_.for_each_run(batches.size(), batches_per_task, [&](std::size_t first, std::size_t end) {
                kernel(pass, batches.subspan(first, end - first), problem_);
            });
        }
    }

    Jobs& jobs_;
    dynamics::ContactProblem problem_;
    std::vector<Batch> batches_;
    std::vector<std::size_t> starts_; ///< Each colour's first batch.
};

std::unique_ptr<dynamics::ContactSolver> make_wide_solver(Jobs& jobs) { return std::make_unique<WideSolver>(jobs); }

} // namespace
} // namespace crumple::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace crumple::dynamics {

std::unique_ptr<ContactSolver> make_contact_solver(Simd simd, Jobs& jobs) {
    return CRUMPLE_KERNEL(simd, make_wide_solver)(jobs);
}

} // namespace crumple::dynamics
#endif
