#include "world/nearness.hpp"

namespace crumple::world {
namespace {

constexpr float near_margin = 0.05f; // m
/// A body's room holds this much of its way, and this much on every side.
constexpr float room_ahead = 0.25f; // s
constexpr float room_around = 0.5f; // m
constexpr float longest_room = 12;  // m

} // namespace

const Proximity& Nearness::find(const physics::Scene& scene, const vehicle::Fleet& fleet, bool has_structures, float dt,
                                Jobs& jobs) {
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
    std::atomic<bool> escaped = rooms_.size() != bodies.size();
    boxes_.resize(bodies.size());
    rooms_.resize(bodies.size());
    jobs.for_each_run(bodies.size(), physics::bodies_per_run, [&](std::size_t first, std::size_t end) {
        bool inside = true;
        for (std::size_t i = first; i < end; ++i) {
            boxes_[i] = scene.reach(bodies[i], overhangs_[bodies[i]] + near_margin, dt);
            inside &= contains(rooms_[i], boxes_[i]);
        }
        if (!inside) {
            escaped = true;
        }
    });
    if (escaped) {
        jobs.for_each_run(bodies.size(), physics::bodies_per_run, [&](std::size_t first, std::size_t end) {
            for (std::size_t i = first; i < end; ++i) {
                const Vec3 way = scene.motion(bodies[i]).linear_velocity * room_ahead;
                rooms_[i] = swept(grown(boxes_[i], room_around), clamp(way, splat(-longest_room), splat(longest_room)));
            }
        });
        proximity_.survey(rooms_);
    }
    proximity_.narrow(bodies, boxes_);
    return proximity_;
}

} // namespace crumple::world
