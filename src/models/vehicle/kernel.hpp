#pragma once

#include "models/vehicle/constants.hpp"
#include "models/vehicle/state.hpp"
#include "models/vehicle/surfaces.hpp"

#include <crumple/execution.hpp>

namespace crumple::vehicle {

struct StepSettings {
    float dt = 1.0f / 60;
    Vec3 gravity, wind;
    SurfaceTable surfaces;

    bool operator==(const StepSettings&) const = default;
};

/// Advances the vehicles in `lanes`, and any that share a vector with them, by one step, given their chassis and the
/// ground under each wheel. The velocity change excludes gravity, which the rigid-body step adds.
using Kernel = void(const Constants& constants, CarState& state, std::span<WheelState> wheels, ChassisExchange& chassis,
                    LaneSet lanes, const StepSettings& settings);

Kernel* kernel_for(Simd simd);

} // namespace crumple::vehicle
