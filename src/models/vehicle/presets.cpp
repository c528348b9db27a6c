#include "core/float_mode.hpp"

#include <crumple/vehicle.hpp>

namespace crumple {
namespace {

VehicleDesc sport() {
    VehicleDesc car;
    car.mass = 1150;
    car.center_of_mass = Vec3{0, -0.36f, -0.05f};
    car.axles[1].grip = 1.08f;
    car.suspension_rest = 0.37f;
    car.suspension_travel = 0.18f;
    car.spring_stiffness = 52000;
    car.damper = 4200;
    car.anti_roll = 22000;
    car.tire_friction = 1.45f;
    car.engine = {.peak_torque = 320, .idle_rpm = 950, .peak_rpm = 5400, .redline_rpm = 7600, .inertia = 0.15f};
    car.gearbox = {.ratios{3.1f, 2.1f, 1.55f, 1.22f, 1, 0.84f}, .final_drive = 3.6f, .shift_time = 0.12f};
    car.differential = {DifferentialKind::limited_slip, 15, 0.25f, 0.1f};
    car.brake_torque = 9500;
    car.handbrake_torque = 5000;
    car.drag = 0.42f;
    car.downforce = 0.9f;
    car.downforce_front = 0.42f;
    return car;
}

VehicleDesc rally() {
    VehicleDesc car;
    car.mass = 1300;
    car.axles[0].driven = true;
    car.spring_stiffness = 42000;
    car.damper = 4400;
    car.anti_roll = 12000;
    car.tire_friction = 1.1f;
    car.engine = {.peak_torque = 260, .idle_rpm = 1000, .peak_rpm = 4200, .redline_rpm = 7000, .inertia = 0.16f};
    car.gearbox = {.ratios{3.2f, 2.2f, 1.62f, 1.25f, 1}, .final_drive = 3.9f, .shift_time = 0.12f};
    car.differential.kind = DifferentialKind::limited_slip;
    car.center_differential.kind = DifferentialKind::limited_slip;
    car.aids.tcs = false;
    car.brake_torque = 8000;
    return car;
}

VehicleDesc hatchback() {
    VehicleDesc car;
    car.mass = 1100;
    car.chassis_half_extents = {0.86f, 0.35f, 1.98f};
    car.center_of_mass = Vec3{0, -0.26f, 0.26f};
    car.axles = {{.position = 1.3f, .steer = 1, .driven = true, .spring_stiffness = 38500},
                 {.position = -1.3f, .handbrake = true, .grip = 1.06f, .spring_stiffness = 25700}};
    car.damper = 3000;
    car.anti_roll_bias = 0.45f;
    car.engine = {.peak_torque = 170,
                  .idle_rpm = 800,
                  .peak_rpm = 4000,
                  .redline_rpm = 6400,
                  .inertia = 0.13f,
                  .engine_brake = 38};
    car.gearbox = {.ratios{3.5f, 1.95f, 1.32f, 1, 0.8f}, .final_drive = 4.1f};
    car.brake_torque = 6500;
    car.brake_bias = 0.75f;
    return car;
}

VehicleDesc electric() {
    VehicleDesc car;
    car.mass = 1750;
    car.center_of_mass = Vec3{0, -0.35f, 0};
    car.spring_stiffness = 51000;
    car.damper = 5000;
    car.engine = {.kind = EngineKind::electric,
                  .peak_torque = 380,
                  .idle_rpm = 0,
                  .peak_rpm = 5000,
                  .redline_rpm = 16000,
                  .inertia = 0.05f,
                  .engine_brake = 4,
                  .regeneration = 65};
    car.gearbox = {.ratios{1}, .reverse_ratio = 1, .final_drive = 9, .efficiency = 0.96f, .shift_time = 0};
    car.brake_torque = 10500;
    car.handbrake_torque = 5500;
    car.drag = 0.32f;
    return car;
}

/// What the tractor and its trailer share. Both origins ride 1.1 m above the road, level with the hitch.
VehicleDesc heavy_goods() {
    VehicleDesc truck;
    truck.wheel_radius = 0.52f;
    truck.wheel_width = 0.36f;
    truck.wheel_inertia = 16;
    truck.suspension_rest = 0.5f;
    truck.suspension_travel = 0.22f;
    truck.suspension_droop = 0.05f;
    truck.spring_stiffness = 300000;
    truck.damper = 22000;
    truck.bump_stop_stiffness = 3e6f;
    truck.anti_roll = 260000;
    truck.anti_roll_bias = 0.5f;
    truck.tire_friction = 0.8f;
    truck.tires.lateral = {7, 1.4f, 1, 0};
    truck.tires.relaxation_length = 0.5f;
    truck.tires.rolling_resistance = 0.007f;
    truck.handbrake_grip = 1;
    truck.brake_torque = 70000;
    truck.handbrake_torque = 50000;
    return truck;
}

VehicleDesc truck() {
    VehicleDesc truck = heavy_goods();
    truck.mass = 7500;
    truck.chassis_half_extents = {1.2f, 0.3f, 3.1f};
    truck.com_drop = 0.35f;
    truck.center_of_mass = Vec3{0, 0, 0.6f};
    truck.inertia = Vec3{24000, 25000, 5500};
    truck.extra_colliders = {{.shape = BoxShape{{1.2f, 1.15f, 1}}, .position = {0, 1.1f, 2.1f}}};
    truck.axles = {{.position = 1.9f, .height = -0.16f, .track = 2.05f, .steer = 1},
                   {.position = -1.9f,
                    .height = -0.19f,
                    .track = 1.85f,
                    .driven = true,
                    .handbrake = true,
                    .grip = 1.15f,
                    .wheel_width = 0.6f,
                    .spring_stiffness = 450000}};
    truck.engine = {
        .peak_torque = 2300, .idle_rpm = 600, .peak_rpm = 1200, .redline_rpm = 2100, .inertia = 3, .engine_brake = 450};
    truck.gearbox = {.ratios{12, 8.8f, 6.45f, 4.73f, 3.47f, 2.54f, 1.86f, 1.36f, 1, 0.78f},
                     .reverse_ratio = 11,
                     .final_drive = 3.7f,
                     .shift_time = 0.5f};
    truck.brake_bias = 0.5f;
    truck.steer_lock = 0.7f;
    truck.steer_lock_at_speed = 0.15f;
    truck.steer_speed = 25;
    truck.steering_ratio = 20;
    truck.aids.steer_rate = 1.2f;
    truck.drag = 3.2f;
    return truck;
}

VehicleDesc semi_trailer() {
    VehicleDesc trailer = heavy_goods();
    trailer.mass = 18000;
    trailer.chassis_half_extents = {1.25f, 1.3f, 6.5f};
    trailer.com_drop = -1.5f;
    trailer.center_of_mass = Vec3{0, 0.6f, 0};
    const auto axle_at = [](float position) {
        return AxleDesc{.position = position, .height = -0.144f, .track = 2.05f, .handbrake = true};
    };
    trailer.axles = {axle_at(-1.7f), axle_at(-3), axle_at(-4.3f)};
    trailer.brake_bias = 1.0f / 3;
    trailer.aids.auto_hold = false;
    trailer.drag = 1;
    return trailer;
}

} // namespace

VehicleDesc vehicle_preset(VehiclePreset preset) {
    const FloatMode mode;
    switch (preset) {
    case VehiclePreset::sedan: break;
    case VehiclePreset::sport: return sport();
    case VehiclePreset::rally: return rally();
    case VehiclePreset::hatchback: return hatchback();
    case VehiclePreset::electric: return electric();
    case VehiclePreset::truck: return truck();
    case VehiclePreset::semi_trailer: return semi_trailer();
    }
    return {};
}

} // namespace crumple
