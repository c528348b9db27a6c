#include "models/vehicle/state.hpp"

#include "models/vehicle/rules.hpp"
#include "models/vehicle/surfaces.hpp"
#include "physics/types.hpp"

namespace crumple::vehicle {
namespace {

constexpr Range gear_numbers{-1, max_gears};
constexpr Range surface_numbers{0, static_cast<double>(last_surface)};

} // namespace

Type InputState::table() {
    using T = InputState;
    return record<T>("", row<&T::throttle>("throttle"), row<&T::brake>("brake"), row<&T::steer>("steer"),
                     row<&T::handbrake>("handbrake"), row<&T::clutch>("clutch"), row<&T::analog>("analog"),
                     row<&T::has_gear_request>("has_gear_request"),
                     row<&T::requested_gear>("requested_gear", gear_numbers), row<&T::towed_brake>("towed_brake"),
                     row<&T::towed_handbrake>("towed_handbrake"));
}

Type CarState::table() {
    using T = CarState;
    return record<T>("", row<&T::input>("input"), row<&T::power_scale>("power_scale"),
                     row<&T::drag_scale>("drag_scale"), row<&T::steer_pull>("steer_pull"),
                     row<&T::max_anchor_shift>("greatest_shift"), row<&T::throttle>("throttle"),
                     row<&T::brake>("brake"), row<&T::steer>("steer"), row<&T::applied_brake>("applied_brake"),
                     row<&T::applied_handbrake>("applied_handbrake"), row<&T::steer_angle>("steer_angle"),
                     row<&T::steer_velocity>("steer_velocity"), row<&T::is_settled>("is_settled"),
                     row<&T::gear>("gear", gear_numbers), row<&T::since_shift>("since_shift"),
                     row<&T::reverse_by_hand>("reverse_by_hand"), row<&T::filtered_throttle>("haste"),
                     row<&T::engine_speed>("engine_speed"), row<&T::rev_limiter>("rev_limiter"),
                     row<&T::clutch_torque>("clutch_torque"), row<&T::center_lock_torque>("center_lock_torque"),
                     row<&T::clutch>("clutch"), row<&T::engine_torque>("engine_torque"),
                     row<&T::engine_energy>("engine_energy"), row<&T::abs_active>("abs_active"),
                     row<&T::tcs_active>("tcs_active"), row<&T::longitudinal_acceleration>("longitudinal_acceleration"),
                     row<&T::lateral_acceleration>("lateral_acceleration"));
}

Type Ground::table() {
    using T = Ground;
    return record<T>("", row<&T::found>("found"), row<&T::length>("length"), row<&T::normal>("normal"),
                     row<&T::velocity>("velocity"), row<&T::mobility>("mobility"), row<&T::friction>("friction"),
                     row<&T::rolling_resistance>("rolling_resistance"), row<&T::surface>("surface", surface_numbers),
                     row<&T::is_edge>("is_edge"), row<&T::side>("side"),
                     row<&T::body>("body", {0, physics::max_bodies}));
}

Type WheelState::table() {
    using T = WheelState;
    return record<T>(
        "", row<&T::present>("present"), row<&T::grip_scale>("grip_scale"), row<&T::spring_scale>("spring_scale"),
        row<&T::brake_scale>("brake_scale"), row<&T::shift>("shift"), row<&T::toe>("toe"), row<&T::camber>("camber"),
        row<&T::is_flat>("is_flat"), row<&T::ground>("ground"), row<&T::steer_sin>("steer_sin"),
        row<&T::steer_cos>("steer_cos"), row<&T::lean>("lean"), row<&T::compression>("compression"),
        row<&T::suspension_velocity>("suspension_velocity"), row<&T::road>("road"), row<&T::spin>("spin"),
        row<&T::spin_angle>("spin_angle"), row<&T::deflection_x>("deflection_x"), row<&T::deflection_y>("deflection_y"),
        row<&T::slip_speed_x>("slip_speed_x"), row<&T::slip_speed_y>("slip_speed_y"), row<&T::hub_speed>("hub_speed"),
        row<&T::overload>("overload"), row<&T::lock_torque>("lock_torque"), row<&T::load>("load"),
        row<&T::force_x>("force_x"), row<&T::force_y>("force_y"), row<&T::aligning_moment>("aligning_moment"),
        row<&T::contact_point>("contact_point"), row<&T::ground_impulse>("ground_impulse"));
}

} // namespace crumple::vehicle
