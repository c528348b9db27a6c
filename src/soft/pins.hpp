// Single nodes against something fixed: the usual contacts, which need no weights and no second pass.
#pragma once

#include "soft/body.hpp"

#include <crumple/execution.hpp>

namespace crumple::soft {

/// At most one pin for each of `lane_count` nodes in a row, so that a kernel reads their columns as they lie.
struct PinRow {
    std::uint32_t first_node = 0;
    std::uint32_t taken = 0; ///< One bit for each lane. The others have no normal, and do nothing.
    Lanes3 normal;
    Lanes height; ///< Of the face along its normal, from the structure's origin.
    Lanes friction;
    Lanes3 slip;  ///< The node's velocity after the last substep.
    Lanes3 total; ///< N s, on the node.
    Lanes loss;   ///< J
};

/// Stops every node that would cross its face in the next `1 / per_second` seconds. Returns the impulse on the body.
using PinKernel = Vec3(Body& body, std::span<PinRow> rows, float per_second);
PinKernel* pin_kernel_for(Simd simd);

/// m. A point may stay this far behind a face, so that rounding does not keep it hopping.
inline constexpr float contact_slop = 5e-4f;
/// The share of any further depth that a substep undoes, and the greatest speed for that in m/s. Bodies that start
/// inside each other drift apart rather than explode.
inline constexpr float contact_recovery = 0.2f;
inline constexpr float greatest_recovery = 0.5f;

} // namespace crumple::soft
