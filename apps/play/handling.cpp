#include "handling.hpp"

#include <crumple/catalog.hpp>
#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace crumple::play {
namespace {

constexpr float walking_pace = 2.5f; // m/s. Slip means little below it.

/// How far the sliding wheels point away from where they are going.
float slide_angle(std::span<const WheelTelemetry> wheels) {
    float angle = 0;
    for (const WheelTelemetry& wheel : wheels) {
        angle = std::max(angle, wheel.skid > 0 ? std::abs(wheel.slip_angle) : 0);
    }
    return angle;
}

Diagnosis explain_tires(const Telemetry& car) {
    const auto any = [&](auto holds) {
        return std::ranges::any_of(car.wheels, [&](const WheelTelemetry& wheel) {
            return wheel.in_contact && wheel.skid > 0.2f && holds(wheel.slip_ratio);
        });
    };
    const float front = slide_angle(wheels_at(car, End::front));
    const float rear = slide_angle(wheels_at(car, End::rear));
    const bool is_moving = car.speed > walking_pace;
    if (is_moving && rear > 0.15f && std::abs(car.drift_angle) > 0.15f) {
        return {"Oversteer", "The rear tyres have let go, so the tail swings out. Steer the way that it slides."};
    }
    if (is_moving && any([](float slip) { return slip < -0.6f; })) {
        return {"Locked wheels", "A tyre that has stopped turning slides, and cannot steer."};
    }
    if (is_moving && front > 0.1f) {
        return {"Understeer", "The front tyres have no grip left, so the car runs wide. Slow down or steer less."};
    }
    if (any([](float slip) { return slip > 0.3f; })) {
        return {"Wheelspin", "The engine gives more than the tyres can pass to the ground."};
    }
    return {};
}

} // namespace

std::span<const WheelTelemetry> wheels_at(const Telemetry& car, End end) {
    constexpr float same_axle = 0.3f; // m
    const std::span wheels(car.wheels);
    if (wheels.empty() || wheels.front().local_center.z - wheels.back().local_center.z < same_axle) {
        return wheels;
    }
    const float middle = (wheels.front().local_center.z + wheels.back().local_center.z) / 2;
    const auto rear =
        std::ranges::find_if(wheels, [&](const WheelTelemetry& wheel) { return wheel.local_center.z < middle; });
    return end == End::front ? std::span(wheels.begin(), rear) : std::span(rear, wheels.end());
}

Diagnosis explain(const Telemetry& car, bool has_tracks) {
    if (car.wheels.empty()) {
        return {};
    }
    if (car.airborne) {
        return {"No wheel on the ground", "The throttle and the brake only tilt it now. R puts it back on its wheels."};
    }
    if (Diagnosis tires = explain_tires(car); !tires.name.empty() && !has_tracks) {
        return tires;
    }
    if (car.abs_active) {
        return {"ABS", "The brakes are eased so that the tyres keep turning, and can still steer."};
    }
    if (car.tcs_active) {
        return {"Traction control", "Power is held back to what the tyres can pass to the ground."};
    }
    if (const float grip = built_in_surface(car.surface).grip; grip < 0.9f) {
        return {"Low grip",
                fmt::format("Tyres on {} have {:.0f}% of their grip on asphalt.",
                            car.surface == Surface::wet ? "a wet road" : enum_name(car.surface), 100 * grip)};
    }
    if (car.power_scale < 0.9f) {
        return {"Damaged engine", fmt::format("It has {:.0f}% of its power. T repairs it.", 100 * car.power_scale)};
    }
    return {};
}

} // namespace crumple::play
