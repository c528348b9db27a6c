// The wheels of a batch against the triangles in their caches, in SIMD.
#pragma once

#include "models/vehicle/ground/survey.hpp"
#include "models/vehicle/surfaces.hpp"

namespace crumple::vehicle {

/// m. The length of a cast that finds nothing.
inline constexpr float no_ground = 1e6f;

/// A wheel stands if its ground is within this of level with the chassis.
inline constexpr float standing_cosine = 0.7f;

/// One wheel's nearest hit in each lane, in the order in which two hits are ranked.
struct HitLanes {
    Lanes length, body, normal_y, normal_x, normal_z, friction, surface;
};

inline Surface surface_of(float number) { return static_cast<Surface>(static_cast<std::uint8_t>(number)); }

/// One bit for each of some triangles.
using TriangleSet = std::uint64_t;
inline constexpr std::size_t triangles_in_set = 64;

struct RayCasts {
    const Survey& survey;
    const ChassisExchange& chassis;
    std::span<const GroundCache> caches;
    const SurfaceTable& surfaces;
    LaneSet lanes;
    LaneSet plain; ///< Those that have only smooth ground to stand on.
};

struct CastKernels {
    /// Sets `hits` for each wheel. Returns the plain lanes that stand on what their rays have found, and sets their
    /// ground.
    LaneSet (*cast_rays)(const RayCasts& casts, Batch& batch, std::span<HitLanes> hits);
    /// Finds which triangles of one set, from `first` on, may lie under each cylinder.
    void (*cull)(const GroundCache& cache, std::size_t first, const Frame& frame, std::span<const Probe> probes,
                 std::span<TriangleSet> under);
};

CastKernels cast_kernels_for(Simd simd);

} // namespace crumple::vehicle
