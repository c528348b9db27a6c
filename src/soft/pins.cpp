#include "soft/pins.hpp"

#include "core/simd.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "soft/pins.cpp"
#include <hwy/foreach_target.h>

#include "soft/rows-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace crumple::HWY_NAMESPACE {
namespace {

/// The least speed at which a node has to leave its face. Negative while there is a gap to close.
HWY_INLINE Real least_parting(Real gap, float per_second) {
    const Real sunk = max(-soft::contact_slop - gap, 0);
    return min(sunk * (soft::contact_recovery * per_second), soft::greatest_recovery) - max(gap, 0) * per_second;
}

/// The share of a sliding velocity that friction takes away, when it can take `most`.
HWY_INLINE Real gripped(const Real3& sliding, Real most, Mask presses) {
    const Real speed_squared = dot(sliding, sliding);
    const Mask slides = presses & (speed_squared > square(most));
    return any(slides) ? select(slides, most / sqrt(speed_squared), when(presses, 1)) : when(presses, 1);
}

Vec3 solve_pins(soft::Body& body, std::span<soft::PinRow> rows, float per_second) {
    const Row3 position = row(body.position);
    const Row3 velocity = row(body.velocity);
    const Row mass = row(body.truss->mass);
    Lanes3 on_body;
    for (Slice at; at.first < lane_count; at.first += width) {
        Real3 sum = broadcast({});
        for (soft::PinRow& pins : rows) {
            if ((pins.taken >> at.first & ((1U << width) - 1)) == 0) {
                continue;
            }
            const std::size_t i = pins.first_node + at.first;
            const Real3 normal = at(pins.normal);
            const Real3 before = velocity[i];
            const Real parting = dot(before, normal);
            const Real lift = max(least_parting(dot(position[i], normal) - at(pins.height), per_second) - parting, 0);
            const Mask presses = lift > 0;
            const Real3 sliding = before - normal * parting;
            const Real3 change = normal * lift - sliding * gripped(sliding, at(pins.friction) * lift, presses);
            const Real3 after = select(presses, before + change, before);
            const Real3 impulse = change * mass[i];
            velocity.set(i, after);
            at.set(pins.total, at(pins.total) + impulse);
            at.set(pins.loss, at(pins.loss) - dot(impulse, at(pins.slip) + after) * 0.5f);
            at.set(pins.slip, after);
            sum += impulse;
        }
        at.set(on_body, sum);
    }
    return sum(on_body);
}

} // namespace
} // namespace crumple::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace crumple::soft {

PinKernel* pin_kernel_for(Simd simd) { return CRUMPLE_KERNEL(simd, solve_pins); }

} // namespace crumple::soft
#endif
