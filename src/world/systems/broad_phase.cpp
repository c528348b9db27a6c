#include "world/systems/broad_phase.hpp"

namespace crumple::world {
namespace {

constexpr float near_margin = 0.05f; // m
/// A fattened box covers this much of its body's travel, and has this margin on every side.
constexpr float fat_time = 0.25f;   // s
constexpr float fat_margin = 0.5f;  // m
constexpr float longest_sweep = 12; // m

} // namespace

const Proximity& BroadPhase::find(const physics::Scene& scene, const vehicle::Fleet& fleet, bool has_structures,
                                  float dt, Jobs& jobs) {
    const std::span<const physics::BodyId> bodies =
        fleet.batches().empty() && !has_structures ? std::span<const physics::BodyId>() : scene.moving_bodies();
    overhangs_.assign(bodies.empty() ? 0 : bodies.back() + 1, 0);
    for (const vehicle::Batch& batch : fleet.batches()) {
        for (const vehicle::LaneBody& lane_body : batch.setup->lane_bodies) {
            if (lane_body.body != physics::no_body) {
                overhangs_[lane_body.body] = lane_body.overhang;
            }
        }
    }
    std::atomic<bool> escaped = fat_boxes_.size() != bodies.size();
    boxes_.resize(bodies.size());
    fat_boxes_.resize(bodies.size());
    jobs.for_each_run(bodies.size(), physics::bodies_per_run, [&](std::size_t first, std::size_t end) {
        bool inside = true;
        for (std::size_t i = first; i < end; ++i) {
            boxes_[i] = scene.reach(bodies[i], overhangs_[bodies[i]] + near_margin, dt);
            inside &= contains(fat_boxes_[i], boxes_[i]);
        }
        if (!inside) {
            escaped = true;
        }
    });
    if (escaped) {
        jobs.for_each_run(bodies.size(), physics::bodies_per_run, [&](std::size_t first, std::size_t end) {
            for (std::size_t i = first; i < end; ++i) {
                const Vec3 travel = scene.motion(bodies[i]).linear_velocity * fat_time;
                fat_boxes_[i] =
                    swept(grown(boxes_[i], fat_margin), clamp(travel, splat(-longest_sweep), splat(longest_sweep)));
            }
        });
        proximity_.find_candidates(fat_boxes_);
    }
    proximity_.filter_candidates(bodies, boxes_);
    return proximity_;
}

} // namespace crumple::world
