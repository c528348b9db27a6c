#pragma once

#include "core/lanes.hpp"
#include "physics/scene.hpp"

#include <span>
#include <vector>

namespace crumple::vehicle {

/// Sixteen triangles of fixed bodies, in the world.
struct TriangleBlock {
    Lanes3 a, b, c;
};

/// Per-triangle data that the SIMD test does not need.
struct TriangleInfo {
    Vec3 normal;
    physics::BodyId body;
    float friction;
    Surface surface;
};

/// The static triangles around one vehicle. Four general ray casts would cost more than its whole step, so the scene is
/// queried again only when the vehicle leaves the cached box.
///
/// It is not state. It holds at least every triangle that overlaps the requested boxes, and no result may depend on
/// their order or on the extra ones.
class GroundCache {
public:
    /// Refills the cache if needed. False where the scenery has too many triangles to cache.
    bool cover(const physics::Scene& scene, const Bounds& needed, Vec3 velocity);

    /// The fallback for dense scenery: gathers exactly these boxes, for one step.
    void cover_exactly(const physics::Scene& scene, std::span<const Bounds> boxes);

    void prefetch() const;

    std::span<const TriangleBlock> blocks() const { return blocks_; }
    std::span<const TriangleInfo> triangle_infos() const { return triangle_infos_; }
    /// Fixed bodies with curved shapes, which have no triangles.
    std::span<const physics::BodyId> curved() const { return curved_; }

private:
    void keep(std::span<const physics::Triangle> triangles);

    Bounds box_;
    std::uint64_t revision_ = 0;
    std::uint32_t steps_until_retry_ = 0;
    std::vector<TriangleBlock> blocks_;
    std::vector<TriangleInfo> triangle_infos_;
    std::vector<physics::BodyId> curved_;
};

/// What wheels can stand on and a chassis can hit.
inline constexpr physics::Filter everything_solid;

} // namespace crumple::vehicle
