// A SIMD batch of up to sixteen vehicles with the same axle count, and the per-vehicle calls between steps.
#pragma once

#include "core/copy_on_write.hpp"
#include "core/hash.hpp"
#include "core/mass.hpp"
#include "models/vehicle/constants.hpp"
#include "models/vehicle/state.hpp"
#include "physics/scene.hpp"

#include <crumple/driving.hpp>

namespace crumple::vehicle {

struct BoxLanes {
    Lanes3 min, max;

    Bounds operator[](std::size_t lane) const { return {min[lane], max[lane]}; }
    void set(std::size_t lane, const Bounds& box) {
        min.set(lane, box.min);
        max.set(lane, box.max);
    }
};

struct LaneBody {
    physics::BodyId body = physics::no_body; ///< `no_body` in an empty lane.
    float overhang = 0;                      ///< How far the wheels can reach beyond the hull.
    physics::Filter filter;                  ///< What they can stand on, and the chassis can hit.
};

/// The part of a batch that a step only reads.
struct BatchSetup {
    Constants constants;
    BoxLanes hull, wheel_bounds; ///< In the chassis frame.
    std::array<LaneBody, lane_count> lane_bodies;
    std::size_t count = 0; ///< One past the last lane in use.
};

/// The sleeping vehicles that another step would leave as they are. It is not state, and a copy has none.
struct Resting {
    LaneSet lanes = 0;

    Resting() = default;
    Resting(const Resting&) noexcept {}
    Resting& operator=(const Resting&) noexcept { // NOLINT(cert-oop54-cpp): forgetting is always safe
        lanes = 0;
        return *this;
    }
};

struct Batch {
    CopyOnWrite<BatchSetup> setup;
    CarState state;
    std::vector<WheelState> wheels; ///< Two for each axle, left before right. A single wheel is the left one.
    Resting resting;

    /// Whatever changes a vehicle between steps must call this, or wake its body.
    void disturb(std::size_t lane) { set_lane(resting.lanes, lane, false); }
};

/// A wheel's damage. The scales are 1 when it is undamaged.
struct WheelDamage {
    float grip = 1, spring = 1, brake = 1;
    bool attached = true;
    Vec3 shift;       ///< Offset of its anchor on a bent chassis.
    float toe = 0;    ///< The tangent of the angle by which it is turned to the right.
    float camber = 0; ///< rad
    bool is_flat = false;
};

struct DamageEffects {
    float power = 1, drag = 1;
    float steer_pull = 0;
    std::span<const WheelDamage> wheels; ///< In the order of the telemetry. Empty for new wheels.
};

/// False for the unused side of a single-wheeled axle.
inline bool is_wheel(const Batch& batch, std::size_t lane, std::size_t wheel) {
    return wheel % 2 == 0 || batch.setup->constants.axles[wheel / 2].half_track[lane] > 0;
}

/// Resets the vehicle: at rest, idling in first gear, with no input and no damage.
void start(Batch& batch, std::size_t lane);
void set_damage_effects(Batch& batch, std::size_t lane, const DamageEffects& wear);

/// After the chassis has been put somewhere else, so that the wheels do not take the new ground for a bump.
inline void resettle(Batch& batch, std::size_t lane) { batch.state.is_settled[lane] = 0; }

/// Sets the wheel speeds and the gear to match a chassis velocity, given in the chassis frame.
void match_velocity(Batch& batch, std::size_t lane, Vec3 linear, Vec3 angular);

/// Call it when a velocity is changed between steps. Otherwise a standing tyre integrates the change as slip, and
/// creeps. `change` is in the ground's velocity relative to the wheel, in world space.
void add_expected_slip(WheelState& wheel, std::size_t lane, Quat chassis, Vec3 change);

void set_input(Batch& batch, std::size_t lane, const VehicleInput& input);
/// Gives a trailer the brakes of the vehicle that pulls it.
void set_towed_brakes(Batch& batch, std::size_t lane, float brake, float handbrake);
VehicleInput input(const Batch& batch, std::size_t lane);

void hash(const Batch& batch, std::size_t lane, Hasher& hasher);

} // namespace crumple::vehicle
