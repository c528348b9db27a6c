#pragma once

#include "vehicle/ground_cache.hpp"
#include "vehicle/probe.hpp"

#include <crumple/execution.hpp>

namespace crumple::vehicle {

/// Finds, as one bit for each triangle of a block, those that lie under each wheel. Returns those that may reach into
/// `hull`, a box in the chassis frame.
using Sift = std::uint32_t(const TriangleBlock& block, const Frame& frame, const Bounds& hull,
                           std::span<const Probe> probes, std::span<std::uint32_t> under);

Sift* sift_for(Simd simd);

} // namespace crumple::vehicle
