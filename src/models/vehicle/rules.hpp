// What a description has to satisfy beyond the range of each field.
#pragma once

#include <crumple/error.hpp>
#include <crumple/vehicle.hpp>

#include <cstddef>

namespace crumple::vehicle {

inline constexpr std::size_t max_axles = 12;
inline constexpr std::size_t max_gears = 18;
inline constexpr std::size_t max_torque_points = 32;

Status check_grip_curve(const GripCurve& curve);
Status check_engine(const EngineDesc& engine);
Status check_gear_range(const GearRange& range);
Status check_gearbox(const GearboxDesc& gearbox);
Status check_vehicle(const VehicleDesc& desc);

/// Rejects changes to a spawned vehicle's wheels, chassis or mass.
Status check_same_layout(const VehicleDesc& before, const VehicleDesc& after);

} // namespace crumple::vehicle
