// The least that a host can be: a flat road, and one rigid body of its own.
#pragma once

#include "support/track.hpp"

#include <crumple/host.hpp>

namespace crumple::test {

/// The plane y = `height`, which answers with `kind`.
inline GroundFinder road(GroundHit kind = {}, float height = 0) {
    return [=](std::span<const GroundQuery> queries, std::span<GroundHit> hits) {
        for (std::size_t i = 0; i < queries.size(); ++i) {
            hits[i] = kind;
            hits[i].distance = (height - queries[i].ray.origin.y) / queries[i].ray.direction.y;
            hits[i].hit = hits[i].distance >= 0;
        }
    };
}

/// A sedan in a world with nothing else in it.
struct Guest {
    static constexpr float dt = 1.0f / 60;

    World world;
    HostBridge bridge{world};
    Entity car;

    explicit Guest(const Execution& execution = {})
        : world(must(World::create({.sleeping = false}, execution))),
          car(must(world.spawn("Car", scenes::sedan({{0, scenes::ride_height, 0}})))) {}

    StepImpulses run(int steps, const GroundFinder& ground = road()) {
        StepImpulses last;
        while (steps-- > 0) {
            last = must(bridge.step(ground));
        }
        return last;
    }

    EntityState state() const { return must(world.state(car)); }
};

} // namespace crumple::test
