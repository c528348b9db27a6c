#pragma once

#include <crumple/components.hpp>
#include <crumple/error.hpp>
#include <crumple/execution.hpp>

namespace crumple::maneuver {

struct Trailer {
    VehicleDesc desc;
    Joint hitch; ///< As the trailer holds it, with both anchors set.
};

struct Setup {
    VehicleDesc car;
    std::optional<Trailer> trailer;
    Surface surface = Surface::asphalt;
    std::optional<float> speed;  ///< m/s. Unset, the manoeuvre's usual one.
    std::optional<float> radius; ///< m. Likewise.
    float tick_rate = 60;
    Execution execution;
};

} // namespace crumple::maneuver
