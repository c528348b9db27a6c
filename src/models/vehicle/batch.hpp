// Up to sixteen vehicles with the same number of axles, and what can be done to one of them between steps.
#pragma once

#include "core/copy_on_write.hpp"
#include "core/hash.hpp"
#include "core/mass.hpp"
#include "models/vehicle/constants.hpp"
#include "models/vehicle/state.hpp"
#include "physics/scene.hpp"

#include <crumple/driving.hpp>

namespace crumple::vehicle {

struct Occupant {
    physics::BodyId body = physics::no_body; ///< None in an empty lane.
    Bounds hull, wheels;                     ///< In the chassis frame.
    float overhang = 0;                      ///< How far the wheels can reach beyond the hull.
};

/// The part of a batch that a step only reads.
struct Blueprint {
    Constants constants;
    std::array<Occupant, lane_count> occupants;
    std::size_t count = 0; ///< One past the last lane in use.
};

struct Batch {
    CopyOnWrite<Blueprint> blueprint;
    CarState state;
    std::vector<WheelState> wheels; ///< Two for each axle, left before right. A single wheel is the left one.
};

/// What damage has done to a wheel, as multiples of what a new one has.
struct WheelWear {
    float grip = 1, spring = 1, brake = 1;
    bool attached = true;
    Vec3 shift;    ///< Of its anchor, on a bent chassis.
    float toe = 0; ///< The tangent of the angle by which it is turned to the right.
};

struct Wear {
    float power = 1, drag = 1;
    float steer_pull = 0;
    std::span<const WheelWear> wheels; ///< In the order of the telemetry. Empty for new wheels.
};

/// Whether the description has a wheel at this index, as against the unused side of a single-wheeled axle.
inline bool is_wheel(const Batch& batch, std::size_t lane, std::size_t wheel) {
    return wheel % 2 == 0 || batch.blueprint->constants.axles[wheel / 2].half_track[lane] > 0;
}

/// Makes the vehicle as new: at rest, idling in first gear, with no input and no wear.
void start(Batch& batch, std::size_t lane);
void set_wear(Batch& batch, std::size_t lane, const Wear& wear);

/// Sets the wheels rolling, and picks a gear, for a chassis that moves like this in its own frame.
void match_velocity(Batch& batch, std::size_t lane, Vec3 linear, Vec3 angular);

/// A velocity that changes between two steps has moved nothing yet, but a standing tyre would take it for slip that it
/// had missed, and creep. `change` is that of the ground against the wheel, in the world.
void expect_slip(WheelState& wheel, std::size_t lane, Quat chassis, Vec3 change);

void set_input(Batch& batch, std::size_t lane, const VehicleInput& input);
VehicleInput input(const Batch& batch, std::size_t lane);

void hash(const Batch& batch, std::size_t lane, Hasher& hasher);

} // namespace crumple::vehicle
