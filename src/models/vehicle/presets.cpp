#include "platform/float_mode.hpp"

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
    car.axles[0].suspension.kind = SuspensionKind::strut;
    car.axles[1].suspension.kind = SuspensionKind::twist_beam;
    car.tires.lateral.b = 9.5f;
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
                    .wheel_width = 0.29f,
                    .wheel_inertia = 10,
                    .spring_stiffness = 450000,
                    .dual = true}};
    for (AxleDesc& axle : truck.axles) {
        axle.suspension.kind = SuspensionKind::solid_axle;
    }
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
        return AxleDesc{.position = position,
                        .height = -0.144f,
                        .track = 2.05f,
                        .handbrake = true,
                        .suspension{.kind = SuspensionKind::solid_axle}};
    };
    trailer.axles = {axle_at(-1.7f), axle_at(-3), axle_at(-4.3f)};
    trailer.brake_bias = 1.0f / 3;
    trailer.aids.auto_hold = false;
    trailer.drag = 1;
    return trailer;
}

VehicleDesc drift() {
    VehicleDesc car = sport();
    car.mass = 1250;
    car.center_of_mass = Vec3{0, -0.36f, 0.08f};
    car.axles[0].camber = -0.06f;
    car.axles[0].suspension = {.kind = SuspensionKind::strut, .roll_steer = 0, .compliance_steer = -0.005f};
    car.axles[1].suspension.kind = SuspensionKind::double_wishbone;
    car.axles[1].grip = 0.95f;
    car.tire_friction = 1.05f;
    // Its tyres keep most of their grip as they slide, so that the throttle sets the angle.
    car.tires.longitudinal = {14, 1.25f, 1, 0};
    car.tires.lateral = {15, 1.2f, 1, 0};
    car.engine.peak_torque = 480;
    car.engine.peak_rpm = 4800;
    car.gearbox.ratios = {2.6f, 1.8f, 1.35f, 1.05f, 0.85f};
    car.differential.kind = DifferentialKind::locked;
    car.aids.tcs = false;
    car.steer_lock = 1;
    car.steer_lock_at_speed = 0.8f;
    car.ackermann = 0.3f;
    car.downforce = 0;
    return car;
}

/// Its origin rides 1.1 m above the road.
VehicleDesc offroad() {
    VehicleDesc car;
    car.mass = 1900;
    car.chassis_half_extents = {0.9f, 0.4f, 2.1f};
    car.center_of_mass = Vec3{0, -0.4f, 0.05f};
    const SuspensionDesc beam{.kind = SuspensionKind::solid_axle};
    car.axles = {{.position = 1.4f, .height = -0.26f, .track = 1.7f, .steer = 1, .driven = true, .suspension = beam},
                 {.position = -1.4f,
                  .height = -0.26f,
                  .track = 1.7f,
                  .driven = true,
                  .handbrake = true,
                  .grip = 1.06f,
                  .suspension = beam}};
    car.wheel_shape = WheelShape::cylinder;
    car.wheel_radius = 0.44f;
    car.wheel_width = 0.3f;
    car.wheel_inertia = 3.5f;
    car.suspension_rest = 0.55f;
    car.suspension_travel = 0.38f;
    car.suspension_droop = 0.12f;
    car.spring_stiffness = 31000;
    car.damper = 4200;
    car.anti_roll = 5000;
    car.tire_friction = 0.9f;
    car.tires.lateral = {9, 1.35f, 1, 0};
    car.tires.relaxation_length = 0.45f;
    car.tires.rolling_resistance = 0.018f;
    car.engine = {.peak_torque = 420,
                  .idle_rpm = 750,
                  .peak_rpm = 3200,
                  .redline_rpm = 5600,
                  .inertia = 0.25f,
                  .engine_brake = 90};
    car.gearbox = {.ratios{4.7f, 2.9f, 1.9f, 1.35f, 1, 0.8f}, .reverse_ratio = 4.4f, .final_drive = 4.5f};
    car.differential = {DifferentialKind::limited_slip, 400, 0.6f, 0.3f};
    car.center_differential = {DifferentialKind::limited_slip, 800, 0.8f, 0.4f};
    car.center_split = 0.5f;
    car.brake_torque = 14000;
    car.handbrake_torque = 8000;
    car.drag = 0.85f;
    return car;
}

