// One set of controls for everything that can be steered.
#pragma once

#include <crumple/world.hpp>

namespace crumple::play {

struct Controls {
    float forward = 0, backward = 0; ///< From 0 to 1.
    float steer = 0;                 ///< Positive to the right.
    float handbrake = 0;
    float rise = 0; ///< From −1 to 1, for what dives or flies.
    bool analog = false;

    bool operator==(const Controls&) const = default;
    bool is_idle() const { return *this == Controls{.analog = analog}; }
};

/// Backward brakes, and then reverses.
VehicleInput car_input(const Controls& controls);

/// The throttle goes to every thruster, and the steering to the rudders, or with none to the thrusters on each side.
/// Rising blows the tanks, tilts the planes and lights the burners; sinking fills them and opens the vents.
std::vector<VesselOrder> vessel_orders(const Vessel& vessel, const VesselInfo& now, const Controls& controls);

/// For a car, an arcade car or a vessel. Anything else is left alone.
Status steer(World& world, Entity entity, const Controls& controls);

} // namespace crumple::play
