// A car with instruments, alone on level ground.
#pragma once

#include "driver/pedals.hpp"
#include "maneuver/maneuver.hpp"

#include <crumple/world.hpp>

namespace crumple::maneuver {

class Rig {
public:
    /// The car has settled at the origin, facing +Z. Its gearbox and clutch work themselves, as a test driver's would.
    static Result<Rig> create(const Setup& setup);

    float wheelbase() const { return known_.wheelbase; }
    float dt() const { return 1 / world_.config().tick_rate; }
    const Sample& now() const { return samples_.back(); }
    const std::vector<Sample>& samples() const { return samples_; }
    bool is_out_of_control() const;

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

    /// Hands the car to a driver, for `step_driven`.
    Status follow(const PathDriver& path) { return world_.set(car_, {.path_driver = path}); }
    Status step_driven();

    struct Bookmark {
        Snapshot world;
        driver::Feet feet;
        std::size_t samples = 0;
    };
    Bookmark bookmark() const;
    /// To a bookmark of the present record.
    Status go_back(const Bookmark& bookmark);

private:
    Rig(World world, Entity car, VehicleDesc desc, const driver::Car& known);
    Status settle();
    Sample measure() const;

    World world_;
    Entity car_;
    VehicleDesc desc_;
    driver::Car known_;
    driver::Feet feet_;
    std::vector<Sample> samples_;
    Vec3 origin_; ///< Where the start is in the world.
    float standing_pitch_ = 0;
};

} // namespace crumple::maneuver
