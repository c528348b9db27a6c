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

/// This has a loop of its own. In one with `pull`, the processor would wait for the square root and then for the
/// division.
void measure(soft::Body& body, const soft::Family& family, soft::Forces& forces) {
    const Row3 from = row(body.position);
    const Row3 to = from.shifted(family.step);
    const Row lengths = row(forces.lengths);
    for (std::size_t i = 0, end = family.end; i < end; i += width) {
        const Real3 span = to[i] - from[i];
        lengths.set(i, sqrt(max(dot(span, span), 1e-12f)));
    }
}

/// Finds the pulls of the beams from `first` to `end`.
template <bool HasSlack>
void pull(soft::Body& body, std::size_t direction, soft::Forces& forces, float damper, std::size_t first,
          std::size_t end) {
    const soft::Family& family = body.truss->families[direction];
    soft::Beams& beams = body.beams[direction];
    const Row pulls = row(forces.pulls[direction]);
    const Row lengths = row(forces.lengths);
    const Row stiffness = row(family.stiffness);
    const Row slack = row(family.slack);
    const Row relief = row(family.relief);
    const Row rest = row(beams.rest);
    const Row last_length = row(beams.length);
    const Row limit = row(beams.limit);
    const auto tension = [&](std::size_t i) {
        const Real stretch = lengths[i] - rest[i];
        return HasSlack ? stiffness[i] * stretch - relief[i] * clamp(stretch, -slack[i], 0) : stiffness[i] * stretch;
    };

    for (Slice at; at.first < lane_count; at.first += width) {
        Real damped = at(forces.damped);
        for (std::size_t i = first + at.first; i < end; i += lane_count) {
            Real force = tension(i);
            if (HWY_UNLIKELY(any(abs(force) > limit[i]))) {
                at.set(forces.plastic, at(forces.plastic) + flow(*body.truss->recipe, family, beams, i, force));
                force = tension(i);
            }
            const Real now = lengths[i];
            const Real growth = now - last_length[i];
            const Real viscosity = (HasSlack ? stiffness[i] - relief[i] * damper_relief : stiffness[i]) * damper;
            const Real most = limit[i] * damper_limit;
            const Real drag = clamp(viscosity * growth, -most, most);
            damped += drag * growth;
            last_length.set(i, now);
            pulls.set(i, (force + drag) / now);
        }
        at.set(forces.damped, damped);
    }
}

/// Each node is drawn to its 26 neighbours.
void gather(soft::Body& body, soft::Forces& forces, float h, Vec3 gravity) {
    struct Way {
        std::ptrdiff_t step;
        const float* pulls;
    };
    std::array<Way, soft::direction_count> ways{};
    for (std::size_t i = 0; i < ways.size(); ++i) {
        ways[i] = {body.truss->families[i].step, forces.pulls[i].data()};
    }
    const Row3 position = row(body.position);
    const Row3 velocity = row(body.velocity);
    const Row inverse_mass = row(body.truss->inverse_mass);
    const Real3 zero = broadcast({});
    for (std::size_t i = 0, count = body.truss->mass.size(); i < count; i += width) {
        Real3 ahead = zero;
        Real3 behind = zero;
        Real all = 0;
        for (const auto& [step, pulls] : ways) {
            const Real onwards = Row<const float>{pulls}[i];
            const Real backwards = Row<const float>{pulls - step}[i];
            ahead += position.shifted(step)[i] * onwards;
            behind += position.shifted(-step)[i] * backwards;
            all += onwards + backwards;
        }
        const Real3 acceleration = (ahead + behind - position[i] * all) * inverse_mass[i] + broadcast(gravity);
        velocity.set(i, select(inverse_mass[i] > 0, velocity[i] + acceleration * h, zero));
    }
}

void accelerate(soft::Body& body, soft::Forces& forces, float h, Vec3 gravity) {
    const soft::Truss& truss = *body.truss;
    const float damper = damper_time * truss.recipe->damping / (truss.recipe->rate * h);
    for (std::size_t direction = 0; direction < soft::direction_count; ++direction) {
        const soft::Family& family = truss.families[direction];
        measure(body, family, forces);
        if (family.taut_to - family.taut_from < family.end) {
            pull<true>(body, direction, forces, damper, 0, family.taut_from);
            pull<true>(body, direction, forces, damper, family.taut_to, family.end);
        }
        pull<false>(body, direction, forces, damper, family.taut_from, family.taut_to);
    }
    gather(body, forces, h, gravity);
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
    return soft::sum(mean);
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
    // Past a family's end, the pulls of another truss must not linger.
    if (layout != truss.recipe->layout) {
        layout = truss.recipe->layout;
        lengths = Column(truss.mass.size());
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
