#include "models/vehicle/bicycle.hpp"

#include "models/vehicle/compile.hpp"

#include <algorithm>

namespace crumple::vehicle {

// In a turn without slip, each axle's angle is the curvature times its distance from the turning line. So the line
// that best fits the steering shares over the positions gives both, for any number of axles.
std::optional<Bicycle> bicycle_of(const VehicleDesc& desc) {
    const auto count = static_cast<float>(desc.axles.size());
    float middle = 0;
    float mean_steer = 0;
    for (const AxleDesc& axle : desc.axles) {
        middle += axle.position / count;
        mean_steer += axle.steer / count;
    }
    float spread = 0;
    float turning = 0;
    for (const AxleDesc& axle : desc.axles) {
        spread += square(axle.position - middle);
        turning += (axle.position - middle) * (axle.steer - mean_steer);
    }
    if (turning < 1e-4f || std::min(desc.steer_lock, desc.steer_lock_at_speed) < 1e-3f) {
        return {};
    }
    const float wheelbase = spread / turning;
    return Bicycle{wheelbase, mass_properties(desc).center.z - middle + mean_steer * wheelbase};
}

float steer_lock_at(const VehicleDesc& desc, float speed) {
    return mix(desc.steer_lock, std::min(desc.steer_lock_at_speed, desc.steer_lock),
               std::min(std::abs(speed) / desc.steer_speed, 1.0f));
}

float full_braking(const VehicleDesc& desc) {
    const float even_share = desc.brake_torque / static_cast<float>(desc.axles.size());
    float force = 0;
    for (const AxleDesc& axle : desc.axles) {
        force += axle.brake_torque.value_or(even_share) / axle.wheel_radius.value_or(desc.wheel_radius);
    }
    return std::max(force / desc.mass, 0.1f);
}

} // namespace crumple::vehicle