/// A road bike of 200 kg with a rider of 75. Its origin rides 0.8 m above the road.
VehicleDesc motorcycle() {
    VehicleDesc bike;
    bike.mass = 275;
    bike.chassis_half_extents = {0.22f, 0.3f, 0.55f};
    bike.com_drop = 0.2f;
    bike.center_of_mass = Vec3{0, -0.12f, -0.05f};
    bike.inertia = Vec3{50, 34, 22};
    bike.extra_colliders = {{.shape = BoxShape{{0.22f, 0.38f, 0.25f}}, .position = {0, 0.45f, -0.1f}}};
    bike.axles = {{.position = 0.74f,
                   .height = -0.265f,
                   .track = 0,
                   .steer = 1,
                   .wheel_radius = 0.3f,
                   .wheel_width = 0.12f,
                   .wheel_inertia = 0.5f,
                   .spring_stiffness = 19000,
                   .damper = 1700,
                   .wheel_mass = 14,
                   .suspension{.anti_dive = -0.4f}},
                  {.position = -0.7f,
                   .height = -0.245f,
                   .track = 0,
                   .driven = true,
                   .handbrake = true,
                   .grip = 1.05f,
                   .wheel_radius = 0.315f,
                   .wheel_width = 0.18f,
                   .wheel_inertia = 0.7f,
                   .spring_stiffness = 27000,
                   .damper = 2000,
                   .wheel_mass = 18,
                   .suspension{.anti_squat = 0.6f}}};
    bike.suspension_rest = 0.3f;
    bike.suspension_travel = 0.16f;
    bike.suspension_droop = 0.02f;
    bike.bump_stop_stiffness = 200000;
    bike.anti_roll = 0;
    bike.tire_friction = 1.2f;
    bike.tires.relaxation_length = 0.15f;
    bike.tires.pneumatic_trail = 0.015f;
    bike.engine = {.peak_torque = 100,
                   .idle_rpm = 1300,
                   .peak_rpm = 7000,
                   .redline_rpm = 11000,
                   .inertia = 0.02f,
                   .engine_brake = 14};
    bike.gearbox = {
        .ratios{2.7f, 2, 1.6f, 1.35f, 1.18f, 1.05f}, .reverse_ratio = 10, .final_drive = 4.4f, .shift_time = 0.08f};
    bike.brake_torque = 820;
    bike.brake_bias = 0.78f;
    bike.handbrake_torque = 700;
    bike.steer_lock = bike.steer_lock_at_speed = 0.6f;
    bike.steering_ratio = 1;
    bike.caster_trail = 0.09f;
    bike.drag = 0.3f;
    bike.steering_head = SteeringHeadDesc{};
    bike.rider = RiderDesc{};
    return bike;
}

/// With the dimensions of an M113: a sprocket, five road wheels and an idler. Its origin rides 1.1 m above the road.
VehicleDesc tank() {
    VehicleDesc tank;
    tank.mass = 11300;
    tank.chassis_half_extents = {1.3f, 0.5f, 2.3f};
    tank.com_drop = -0.25f;
    tank.center_of_mass = Vec3{0, -0.15f, 0};
    tank.inertia = Vec3{22000, 26000, 9000};
    tank.extra_colliders = {{.shape = BoxShape{{0.85f, 0.21f, 1.6f}}, .position = {0, -0.46f, 0}}};
    const auto wheels_at = [](float position, float lift) {
        return AxleDesc{
            .position = position, .height = -0.425f + lift, .track = 2.159f, .driven = true, .handbrake = true};
    };
    tank.axles = {wheels_at(2.15f, 0.42f), wheels_at(1.75f, 0.21f)};
    for (const float position : {1.334f, 0.667f, 0.0f, -0.667f, -1.334f}) {
        tank.axles.push_back(wheels_at(position, 0));
    }
    tank.axles.push_back(wheels_at(-1.95f, 0.26f));
    for (const std::size_t raised : {0, 1, 7}) {
        // They carry the track clear of the road, and hardly give.
        tank.axles[raised].suspension_rest = 0.37f;
        tank.axles[raised].suspension_travel = 0.03f;
        tank.axles[raised].spring_stiffness = 400000;
    }
    tank.wheel_shape = WheelShape::cylinder;
    tank.wheel_radius = 0.305f;
    tank.wheel_width = 0.38f;
    tank.wheel_inertia = 14;
    tank.wheel_mass = 90;
    tank.suspension_rest = 0.48f;
    tank.suspension_travel = 0.33f;
    tank.suspension_droop = 0;
    tank.spring_stiffness = 100000;
    tank.damper = 15000;
    tank.bump_stop_stiffness = 1.5e6f;
    tank.anti_roll = 0;
    tank.tire_friction = 0.9f;
    tank.tires.longitudinal = {14, 1.2f, 1, 0};
    tank.tires.lateral = {10, 1.1f, 0.7f, 0};
    tank.tires.rolling_resistance = 0.045f;
    tank.tires.camber_stiffness = tank.tires.pneumatic_trail = 0;
    tank.engine = {.peak_torque = 800,
                   .idle_rpm = 650,
                   .peak_rpm = 1600,
                   .redline_rpm = 2800,
                   .inertia = 1.2f,
                   .engine_brake = 200};
    tank.gearbox = {.ratios{9, 4.6f, 2.7f, 1.7f, 1.15f}, .reverse_ratio = 8, .final_drive = 4.1f, .shift_time = 0.2f};
    tank.brake_torque = 26000;
    tank.brake_bias = 0.125f;
    tank.handbrake_torque = 30000;
    tank.handbrake_grip = 1;
    tank.aids.abs = tank.aids.tcs = false;
    tank.steer_lock_at_speed = 0.1f;
    tank.steer_speed = 12;
    tank.drag = 3;
    tank.tracks = TrackDesc{};
    return tank;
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
    case VehiclePreset::drift: return drift();
    case VehiclePreset::offroad: return offroad();
    case VehiclePreset::motorcycle: return motorcycle();
    case VehiclePreset::tank: return tank();
    }
    return {};
}

} // namespace crumple
