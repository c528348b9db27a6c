// One arcade car: its constants, its state, and that state as a pose.
#pragma once

#include "core/state_fields.hpp"
#include "models/arcade/vec_xz.hpp"
#include "physics/scene.hpp"

#include <crumple/arcade.hpp>
#include <crumple/driving.hpp>

namespace crumple::arcade {

/// A CarDrive, fitted to a body.
struct Handling {
    float max_speed = 0, reverse_speed = 0;
    float acceleration = 0, braking = 0, coasting = 0, grip = 0;
    float slip = 0;
    float curvature = 0;   ///< 1/m, of its tightest turn.
    float ride_height = 0; ///< m from the ground to its origin.
    float roof_height = 0; ///< m from the ground to its top.
    float reach = 0;       ///< m from its origin to its farthest corner.
};

/// `hull` is in the car's frame. `ride_height` serves where `desc` gives none.
Handling fitted(const CarDrive& desc, const Bounds& hull, float ride_height);

struct Controls {
    float throttle = 0, brake = 0, steer = 0, handbrake = 0;
    std::uint32_t analog = 0;

    static Type table();
};

enum class GroundState : std::uint32_t {
    placed,   ///< It has not queried the ground yet.
    grounded, ///< On a fixed body or a deck.
    level,    ///< There has been no ground under it since it was placed. It keeps its height.
    airborne,
    stopped, ///< It has left the world.
};
const Type& describe(Tag<GroundState>);

struct Car {
    VecXZ position, velocity;
    VecXZ heading{0, 1};
    float yaw_rate = 0;
    float steer = 0;           ///< After the ramp that keys get.
    float slide = 0;           ///< From 0 while it grips to 1 in a full slide.
    float distance_rolled = 0; ///< m, for drawing its wheels. It wraps to zero.
    float power = 1;           ///< The fraction of its acceleration that damage has left.
    Controls controls;

    float height = 0, vertical_speed = 0; ///< Of the origin, in m and m/s.
    float ground = 0;                     ///< m, the height of the last ground under it.
    VecXZ tilt;                           ///< The slope that its body lies along.
    GroundState ground_state = GroundState::placed;
    VecXZ remainder; ///< What the floats of `position` have no digits for.

    static Type table();
};

/// Compensated summation, so that the car goes the same way however far it is from the origin.
inline void displace(Car& car, VecXZ way) {
    const VecXZ wanted = way + car.remainder;
    const VecXZ reached = car.position + wanted;
    car.remainder = wanted - (reached - car.position);
    car.position = reached;
}

/// The summed response to a car's contacts in one step. Only the car itself writes its pose.
struct Response {
    VecXZ shift, velocity;
};

/// A car that is on its side or its roof is stood upright.
void place(Car& car, const Pose& pose);
/// It stays stopped until it is placed and its power is restored.
void stop(Car& car);
/// It keeps only the turn about +Y.
void set_velocity(Car& car, Vec3 linear, Vec3 angular);
physics::Motion motion_of(const Car& car);
/// The position of its origin when it stands upright on the last ground under it.
Vec3 resting_position(const Car& car, const Handling& handling);

/// The direction of a rotation's +Z in the ground plane.
VecXZ heading_of(Quat rotation);

Controls controls_of(const VehicleInput& input);
VehicleInput input_of(const Controls& controls);
/// What has no meaning without an engine and tyres is left at its default.
Telemetry telemetry_of(const Car& car);

} // namespace crumple::arcade
