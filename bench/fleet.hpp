// Many cars on hills, in Crumple and in its peers.
#pragma once

#include "report.hpp"
#include "scenes/start.hpp"

#include <crumple/error.hpp>
#include <crumple/execution.hpp>
#include <crumple/structure.hpp>
#include <crumple/vehicle.hpp>

#include <memory>

namespace crumple::bench {

/// What every system is given. The peers take the sedan's size, mass, wheels and springs from `car`.
struct FleetScene {
    static constexpr float dt = 1.0f / 60;
    static constexpr float start_speed = 13; // m/s
    static constexpr float throttle = 0.5f;
    static constexpr float steer = 0.05f; // of a lock of about 0.3 rad, at these speeds
    static constexpr float lock = 0.3f;

    MeshShape ground;
    std::vector<Pose> poses;
    VehicleDesc car;
    std::optional<SoftBody> soft_body; ///< For Crumple.
    std::vector<scenes::Start> starts; ///< In place of `poses`, for cars that do not all cruise alike.

    std::size_t size() const { return std::max(poses.size(), starts.size()); }
    scenes::Start start(std::size_t i) const {
        return starts.empty() ? scenes::Start{poses[i], start_speed, {.throttle = throttle, .steer = steer}}
                              : starts[i];
    }
};

struct CarStatus {
    Pose pose;
    Vec3 velocity;
};

class Contender {
public:
    virtual ~Contender() = default;
    /// Sets every car's input and takes one whole step. False if the system reported a failure.
    virtual bool step() = 0;
    virtual CarStatus status(std::size_t car) const = 0;

    /// Each system that can go back has a ring of this many slots, whose memory it reuses.
    static constexpr std::size_t slots = 8;
    virtual void save(std::size_t) {}
    virtual bool restore(std::size_t) { return false; }
};

Result<std::unique_ptr<Contender>> crumple_fleet(const FleetScene& scene, const Execution& execution);
std::unique_ptr<Contender> bullet_fleet(const FleetScene& scene);
/// These two come after a Crumple world, which has set Jolt up.
std::unique_ptr<Contender> jolt_fleet(const FleetScene& scene, std::uint32_t threads);
/// The chassis alone, flying level over the ground: what Jolt costs before it has any wheels.
std::unique_ptr<Contender> bare_jolt_bodies(const FleetScene& scene, std::uint32_t threads);

Status fleet(const std::string& name, std::size_t cars, WheelShape wheels, Simd simd, Report& report);

} // namespace crumple::bench
