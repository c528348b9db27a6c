#pragma once

#include "models/vehicle/ground_cache.hpp"
#include "models/vehicle/probe.hpp"

#include <crumple/execution.hpp>

namespace crumple::vehicle {

/// One bit for each of some triangles.
using TriangleSet = std::uint64_t;
inline constexpr std::size_t triangles_in_set = 64;

/// Finds which of `count` triangles, from `blocks` on, lie under each wheel. Returns those that may reach into `hull`,
/// a box in the chassis frame.
using CullTriangles = TriangleSet(const TriangleBlock* blocks, std::size_t count, const Frame& frame,
                                  const Bounds& hull, std::span<const Probe> probes, std::span<TriangleSet> under);

CullTriangles* cull_triangles_for(Simd simd);

} // namespace crumple::vehicle
