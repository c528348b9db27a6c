#pragma once

#include "report.hpp"

#include <crumple/body.hpp>
#include <crumple/error.hpp>

#include <filesystem>
#include <memory>
#include <span>

namespace crumple::bench {

/// A fixed mesh, and dynamic boxes of one size.
struct RayScene {
    MeshShape ground;
    std::vector<Pose> boxes;
    Vec3 half_extents;
};

/// One system that holds such a scene.
class RayCaster {
public:
    virtual ~RayCaster() = default;
    /// Finds each ray's nearest hit, with its body and its normal.
    virtual void cast(std::span<const Ray> rays) = 0;
    /// Of one ray of the last cast, or its length for a miss.
    virtual float distance(std::size_t ray) const = 0;
};

std::unique_ptr<RayCaster> jolt_ray_caster(const RayScene& scene);

/// Batches of rays among cars, on the hills of `fleet` and on the desert track in `data`, against Jolt.
Status rays(const std::filesystem::path& data, const Setup& setup, Report& report);

} // namespace crumple::bench
