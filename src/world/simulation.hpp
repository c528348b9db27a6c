// What stands behind a World. The files of this folder are free functions over it, one topic to a file.
#pragma once

#include "arcade/grid.hpp"
#include "arcade/stepper.hpp"
#include "soft/stepper.hpp"
#include "vehicle/stepper.hpp"
#include "vessel/step.hpp"
#include "world/gallery.hpp"
#include "world/journal.hpp"
#include "world/nearness.hpp"
#include "world/state.hpp"

namespace crumple::world {

struct Simulation {
    explicit Simulation(const Execution& execution)
        : jobs(execution), simd(execution.simd), stepper(execution.simd), soft_stepper(execution.simd),
          traffic_stepper(execution.simd), gallery(execution.simd) {}

    Jobs jobs;
    Simd simd;
    WaterSurface water_surface;
    State state;
    std::unique_ptr<physics::Scene> scene;

    // What a step gives out.
    std::vector<Event> events;
    Journal journal;
    std::vector<Contact> contacts;
    std::set<Index> departed; ///< Removed since the contacts were solved. Another entity may have the index by now.

    // Caches and working memory, on which no result depends.
    Library library;
    Nearness nearness;
    vehicle::Stepper stepper;
    soft::Stepper soft_stepper;
    arcade::Stepper traffic_stepper;
    std::vector<arcade::Obstacle> obstacles;
    arcade::Grid threats; ///< The rigid bodies that stand-ins look out for.
    std::vector<arcade::Circle> threat_circles;
    std::vector<Index> near_threats;
    Gallery gallery;
    std::vector<damage::Push> pushes;
    std::vector<damage::Episode> finished;
    std::vector<vessel::Outcome> outcomes; ///< For each boat.
    mutable std::vector<vessel::Ripple> ripples;
    physics::SavedScene empty_scene;

    float dt() const { return 1 / state.config.tick_rate; }
    const Object& object(Index index) const { return state.registry->objects[index]; }
    /// References to objects taken before this call may go on showing old values.
    Object& edit(Index index) { return state.registry.edit().objects[index]; }
    const Record& record(Index index) const { return *object(index).record; }
    Entity entity(Index index) const {
        return object(index).record ? Entity{index, object(index).generation} : Entity{};
    }
    bool exists(Entity handle) const {
        return handle && handle.index < state.registry->objects.size() && entity(handle.index) == handle;
    }

    Event& emit(EventKind kind, Entity about, Entity other = {}) {
        return events.emplace_back(Event{kind, state.frame, about, other});
    }
};

struct Saved {
    State state;
    physics::SavedScene scene;
    std::uint64_t events_before = 0; ///< How many its world had reported.
};

/// Lets the layers above see behind a World.
struct Access {
    static Simulation& of(World& world) { return *world.simulation_; }
};

void save(const Simulation& sim, Saved& saved);
/// It leaves the events alone.
void restore(Simulation& sim, const Saved& saved);
void configure_scene(Simulation& sim);

/// The index behind a handle that came from outside.
Result<Index> resolve(const Simulation& sim, Entity entity);

} // namespace crumple::world
