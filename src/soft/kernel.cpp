// On a regular grid the beams of one direction join the column of nodes to a shifted copy of itself, so they need no
// gathers and no scatters.
#include "soft/kernel.hpp"

#include "core/simd.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "soft/kernel.cpp"
#include <hwy/foreach_target.h>

#include "soft/rows-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace crumple::HWY_NAMESPACE {
namespace {

/// A beam cannot be crushed shorter, or drawn longer, than these shares of its length.
constexpr float packed = 0.25f;
constexpr float drawn_out = 2.5f;
/// The time constant of a damper at full damping, in substeps. More would not be stable.
constexpr float damper_time = 0.3f;
/// A damper bears at most this share of the beam's strength, so that a fast crash is still the beams' to stop.
constexpr float damper_limit = 0.25f;
/// A beam with slack has that much less damping, or a bumper would be as hard as its damper.
constexpr float damper_relief = 0.75f;

/// Lets the beams at `i` that are past their limit flow, harden or break. Returns the work done.
HWY_NOINLINE Real flow(const soft::Recipe& recipe, const soft::Family& family, soft::Beams& beams, std::size_t i,
                       Real force) {
    const Real limit = row(beams.limit)[i];
    const Mask yields = abs(force) > limit;
    const Real stiffness = row(family.stiffness)[i];
    const Real before = row(beams.rest)[i];
    const Real shortest = min(before, row(family.slack)[i] + packed * family.length);
    const Real longest = max(before, drawn_out * family.length);
    const Real rest =
        select(yields, clamp(before + (force - copy_sign(limit, force)) / stiffness, shortest, longest), before);

    const Mask breaks = yields & (rest > family.length * (1 + recipe.break_strain));
    const Real whole = select(breaks, soft::broken_strength, row(beams.whole)[i]);
    const Real crushed = max(1 - rest * (1 / family.length), 0);
    row(beams.rest).set(i, rest);
    row(beams.whole).set(i, whole);
    row(beams.limit).set(i, select(yields, row(family.strength)[i] * whole * (1 + crushed * recipe.hardening), limit));
    return when(yields, (force - stiffness * (rest - before)) * (rest - before));
}

/// One pass over the nodes, which keeps each row of them in registers while it works through their beams.
class Sweep {
public:
    Sweep(soft::Body& body, soft::Forces& forces, float h, Vec3 gravity)
        : body_(body), truss_(*body.truss), forces_(forces), position_(row(body.position)), h_(h), gravity_(gravity),
          damper_(damper_time * truss_.recipe->damping / (truss_.recipe->rate * h)) {
        for (std::size_t direction = 0; direction < soft::direction_count; ++direction) {
            const soft::Family& family = truss_.families[direction];
            soft::Beams& beams = body.beams[direction];
            ways_[direction] = {
                family.step,     row(family.stiffness), row(family.slack), row(family.relief),
                row(beams.rest), row(beams.length),     row(beams.limit),  row(forces.pulls[direction])};
        }
    }

    /// The beams that arrive at a row are added up one row late, when their pulls have reached the cache.
    HWY_INLINE void run() {
        const std::size_t count = truss_.mass.size();
        Load late{broadcast({})};
        for (std::size_t i = 0; i < count; i += width) {
            const std::size_t last = std::max(i, width) - width;
            const Real3 leaving =
                truss_.has_slack[i / lane_count] ? pull_row<true>(i, last, late) : pull_row<false>(i, last, late);
            if (i > 0) {
                push(last, late);
            }
            late = {leaving};
        }
        for (const Way& way : ways_) {
            add_arriving(way, count - width, late);
        }
        push(count - width, late);
    }

private:
    /// The columns of one family.
    struct Way {
        std::ptrdiff_t step;
        Row<const float> stiffness, slack, relief;
        Row<float> rest, length, limit, pulls;
    };
    struct Span {
        Real3 along;
        Real length;
    };
    /// The force on a row of nodes is `sum - position * pulls`.
    struct Load {
        Real3 sum;
        Real pulls = 0;
    };

    HWY_INLINE Span measure(const Way& way, std::size_t i, const Real3& from) const {
        const Real3 along = position_.shifted(way.step)[i] - from;
        return {along, sqrt(max(dot(along, along), 1e-12f))};
    }

    template <bool HasSlack> HWY_INLINE static Real tension(const Way& way, std::size_t i, Real length) {
        const Real stretch = length - way.rest[i];
        const Real taut = way.stiffness[i] * stretch;
        return HasSlack ? taut - way.relief[i] * clamp(stretch, -way.slack[i], 0) : taut;
    }

