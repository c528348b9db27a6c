// On a regular grid the beams of one direction join the column of nodes to a shifted copy of itself, so they need no
// gathers and no scatters.
#include "models/structure/kernel.hpp"

#include "core/simd.hpp"
#include "platform/compiler.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "models/structure/kernel.cpp"
#include <hwy/foreach_target.h>

#include "models/structure/rows-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace crumple::HWY_NAMESPACE {
namespace {

/// The limits of a beam's rest length, as fractions of its original length.
constexpr float min_rest_length = 0.25f;
constexpr float max_rest_length = 2.5f;
/// The time constant of a damper at full damping, in substeps. More would not be stable.
constexpr float damper_time = 0.3f;
/// A damper's force is limited to this fraction of the beam's strength, so that the beams still stop a fast crash.
constexpr float damper_limit = 0.25f;
/// A beam with slack loses this much damping. Otherwise a bumper would be as stiff as its damper.
constexpr float damper_relief = 0.75f;

/// Plastic flow, hardening and breaking of the beams at `i` that are past their limit. Returns the work done.
HWY_NOINLINE Real plastic_flow(const structure::StructureParams& params, const structure::BeamGroup& group,
                               structure::BeamState& beams, std::size_t i, Real force) {
    const Real limit = row(beams.limit)[i];
    const Mask yields = abs(force) > limit;
    const Real stiffness = row(group.stiffness)[i];
    const Real before = row(beams.rest)[i];
    const Real shortest = min(before, row(group.slack)[i] + min_rest_length * group.length);
    const Real longest = max(before, max_rest_length * group.length);
    const Real rest =
        select(yields, clamp(before + (force - copy_sign(limit, force)) / stiffness, shortest, longest), before);

    const Mask breaks = yields & (rest > group.length * (1 + params.break_strain));
    const Real integrity = select(breaks, structure::broken_strength, row(beams.integrity)[i]);
    const Real crushed = max(1 - rest * (1 / group.length), 0);
    row(beams.rest).set(i, rest);
    row(beams.integrity).set(i, integrity);
    row(beams.limit)
        .set(i, select(yields, row(group.strength)[i] * integrity * (1 + crushed * params.hardening), limit));
    return when(yields, (force - stiffness * (rest - before)) * (rest - before));
}

/// One pass over the nodes, which keeps each row of them in registers while it works through their beams.
class BeamPass {
public:
    BeamPass(structure::NodeBody& body, structure::Forces& forces, float h, Vec3 gravity)
        : body_(body), truss_(*body.truss), forces_(forces), position_(row(body.position)), h_(h), gravity_(gravity),
          damper_(damper_time * truss_.params->damping / (truss_.params->rate * h)) {
        for (std::size_t direction = 0; direction < structure::direction_count; ++direction) {
            const structure::BeamGroup& group = truss_.beam_groups[direction];
            structure::BeamState& beams = body.beams[direction];
            groups_[direction] = {static_cast<std::ptrdiff_t>(group.step),
                                  row(group.stiffness),
                                  row(group.slack),
                                  row(group.relief),
                                  row(beams.rest),
                                  row(beams.length),
                                  row(beams.limit),
                                  row(forces.tensions[direction])};
        }
    }

    /// Incoming beams are summed one row late, by when their forces have reached the cache.
    HWY_INLINE void run() {
        const std::size_t count = truss_.mass.size();
        Load late{broadcast({})};
        for (std::size_t i = 0; i < count; i += width) {
            const std::size_t last = std::max(i, width) - width;
            const Real3 leaving = truss_.has_slack[i / lane_count] ? outgoing_force<true>(i, last, late)
                                                                   : outgoing_force<false>(i, last, late);
            if (i > 0) {
                accelerate_row(last, late);
            }
            late = {leaving};
        }
        for (const GroupRows& rows : groups_) {
            add_arriving(rows, count - width, late);
        }
        accelerate_row(count - width, late);
    }

private:
    /// The columns of one BeamGroup.
    struct GroupRows {
        std::ptrdiff_t step;
        Row<const float> stiffness, slack, relief;
        Row<float> rest, length, limit, tensions;
    };
    struct Span {
        Real3 along;
        Real length;
    };
    /// The force on a row of nodes is `sum - position * tensions`.
    struct Load {
        Real3 sum;
        Real tensions = 0;
    };

    HWY_INLINE Span measure(const GroupRows& rows, std::size_t i, const Real3& from) const {
        const Real3 along = position_.shifted(rows.step)[i] - from;
        return {along, sqrt(max(dot(along, along), 1e-12f))};
    }

    template <bool HasSlack> HWY_INLINE static Real tension(const GroupRows& rows, std::size_t i, Real length) {
        const Real stretch = length - rows.rest[i];
        const Real taut = rows.stiffness[i] * stretch;
        return HasSlack ? taut - rows.relief[i] * clamp(stretch, -rows.slack[i], 0) : taut;
    }

