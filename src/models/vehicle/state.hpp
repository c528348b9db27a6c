// The running state of sixteen vehicles. These structs hold nothing but Lanes, so one lane can be copied, cleared or
// hashed as a whole.
#pragma once

#include "core/lanes.hpp"
#include "core/state_fields.hpp"

#include <bit>
#include <span>
#include <type_traits>

namespace crumple::vehicle {

/// One bit for each lane.
using LaneSet = std::uint32_t;

constexpr bool has_lane(LaneSet set, std::size_t lane) { return ((set >> lane) & 1U) != 0; }
constexpr void set_lane(LaneSet& set, std::size_t lane, bool is_in) {
    set = (set & ~(1U << lane)) | (static_cast<LaneSet>(is_in) << lane);
}

template <class Visit> void for_each_lane(LaneSet set, const Visit& visit) {
    for (; set != 0; set &= set - 1) {
        visit(static_cast<std::size_t>(std::countr_zero(set)));
    }
}

struct InputState {
    Lanes throttle, brake, steer, handbrake, clutch, analog;
    Lanes has_gear_request, requested_gear;
    Lanes towed_brake, towed_handbrake; ///< From the vehicle that pulls this one.

    static Type table();
};

struct CarState {
    InputState input;
    Lanes power_scale, drag_scale, steer_pull; ///< What damage has done.
    Lanes max_anchor_shift;                    ///< Of a wheel's anchor.

    Lanes throttle, brake, steer; ///< After shaping.
    Lanes applied_brake, applied_handbrake;
    Lanes steer_angle;
    Lanes steer_velocity; ///< Of a steering head, in rad/s.
    Lanes is_settled;     ///< Zero until the wheels have found their places, after the chassis has been put somewhere.

    Lanes gear, since_shift, reverse_by_hand;
    Lanes filtered_throttle; ///< The recent peak of the throttle, decaying. It sets the shift points.
    Lanes engine_speed, rev_limiter;
    Lanes clutch_torque, center_lock_torque; ///< The solver's warm start.

    Lanes clutch, engine_torque, engine_energy, abs_active, tcs_active;
    Lanes longitudinal_acceleration, lateral_acceleration;

    static Type table();
};

/// The ground under a wheel, from the scene or from the host.
struct Ground {
    Lanes found;
    Lanes length;  ///< From the anchor down to the ground's plane, less the wheel's radius.
    Lanes3 normal; ///< In the world, as is the velocity.
    Lanes3 velocity;
    Lanes mobility; ///< 1/kg: the ground's inverse effective mass. Zero for static ground.
    Lanes friction, rolling_resistance, surface;
    Lanes is_edge; ///< The plane is only the wheel's tangent, where it touches an edge.
    Lanes side;    ///< How far to the left of the wheel's middle it does so.
    Lanes body;    ///< One more than its id, or zero for none of the scene's.

    static Type table();
};

struct WheelState {
    Lanes present;
    Lanes grip_scale, spring_scale, brake_scale; ///< What damage has done.
    Lanes3 shift;
    Lanes toe, camber, is_flat;
    Ground ground;

    Lanes steer_sin, steer_cos;
    Lanes lean; ///< The sine of its lean to the right, against the chassis.
    Lanes compression, suspension_velocity;
    Lanes road; ///< The compression at which the tyre would have its static load. It follows the ground.
    Lanes spin, spin_angle;
    Lanes deflection_x, deflection_y; ///< Of the carcass. x is forwards and y is to the left, with the force's sign.
    Lanes slip_speed_x, slip_speed_y, hub_speed; ///< Predicted for the end of the step.
    Lanes overload;                              ///< The force needed to grip, over the friction limit. At least 1.
    Lanes lock_torque;                           ///< From the differential.

    Lanes load, force_x, force_y, aligning_moment;
    Lanes3 contact_point, ground_impulse; ///< In world space.

    static Type table();
};

/// The kernel's input and output, in world space: the chassis' motion, and its change from tyres and air.
struct ChassisExchange {
    Lanes3 position;
    std::array<Lanes3, 3> axes;
    Lanes3 linear_velocity, angular_velocity;

    Lanes3 linear_change, angular_change;
    Lanes needs_wake; ///< Set when a sleeping body must wake.
};

/// A struct of Lanes, as a list of them.
template <class Block> auto fields_of(Block& block) {
    static_assert(std::is_standard_layout_v<Block> && sizeof(Block) % sizeof(Lanes) == 0);
    using Field = std::conditional_t<std::is_const_v<Block>, const Lanes, Lanes>;
    return std::span(reinterpret_cast<Field*>(&block), sizeof(Block) / sizeof(Lanes));
}

template <class Block> void copy_lane(const Block& from, std::size_t from_lane, Block& to, std::size_t to_lane) {
    for (std::size_t i = 0; i < fields_of(from).size(); ++i) {
        fields_of(to)[i][to_lane] = fields_of(from)[i][from_lane];
    }
}

} // namespace crumple::vehicle
