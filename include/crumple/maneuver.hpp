// The standard handling tests, on any vehicle. docs/maneuvers.md says how each is driven and measured.
#pragma once

#include <crumple/components.hpp>
#include <crumple/error.hpp>
#include <crumple/execution.hpp>
#include <crumple/export.hpp>

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace crumple::maneuver {

/// What a car tows.
struct Trailer {
    VehicleDesc desc; ///< The trailer itself.
    Joint hitch;      ///< As the trailer holds it, with both anchors set.
};

/// What is driven, and in which conditions.
struct Setup {
    VehicleDesc car;                    ///< The vehicle under test.
    std::optional<Trailer> trailer;     ///< What it tows.
    Surface surface = Surface::asphalt; ///< Of the ground.
    std::optional<float> speed;         ///< In m/s. If unset, the manoeuvre's usual one.
    std::optional<float> radius;        ///< In m. If unset, the manoeuvre's usual one.
    float tick_rate = 60;               ///< In Hz.
    Execution execution;                ///< For its world.
};

/// One of the manoeuvres.
struct Info {
    std::string_view name;              ///< Such as `lane-change`.
    std::optional<float> speed, radius; ///< The usual ones, in m/s and m. Unset where they do not apply.
};

/// One figure that a manoeuvre measures.
struct Metric {
    std::string_view key;         ///< Its name, which ends in the unit.
    std::string_view label, unit; ///< For a person to read.
    int decimals = 2;             ///< How many are worth showing.
    std::optional<float> value;   ///< Unset where the car never got there.
};

/// What a manoeuvre found.
struct Results {
    std::vector<Metric> metrics;    ///< Its figures.
    std::vector<std::string> notes; ///< What else there is to know, such as that the car spun.
    std::string text;               ///< Both of those under a title, for a person to read.
    std::string csv, svg;           ///< The samples as a table, and as a plot.
};

/// The manoeuvre with this name or a common other one, or each of them for `all`.
CRUMPLE_API Result<std::vector<Info>> named(std::string_view name);

/// Refuses a speed, a radius or a tick rate that no manoeuvre can be driven with.
CRUMPLE_API Status check_conditions(const Setup& setup);
/// Refuses a car or a trailer that no manoeuvre can be driven with.
CRUMPLE_API Status check_vehicles(const Setup& setup);

/// Drives one manoeuvre. `car_name` goes into the titles.
CRUMPLE_API Result<Results> perform(std::string_view name, const Setup& setup, std::string_view car_name = "car");

} // namespace crumple::maneuver
