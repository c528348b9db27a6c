#include "tools/maneuver/maneuver.hpp"

#include "core/error.hpp"
#include "core/names.hpp"
#include "tools/maneuver/procedures.hpp"
#include "world/fields.hpp"

#include <fmt/format.h>

#include <array>

namespace crumple::maneuver {
namespace {

constexpr std::array<Maneuver, 6> table{{
    {"acceleration", "Acceleration", {}, {}, accelerate},
    {"braking", "Braking", 100 / kmh, {}, brake},
    {"coast-down", "Coast-down", 130 / kmh, {}, coast_down},
    {"constant-radius", "Constant radius", {}, 100, circle, true},
    {"step-steer", "Step steer", 100 / kmh, {}, step_steer, true},
    {"lane-change", "Double lane change", 80 / kmh, {}, change_lanes, true},
}};

constexpr std::array<std::pair<std::string_view, std::string_view>, 15> other_names{{
    {"accel", "acceleration"},
    {"accelerate", "acceleration"},
    {"brake", "braking"},
    {"stop", "braking"},
    {"coast", "coast-down"},
    {"circle", "constant-radius"},
    {"skidpad", "constant-radius"},
    {"iso4138", "constant-radius"},
    {"step", "step-steer"},
    {"jturn", "step-steer"},
    {"iso7401", "step-steer"},
    {"doublelanechange", "lane-change"},
    {"dlc", "lane-change"},
    {"iso3888", "lane-change"},
    {"iso38881", "lane-change"},
}};

bool spells(std::string_view typed, std::string_view name) {
    const auto joined = [](std::string_view words) {
        std::string letters(words);
        std::erase_if(letters, [](char c) { return c == '-' || c == ' '; });
        return letters;
    };
    return same_name(joined(typed), joined(name));
}

std::string conditions(const Maneuver& maneuver, const Setup& setup) {
    return fmt::format("{:.0f} kg", setup.car.mass) +
           (setup.trailer ? fmt::format(" towing {:.0f} kg", setup.trailer->desc.mass) : "") +
           fmt::format(" on {}", name_of(setup.surface)) +
           (maneuver.speed ? fmt::format(", {:.4g} km/h", *setup.speed * kmh) : "") +
           (maneuver.radius ? fmt::format(", radius {:.4g} m", *setup.radius) : "");
}

/// The tests in a curve set and measure the angle of the wheels.
Status check_steering(const VehicleDesc& car) {
    if (car.tracks) {
        return fail(ErrorCode::vehicle_desc, "tracks",
                    "this test needs a steered axle, and a tracked vehicle has none");
    }
    if (car.steering_head) {
        return fail(ErrorCode::vehicle_desc, "steering_head",
                    "this test sets the angle of the wheels, and a motorcycle is steered by its lean");
    }
    return {};
}

Status check_speed(std::optional<float> speed) {
    if (speed && (!std::isfinite(*speed) || *speed < 9.999f / kmh || *speed > 150)) {
        return fail(ErrorCode::range, "", "must be from 10 to 540 km/h (2.78 to 150 m/s), not {:.4g} km/h",
                    *speed * kmh);
    }
    return {};
}

} // namespace

std::span<const Maneuver> maneuvers() { return table; }

Result<const Maneuver*> find(std::string_view name) {
    const auto other = std::ranges::find_if(other_names, [&](const auto& row) { return spells(name, row.first); });
    std::vector<std::string_view> names;
    for (const Maneuver& maneuver : table) {
        if (spells(other != other_names.end() ? other->second : name, maneuver.name)) {
            return &maneuver;
        }
        names.push_back(maneuver.name);
    }
    return fail(ErrorCode::unknown_name, "", "there is no manoeuvre named '{}'; {}", name, suggest(name, names));
}

Result<std::vector<Info>> named(std::string_view name) {
    std::span<const Maneuver> chosen = table;
    if (!same_name(name, "all")) {
        CRUMPLE_TRY_ASSIGN(const Maneuver* const one, find(name));
        chosen = {one, 1};
    }
    std::vector<Info> found;
    for (const Maneuver& each : chosen) {
        found.push_back({each.name, each.speed, each.radius});
    }
    return found;
}

Status check_conditions(const Setup& setup) {
    CRUMPLE_TRY(within("speed", check_speed(setup.speed)));
    CRUMPLE_TRY(within("radius", validate(type_of<std::optional<float>>(), &setup.radius, {5, 1000})));
    return validate(WorldConfig{.tick_rate = setup.tick_rate});
}

Status check_vehicles(const Setup& setup) {
    CRUMPLE_TRY(Rig::create(setup));
    return {};
}

Result<Report> run(const Maneuver& maneuver, Setup setup) {
    CRUMPLE_TRY(check_conditions(setup));
    CRUMPLE_TRY(maneuver.corners ? check_steering(setup.car) : Status());
    setup.speed = setup.speed ? setup.speed : maneuver.speed;
    setup.radius = setup.radius ? setup.radius : maneuver.radius;
    CRUMPLE_TRY_ASSIGN(Rig rig, Rig::create(setup));
    CRUMPLE_TRY_ASSIGN(Report report, maneuver.drive(rig, setup));
    report.figure.title = maneuver.title;
    report.figure.subtitle = conditions(maneuver, setup);
    return report;
}

Result<Results> perform(std::string_view name, const Setup& setup, std::string_view car_name) {
    CRUMPLE_TRY_ASSIGN(const Maneuver* const one, find(name));
    CRUMPLE_TRY_ASSIGN(Report report, run(*one, setup));
    plot::Figure& figure = report.figure;
    figure.title += fmt::format(": {}", car_name);
    return Results{report.metrics, report.notes,
                   fmt::format("{} ({})\n{}", figure.title, figure.subtitle, to_text(report)), to_csv(report.samples),
                   to_svg(figure)};
}

} // namespace crumple::maneuver