    /// N/m: the force of spring and damper, over the length.
    template <bool HasSlack>
    HWY_INLINE Real tension_per_length(std::size_t direction, std::size_t i, Real length, Real& damped) {
        const GroupRows& rows = groups_[direction];
        Real force = tension<HasSlack>(rows, i, length);
        if (HWY_UNLIKELY(any(abs(force) > rows.limit[i]))) {
            const Slice at{i % lane_count};
            const Real work =
                plastic_flow(*truss_.params, truss_.beam_groups[direction], body_.beams[direction], i, force);
            at.set(forces_.plastic, at(forces_.plastic) + work);
            force = tension<HasSlack>(rows, i, length);
        }
        const Real growth = length - rows.length[i];
        const Real stiffness = HasSlack ? rows.stiffness[i] - rows.relief[i] * damper_relief : rows.stiffness[i];
        const Real max_drag = rows.limit[i] * damper_limit;
        const Real drag = clamp(stiffness * damper_ * growth, -max_drag, max_drag);
        damped += drag * growth;
        rows.length.set(i, length);
        return (force + drag) / length;
    }

    HWY_INLINE void add_arriving(const GroupRows& rows, std::size_t i, Load& load) const {
        const Real per_length = Row<float>{rows.tensions.values - rows.step}[i];
        load.sum += position_.shifted(-rows.step)[i] * per_length;
        load.tensions += per_length;
    }

    /// Returns the force of the beams that leave row `i`. To hide the divider's latency, it also sums those that arrive
    /// at row `last`, and starts each square root one beam early.
    template <bool HasSlack> HWY_INLINE Real3 outgoing_force(std::size_t i, std::size_t last, Load& late) {
        const Real3 from = position_[i];
        Real3 sum = broadcast({});
        Real damped = 0;
        Span next = measure(groups_[0], i, from);
        CRUMPLE_UNROLL(13)
        for (std::size_t direction = 0; direction < structure::direction_count; ++direction) {
            const Span span = next;
            if (direction + 1 < structure::direction_count) {
                next = measure(groups_[direction + 1], i, from);
            }
            const Real per_length = tension_per_length<HasSlack>(direction, i, span.length, damped);
            groups_[direction].tensions.set(i, per_length);
            sum += span.along * per_length;
            add_arriving(groups_[direction], last, late);
        }
        const Slice at{i % lane_count};
        at.set(forces_.damped, at(forces_.damped) + damped);
        return sum;
    }

    HWY_INLINE void accelerate_row(std::size_t i, const Load& load) const {
        const Row3 velocity = row(body_.velocity);
        const Real inverse_mass = row(truss_.inverse_mass)[i];
        const Real3 acceleration = (load.sum - position_[i] * load.tensions) * inverse_mass + broadcast(gravity_);
        velocity.set(i, select(inverse_mass > 0, velocity[i] + acceleration * h_, broadcast({})));
    }

    structure::NodeBody& body_;
    const structure::Truss& truss_;
    structure::Forces& forces_;
    Row3<float> position_;
    float h_;
    Vec3 gravity_;
    float damper_;
    std::array<GroupRows, structure::direction_count> groups_;
};

void accelerate(structure::NodeBody& body, structure::Forces& forces, float h, Vec3 gravity) {
    BeamPass(body, forces, h, gravity).run();
}

Vec3 advance(structure::NodeBody& body, float h) {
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

void measure_cells(const structure::NodeBody& body, structure::Column& min_volumes) {
    const Row3<const float> position{row(body.position.x), row(body.position.y), row(body.position.z)};
    std::array<std::uint32_t, 8> steps{};
    for (std::uint32_t corner = 0; corner < 8; ++corner) {
        steps[corner] = body.layout().grid.corner(0, corner);
    }
    for (std::size_t i = 0; i < min_volumes.size(); i += width) {
        Real smallest = std::numeric_limits<float>::max();
        CRUMPLE_UNROLL(8)
        for (unsigned corner = 0; corner < 8; ++corner) {
            const auto edge = [&](unsigned to) { return position[i + steps[to]] - position[i + steps[corner]]; };
            const auto [a, b, c] = structure::neighbours_of(corner);
            smallest = min(smallest, dot(edge(a), cross(edge(b), edge(c))));
        }
        row(min_volumes).set(i, smallest);
    }
}

} // namespace
} // namespace crumple::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace crumple::structure {

void Forces::prepare(const Truss& truss) {
    if (layout != truss.params->layout) {
        layout = truss.params->layout;
        tensions.fill(Column(truss.mass.size(), truss.longest_step()));
    }
    plastic = {};
    damped = {};
}

Kernels kernels_for(Simd simd) {
    return {CRUMPLE_KERNEL(simd, accelerate), node_contact_kernel(simd), CRUMPLE_KERNEL(simd, advance),
            CRUMPLE_KERNEL(simd, measure_cells), surface_kernels_for(simd)};
}

} // namespace crumple::structure
#endif
