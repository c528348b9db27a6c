#include "models/vehicle/ground_cache.hpp"

#include "core/prefetch.hpp"

#include <limits>

namespace crumple::vehicle {
namespace {

constexpr float look_ahead = 0.5f;  // s
constexpr float farthest_look = 12; // m
constexpr float margin = 0.6f;      // m
constexpr std::size_t max_triangles = 384;
constexpr std::uint32_t retry_steps = 30;

std::vector<physics::Triangle>& empty_scratch() {
    thread_local std::vector<physics::Triangle> triangles;
    triangles.clear();
    return triangles;
}

} // namespace

bool GroundCache::cover(const physics::Scene& scene, const Bounds& needed, Vec3 velocity) {
    if (contains(box_, needed) && revision_ == scene.fixed_revision()) {
        return true;
    }
    if (steps_until_retry_ > 0) {
        --steps_until_retry_;
        return false;
    }
    const Vec3 ahead = clamp(velocity * look_ahead, splat(-farthest_look), splat(farthest_look));
    box_ = grown(swept(needed, ahead), margin);
    revision_ = scene.fixed_revision();
    curved_.clear();
    std::vector<physics::Triangle>& triangles = empty_scratch();
    if (!scene.collect_fixed(box_, everything_solid, max_triangles, triangles, curved_)) {
        box_ = {};
        steps_until_retry_ = retry_steps;
        return false;
    }
    keep(triangles);
    return true;
}

void GroundCache::cover_exactly(const physics::Scene& scene, std::span<const Bounds> boxes) {
    box_ = {};
    curved_.clear();
    std::vector<physics::Triangle>& triangles = empty_scratch();
    for (const Bounds& box : boxes) {
        scene.collect_fixed(box, everything_solid, std::numeric_limits<std::size_t>::max(), triangles, curved_);
    }
    keep(triangles);
}

void GroundCache::prefetch() const {
    crumple::prefetch(std::as_bytes(blocks()));
    crumple::prefetch(std::as_bytes(triangle_infos()));
}

void GroundCache::keep(std::span<const physics::Triangle> triangles) {
    blocks_.resize((triangles.size() + lane_count - 1) / lane_count);
    triangle_infos_.resize(triangles.size());
    for (std::size_t i = 0; i < triangles.size(); ++i) {
        const physics::Triangle& triangle = triangles[i];
        TriangleBlock& block = blocks_[i / lane_count];
        block.a.set(i % lane_count, triangle.a);
        block.b.set(i % lane_count, triangle.b);
        block.c.set(i % lane_count, triangle.c);
        triangle_infos_[i] = {normalized(cross(triangle.b - triangle.a, triangle.c - triangle.a), {}), triangle.body,
                              triangle.material.friction, triangle.material.surface};
    }
}

} // namespace crumple::vehicle
