#pragma once

#include "scenes/scenes.hpp"
#include "support/expect.hpp"

#include <algorithm>
#include <cmath>

namespace crumple::test {

/// A world with a floor, and short ways to say what tests keep saying.
struct Track {
    World world;
    Entity floor;
    std::vector<Event> events; ///< All since the start.

    explicit Track(const WorldConfig& config = {.sleeping = false}, const Execution& execution = {})
        : world(must(World::create(config, execution))), floor(must(world.spawn("Floor", scenes::floor()))) {}

    Entity spawn(const Components& components, std::string_view name = {}) {
        return must(world.spawn(name, components));
    }

    Entity add_car(const VehicleDesc& desc = {}, const Pose& pose = {{0, scenes::ride_height, 0}}) {
        return spawn({.transform = Transform3D{pose.position, pose.rotation}, .vehicle = Vehicle{.overrides = desc}});
    }

    void keep_events() {
        events.insert(events.end(), world.events().begin(), world.events().end());
        world.clear_events();
    }

    void step(std::uint32_t frames = 1) {
        keep_events();
        must(world.step(frames));
        keep_events();
    }

    void run(float seconds) { step(static_cast<std::uint32_t>(std::lround(seconds * world.config().tick_rate))); }

    /// Holds analog inputs for a while.
    void drive(Entity car, VehicleInput input, float seconds) {
        input.analog = true;
        must(world.set_input(car, input));
        run(seconds);
    }

    std::vector<Event> events_of(EventKind kind) {
        keep_events();
        std::vector<Event> found;
        std::ranges::copy_if(events, std::back_inserter(found), [&](const Event& event) { return event.kind == kind; });
        return found;
    }

    EntityState state(Entity entity) const { return must(world.state(entity)); }
    Telemetry telemetry(Entity car) const { return must(world.telemetry(car)); }
    DamageState damage(Entity entity) const { return must(world.damage(entity)); }
};

} // namespace crumple::test
