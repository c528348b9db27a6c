// The object behind a CrumpleWorld handle.
#pragma once

#include "handles.hpp"
#include "records.hpp"

#include <crumple/control.hpp>
#include <crumple/host.hpp>

namespace crumple::c {

struct WorldObject {
    static constexpr std::string_view kind = "world";
    enum class State { idle, busy, abandoned };

    WorldObject(std::unique_ptr<Executor> jobs, World made, ControlOptions options)
        : executor(std::move(jobs)), world(std::move(made)), controller(world, std::move(options)), bridge(world) {}

    std::atomic<State> state = State::idle;
    std::unique_ptr<Executor> executor;
    World world;
    Controller controller;
    HostBridge bridge;

    // Storage that the caller holds pointers or handles into.
    std::string replies, name;
    BodyBuild build;
    StepImpulses impulses;
    struct ListedModel {
        CrumpleModel handle = 0;
        std::shared_ptr<const Model> model;
        bool is_listed = false;
    };
    std::unordered_map<const Model*, ListedModel> models;

    /// Those of the last typed call that stepped.
    std::vector<Event> events, withdrawn_events;
    DVec3 events_origin; ///< What their points are measured from.
    void forget_events();
    /// Follows each frame of such a call: adds its events to those, and gives it to the log and the recording.
    void after_step();

    // Working memory, kept from one call to the next.
    std::vector<Entity> entities;
    std::vector<VehicleInput> inputs;
    std::vector<Pose> poses;
    std::vector<CrumpleMotion> motions;
    std::vector<Telemetry> telemetry;
    std::vector<const WheelTelemetry*> wheels;
    std::vector<CrumpleDamage> damage;
    std::vector<Pane> panes;
    std::vector<CrumpleMeshUpdate> mesh_updates;
    std::vector<std::byte> queries, hits;
    std::vector<CrumpleProxy> given_proxies;
    std::vector<Proxy> proxies;
    std::vector<std::shared_ptr<const void>> proxy_bodies; ///< Another thread may destroy their handles.
    std::vector<BodyMotion> hosted_motions;
    std::vector<HostContact> contacts;
};

/// Marks the world busy, if no other call has it.
Result<std::shared_ptr<WorldObject>> claim(CrumpleWorld handle);

/// The body of every function that takes a world.
template <class Work> CrumpleStatus with_world(CrumpleWorld handle, const Work& work) {
    return guarded([&]() -> Status {
        CRUMPLE_TRY_ASSIGN(const std::shared_ptr<WorldObject> self, claim(handle));
        try {
            Status status = work(*self);
            self->state = WorldObject::State::idle;
            return status;
        } catch (...) {
            self->state = WorldObject::State::abandoned;
            throw;
        }
    });
}

} // namespace crumple::c
