// A car with instruments, alone with any trailer on level ground.
#pragma once

#include "models/driver/pedals.hpp"
#include "tools/maneuver/report.hpp"

#include <crumple/world.hpp>

namespace crumple::maneuver {

/// How the car lost control, as words that can follow "It".
using LossOfControl = std::optional<std::string_view>;

class Rig {
public:
    /// The car has settled at the origin, facing +Z. Its gearbox and clutch work themselves, as a test driver's would.
    static Result<Rig> create(const Setup& setup);

    float wheelbase() const { return driver_car_.wheelbase; }
    float dt() const { return 1 / world_.config().tick_rate; }
    const Sample& now() const { return samples().back(); }
    const std::vector<Sample>& samples() const { return units_[0].samples; }
    /// Of the same moments, and from the same origin. Empty without a trailer.
    std::span<const Sample> trailer_samples() const;
    /// Empty while the car is under control.
    LossOfControl loss_of_control() const;

    /// Sets the car rolling straight ahead, and starts the record there.
    Status launch(float speed);
    /// Forgets the samples so far, and sets the clock and the distance to zero.
    void restart_record();

    /// One step, with the wheels at this angle or as near as the lock allows.
    Status step(VehicleInput input, float steer_angle);
    /// One step, steering to keep its first heading. The ground never ends that way.
    Status step_straight(const VehicleInput& input);
    /// The pedals that hold a speed. Call it once a step.
    VehicleInput cruise(float speed);

    /// Hands the car to a driver, for `step_driven`. The points are from where its centre of mass started.
    Status follow(PathDriver path);
    Status step_driven();

    struct Checkpoint {
        Snapshot world;
        driver::SpeedState speed_state;
        std::size_t samples = 0;
    };
    Checkpoint checkpoint() const;
    /// The checkpoint must be from the current record.
    Status rewind_to(const Checkpoint& checkpoint);

private:
    /// The car, or its trailer.
    struct Unit {
        Entity entity;
        float standing_pitch = 0;
        Vec3 velocity; ///< Level, before the step.
        std::vector<Sample> samples;
    };

    Rig(World world, VehicleDesc desc, const driver::Car& known);
    Entity car() const { return units_[0].entity; }
    Status place_vehicles(const std::optional<Trailer>& trailer);
    Status settle();
    Status move_back();
    Sample measure(const Unit& unit) const;

    World world_;
    std::vector<Unit> units_;
    VehicleDesc desc_;
    driver::Car driver_car_;
    driver::SpeedState speed_state_;
    Vec3 origin_; ///< Where the start is in the world.
};

} // namespace crumple::maneuver
