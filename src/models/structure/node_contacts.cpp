#include "models/structure/node_contacts.hpp"

#include "core/simd.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "models/structure/node_contacts.cpp"
#include <hwy/foreach_target.h>

#include "models/structure/rows-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace crumple::HWY_NAMESPACE {
namespace {

/// The minimum separation speed. Negative while there is a gap to close.
HWY_INLINE Real min_separation_speed(Real gap, float inverse_h) {
    const Real depth = max(-structure::contact_slop - gap, 0);
    return min(depth * (structure::contact_recovery * inverse_h), structure::max_recovery_speed) -
           max(gap, 0) * inverse_h;
}

/// The fraction of the sliding velocity that friction removes, given a limit of `limit` in m/s.
HWY_INLINE Real friction_fraction(const Real3& sliding, Real limit, Mask presses) {
    const Real speed_squared = dot(sliding, sliding);
    const Mask slides = presses & (speed_squared > square(limit));
    return any(slides) ? select(slides, limit / sqrt(speed_squared), when(presses, 1)) : when(presses, 1);
}

Vec3 solve_node_contacts(structure::NodeBody& body, std::span<structure::NodeContactRow> rows, float inverse_h) {
    const Row3 position = row(body.position);
    const Row3 velocity = row(body.velocity);
    const Row mass = row(body.truss->mass);
    Lanes3 on_body;
    for (Slice at; at.first < lane_count; at.first += width) {
        Real3 sum = broadcast({});
        for (structure::NodeContactRow& contacts : rows) {
            if ((contacts.taken >> at.first & ((1U << width) - 1)) == 0) {
                continue;
            }
            const std::size_t i = contacts.first_node + at.first;
            const Real3 normal = at(contacts.normal);
            const Real3 before = velocity[i];
            const Real separation_speed = dot(before, normal);
            const Real normal_change = max(
                min_separation_speed(dot(position[i], normal) - at(contacts.height), inverse_h) - separation_speed, 0);
            const Mask presses = normal_change > 0;
            const Real3 sliding = before - normal * separation_speed;
            const Real3 change = normal * normal_change -
                                 sliding * friction_fraction(sliding, at(contacts.friction) * normal_change, presses);
            const Real3 after = select(presses, before + change, before);
            const Real3 impulse = change * mass[i];
            velocity.set(i, after);
            at.set(contacts.total, at(contacts.total) + impulse);
            at.set(contacts.loss, at(contacts.loss) - dot(impulse, at(contacts.slip) + after) * 0.5f);
            at.set(contacts.slip, after);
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
namespace crumple::structure {

NodeContactKernel* node_contact_kernel(Simd simd) { return CRUMPLE_KERNEL(simd, solve_node_contacts); }

} // namespace crumple::structure
#endif
