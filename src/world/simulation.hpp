// The implementation of World: its state, its rigid bodies and its systems.
#pragma once

#include "world/profiler.hpp"
#include "world/systems/bumps.hpp"
#include "world/systems/crush/crushes.hpp"
#include "world/systems/cutouts.hpp"
#include "world/systems/hits.hpp"
#include "world/systems/scrapes.hpp"
#include "world/systems/stand_ins.hpp"
#include "world/systems/structures.hpp"
#include "world/systems/tearing.hpp"
#include "world/systems/vessel_impacts.hpp"
#include "world/view/debug_lines.hpp"
#include "world/view/view.hpp"

namespace crumple::world {

/// An in-memory snapshot.
struct Saved {
    State state;
    physics::SavedScene scene;
    std::vector<Motions::Placed> placings;
    std::uint64_t events_before = 0; ///< How many its world had reported.
};

struct Simulation {
    Simulation(std::unique_ptr<Jobs> own_jobs, std::unique_ptr<physics::Scene> own_scene, Simd simd);
    Simulation(const Simulation&) = delete;
    Simulation& operator=(const Simulation&) = delete;
    ~Simulation();

    std::unique_ptr<Jobs> jobs;
    std::unique_ptr<physics::Scene> scene;
    State state;
    Globals& globals = state.globals;
    Registry& entities = state.entities;
    AssetCache assets;
    Events events{globals};

    // Each system has its own store, what it reads, and working memory on which no result depends. It uses only those
    // that stand above it here.
    Water water;
    Dents dents;
    Motions motions;
    Queries queries;
    Sensors sensors;
    Cutouts cutouts;
    Panes panes;
    Vehicles vehicles;
    ArcadeCars arcade;
    Cars cars;
    Vessels vessels;
    Wading wading;
    Flotation flotation;
    VesselImpacts vessel_impacts;
    Bodies bodies;
    Drivers drivers;
    Forces forces;
    Joints joints;
    Parts parts;
    Scrapes scrapes;
    Structures structures;
    Crushes crushes;
    Bumps bumps;
    Editor editor;
    StandIns stand_ins;
    Debris debris;
    Damage damage;
    Hits hits;
    Tearing tearing;
    View view;
    DebugLines debug_lines;

    Profiler profiler;

    std::vector<Contact> contacts; ///< As the host last asked for them.
    physics::SavedScene empty_scene;

    // For replicators, which must correct their replicas after a restore.
    std::uint64_t restores = 0;
    std::vector<std::weak_ptr<const Entity>> claimed_replicas;

    void configure(const WorldConfig& config);
    std::uint64_t hash() const;
    void save(Saved& saved) const;
    /// It leaves the events alone.
    void restore(const Saved& saved);
};

/// Gives higher layers access to a World's Simulation.
struct Access {
    static Simulation& of(World& world) { return *world.simulation_; }
};

} // namespace crumple::world
