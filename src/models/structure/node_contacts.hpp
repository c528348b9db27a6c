// Contacts of single nodes with fixed faces. This common case needs no weights and no second iteration.
#pragma once

#include "models/structure/node_body.hpp"

#include <crumple/execution.hpp>

namespace crumple::structure {

/// At most one contact for each of `lane_count` consecutive nodes, so that the kernel needs no gathers.
struct NodeContactRow {
    std::uint32_t first_node = 0;
    std::uint32_t taken = 0; ///< One bit for each lane. The others have no normal, and do nothing.
    Lanes3 normal;
    Lanes height; ///< Of the face along its normal, from the structure's origin.
    Lanes friction;
    Lanes3 slip;  ///< The node's velocity after the last substep.
    Lanes3 total; ///< N s, on the node.
    Lanes loss;   ///< J
};

/// Stops every node that would cross its face in the next `1 / inverse_h` seconds. Returns the impulse on the body.
using NodeContactKernel = Vec3(NodeBody& body, std::span<NodeContactRow> rows, float inverse_h);
NodeContactKernel* node_contact_kernel(Simd simd);

/// m. Penetration that is allowed, so that rounding does not cause jitter.
inline constexpr float contact_slop = 5e-4f;
/// The fraction of further penetration that a substep removes, and the maximum speed for that in m/s. Bodies that start
/// overlapped drift apart rather than explode.
inline constexpr float contact_recovery = 0.2f;
inline constexpr float max_recovery_speed = 0.5f;

} // namespace crumple::structure