    /// N/m: the force of spring and damper, over the length.
    template <bool HasSlack> HWY_INLINE Real pull(std::size_t direction, std::size_t i, Real length, Real& damped) {
        const Way& way = ways_[direction];
        Real force = tension<HasSlack>(way, i, length);
        if (HWY_UNLIKELY(any(abs(force) > way.limit[i]))) {
            const Slice at{i % lane_count};
            const Real work = flow(*truss_.recipe, truss_.families[direction], body_.beams[direction], i, force);
            at.set(forces_.plastic, at(forces_.plastic) + work);
            force = tension<HasSlack>(way, i, length);
        }
        const Real growth = length - way.length[i];
        const Real stiffness = HasSlack ? way.stiffness[i] - way.relief[i] * damper_relief : way.stiffness[i];
        const Real most = way.limit[i] * damper_limit;
        const Real drag = clamp(stiffness * damper_ * growth, -most, most);
        damped += drag * growth;
        way.length.set(i, length);
        return (force + drag) / length;
    }

    HWY_INLINE void add_arriving(const Way& way, std::size_t i, Load& load) const {
        const Real pull = Row<float>{way.pulls.values - way.step}[i];
        load.sum += position_.shifted(-way.step)[i] * pull;
        load.pulls += pull;
    }

    /// Returns the force of the beams that leave row `i`. Those that arrive at row `last` fill the waits for the
    /// divider, and each square root is begun a beam early.
    template <bool HasSlack> HWY_INLINE Real3 pull_row(std::size_t i, std::size_t last, Load& late) {
        const Real3 from = position_[i];
        Real3 sum = broadcast({});
        Real damped = 0;
        Span next = measure(ways_[0], i, from);
#pragma GCC unroll 13
        for (std::size_t direction = 0; direction < soft::direction_count; ++direction) {
            const Span span = next;
            if (direction + 1 < soft::direction_count) {
                next = measure(ways_[direction + 1], i, from);
            }
            const Real pulled = pull<HasSlack>(direction, i, span.length, damped);
            ways_[direction].pulls.set(i, pulled);
            sum += span.along * pulled;
            add_arriving(ways_[direction], last, late);
        }
        const Slice at{i % lane_count};
        at.set(forces_.damped, at(forces_.damped) + damped);
        return sum;
    }

    HWY_INLINE void push(std::size_t i, const Load& load) const {
        const Row3 velocity = row(body_.velocity);
        const Real inverse_mass = row(truss_.inverse_mass)[i];
        const Real3 acceleration = (load.sum - position_[i] * load.pulls) * inverse_mass + broadcast(gravity_);
        velocity.set(i, select(inverse_mass > 0, velocity[i] + acceleration * h_, broadcast({})));
    }

    soft::Body& body_;
    const soft::Truss& truss_;
    soft::Forces& forces_;
    Row3<float> position_;
    float h_;
    Vec3 gravity_;
    float damper_;
    std::array<Way, soft::direction_count> ways_;
};

void accelerate(soft::Body& body, soft::Forces& forces, float h, Vec3 gravity) {
    Sweep(body, forces, h, gravity).run();
}

Vec3 advance(soft::Body& body, float h) {
    const Row3 position = row(body.position);
    const Row3 velocity = row(body.velocity);
    const Row cabin = row(body.truss->cabin);
    const std::size_t count = body.truss->cabin.size();
    Lanes3 mean;
    for (Slice at; at.first < lane_count; at.first += width) {
        Real3 sum = broadcast({});
        for (std::size_t i = at.first; i < count; i += lane_count) {
            position.set(i, position[i] + velocity[i] * h);
            sum += velocity[i] * cabin[i];
        }
        at.set(mean, sum);
    }
    return sum(mean);
}

void measure_cells(const soft::Body& body, soft::Column& flattest) {
    const Row3<const float> position{row(body.position.x), row(body.position.y), row(body.position.z)};
    std::array<std::uint32_t, 8> steps{};
    for (std::uint32_t corner = 0; corner < 8; ++corner) {
        steps[corner] = body.layout().grid.corner(0, corner);
    }
    for (std::size_t i = 0; i < flattest.size(); i += width) {
        Real least = std::numeric_limits<float>::max();
#pragma GCC unroll 8
        for (unsigned corner = 0; corner < 8; ++corner) {
            const auto edge = [&](unsigned to) { return position[i + steps[to]] - position[i + steps[corner]]; };
            const auto [a, b, c] = soft::neighbours_of(corner);
            least = min(least, dot(edge(a), cross(edge(b), edge(c))));
        }
        row(flattest).set(i, least);
    }
}

} // namespace
} // namespace crumple::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace crumple::soft {

void Forces::prepare(const Truss& truss) {
    if (layout != truss.recipe->layout) {
        layout = truss.recipe->layout;
        pulls.fill(Column(truss.mass.size(), truss.longest_step()));
    }
    plastic = {};
    damped = {};
}

Kernels kernels_for(Simd simd) {
    return {CRUMPLE_KERNEL(simd, accelerate), pin_kernel_for(simd), CRUMPLE_KERNEL(simd, advance),
            CRUMPLE_KERNEL(simd, measure_cells)};
}

} // namespace crumple::soft
#endif
