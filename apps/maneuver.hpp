#pragma once

#include "maneuver_car.hpp"
#include "program.hpp"

namespace crumple::app {

struct ManeuverOptions {
    std::string name;
    CarOptions car;
    std::optional<float> speed, kmh, radius, tick_rate;
    std::string surface = "asphalt";
    std::string out = "out";
    bool force = false;
};

Exit run_maneuver(const ManeuverOptions& options, const CommonOptions& common);

} // namespace crumple::app
