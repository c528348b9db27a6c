// The car that a command line asks for.
#pragma once

#include <crumple/maneuver.hpp>

#include <optional>
#include <string>

namespace crumple::app {

struct CarOptions {
    std::string preset = "sedan";
    std::optional<std::string> scene, entity;
    std::optional<std::string> overrides; ///< JSON, or the name of a file of it.
};

struct ChosenCar {
    std::string name;
    VehicleDesc desc;
    std::optional<maneuver::Trailer> trailer;
    float tick_rate = 60;
    VehiclePreset preset = VehiclePreset::sedan;
};

/// An error's path starts with the option at fault.
Result<ChosenCar> choose_car(const CarOptions& options);

} // namespace crumple::app
