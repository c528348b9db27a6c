// On a regular grid the beams of one direction join the column of nodes to a shifted copy of itself, so they need no
// gathers and no scatters.
#include "soft/kernel.hpp"

#include "core/simd.hpp"

#include <numeric>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "soft/kernel.cpp"
#include <hwy/foreach_target.h>

#include "core/real-inl.hpp"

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

/// The address of a column. Held in a local, it need not be read again after every store.
template <class Float> struct Row {
    Float* values;

    HWY_INLINE Real operator[](std::size_t i) const { return hn::LoadU(Floats(), values + i); }
    HWY_INLINE void set(std::size_t i, Real value) const { hn::StoreU(value.raw, Floats(), values + i); }
};

template <class Float> struct Row3 {
    Row<Float> x, y, z;

    HWY_INLINE Real3 operator[](std::size_t i) const { return {x[i], y[i], z[i]}; }
    HWY_INLINE void set(std::size_t i, const Real3& value) const {
        x.set(i, value.x);
        y.set(i, value.y);
        z.set(i, value.z);
    }
};

HWY_INLINE Row<float> row(soft::Column& column) { return {column.data()}; }
HWY_INLINE Row<const float> row(const soft::Column& column) { return {column.data()}; }
HWY_INLINE Row3<float> row(soft::Column3& column, std::size_t first = 0) {
    return {{column.x.data() + first}, {column.y.data() + first}, {column.z.data() + first}};
}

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

// A family takes three short loops. In one long one, the processor would spend its time waiting for the square root and
// then for the division.

/// Leaves each beam's span in `forces.of_beams`, and its length in `forces.lengths`.
void measure(soft::Body& body, const soft::Family& family, soft::Forces& forces) {
    const Row3 from = row(body.position);
    const Row3 to = row(body.position, family.step);
    const Row3 spans = row(forces.of_beams, forces.lead);
    const Row lengths = row(forces.lengths);
    for (std::size_t i = 0, count = family.stiffness.size(); i < count; i += width) {
        const Real3 span = to[i] - from[i];
        spans.set(i, span);
        lengths.set(i, sqrt(max(dot(span, span), 1e-12f)));
    }
}

/// Turns the spans from `first` to `end` into what each beam does to its lower node.
template <bool HasSlack>
void pull(soft::Body& body, std::size_t direction, soft::Forces& forces, float damper, std::size_t first,
          std::size_t end) {
    const soft::Family& family = body.truss->families[direction];
    soft::Beams& beams = body.beams[direction];
    const Row3 spans = row(forces.of_beams, forces.lead);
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
            spans.set(i, spans[i] * ((force + drag) / now));
        }
        at.set(forces.damped, damped);
    }
}

/// Adds a family's forces to the nodes at both ends.
void gather(const soft::Family& family, soft::Forces& forces) {
    const Row3 total = row(forces.on_nodes);
    const Row3 starting = row(forces.of_beams, forces.lead);
    const Row3 ending = row(forces.of_beams, forces.lead - family.step);
    for (std::size_t i = 0, count = family.stiffness.size(); i < count; i += width) {
        total.set(i, total[i] + (starting[i] - ending[i]));
    }
}

void accelerate(soft::Body& body, soft::Forces& forces, float h, Vec3 gravity) {
    const soft::Truss& truss = *body.truss;
    const std::size_t count = truss.mass.size();
    const float damper = damper_time * truss.recipe->damping / (truss.recipe->rate * h);
    for (std::size_t direction = 0; direction < soft::direction_count; ++direction) {
        const soft::Family& family = truss.families[direction];
        measure(body, family, forces);
        pull<true>(body, direction, forces, damper, 0, family.taut_from);
        pull<false>(body, direction, forces, damper, family.taut_from, family.taut_to);
        pull<true>(body, direction, forces, damper, family.taut_to, count);
        gather(family, forces);
    }
    const Row3 total = row(forces.on_nodes);
    const Row3 velocity = row(body.velocity);
    const Row inverse_mass = row(truss.inverse_mass);
    const Real3 zero = broadcast({});
    for (std::size_t i = 0; i < count; i += width) {
        const Real3 acceleration = total[i] * inverse_mass[i] + broadcast(gravity);
        velocity.set(i, select(inverse_mass[i] > 0, velocity[i] + acceleration * h, zero));
        total.set(i, zero);
    }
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
    return {soft::sum(mean.x), soft::sum(mean.y), soft::sum(mean.z)};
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
    const std::size_t wanted = whole_lanes(truss.families.back().step);
    if (on_nodes.x.size() != truss.mass.size() || lead != wanted) {
        lead = wanted;
        on_nodes = Column3(truss.mass.size());
        lengths = Column(truss.mass.size());
        of_beams = Column3(lead + truss.mass.size());
    }
    plastic = {};
    damped = {};
}

Kernels kernels_for(Simd simd) { return {CRUMPLE_KERNEL(simd, accelerate), CRUMPLE_KERNEL(simd, advance), CRUMPLE_KERNEL(simd, measure_cells)}; }

float sum(const Lanes& lanes) { return std::accumulate(lanes.values.begin(), lanes.values.end(), 0.0f); }

} // namespace crumple::soft
#endif
