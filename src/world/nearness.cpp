#include "world/nearness.hpp"

namespace crumple::world {

const Proximity& Nearness::find(const physics::Scene& scene, const vehicle::Fleet& fleet, bool has_structures,
                                float dt) {
    constexpr float margin = 0.05f; // m
    const std::span<const physics::BodyId> bodies =
        fleet.batches().empty() && !has_structures ? std::span<const physics::BodyId>() : scene.moving_bodies();
    overhangs_.assign(bodies.empty() ? 0 : bodies.back() + 1, 0);
    for (const vehicle::Batch& batch : fleet.batches()) {
        for (const vehicle::Occupant& occupant : batch.blueprint->occupants) {
            if (occupant.body != physics::no_body) {
                overhangs_[occupant.body] = occupant.overhang;
            }
        }
    }
    boxes_.clear();
    for (const physics::BodyId body : bodies) {
        const physics::Motion motion = scene.motion(body);
        const Bounds box = scene.bounds(body);
        const float swing = std::min(length(motion.angular_velocity) * dt, 1.0f) * length(half_extents(box));
        boxes_.push_back(swept(grown(box, overhangs_[body] + swing + margin), motion.linear_velocity * dt));
    }
    proximity_.find(bodies, boxes_);
    return proximity_;
}

} // namespace crumple::world
