// Drag and damping are given for a hull that is all under water, so they are large for one that floats high.
#include "platform/float_mode.hpp"

#include <crumple/vessel.hpp>

#include <fmt/format.h>

namespace crumple {
namespace {

HullDesc builtin_hull(std::string_view name) { return {.model = fmt::format("builtin:{}", name), .node = "Hull"}; }

/// 6 m, with an outboard of 75 kW.
Vessel motorboat() {
    return {.mass = 1300,
            .cog{0, 0.05f, -0.85f},
            .hull = builtin_hull("motorboat"),
            .compartments{{.name = "hull", .size{1.9f, 0.95f, 4.8f}, .at{0, 0.1f, -0.5f}}},
            .thrusters{{.name = "engine",
                        .at{0, -0.5f, -2.9f},
                        .screw = ScrewDesc{.diameter = 0.35f, .pitch = 0.38f, .inertia = 0.2f, .max_torque = 260},
                        .steered = true,
                        .intake = Vec3{0, 0.9f, -3.15f}}},
            .surfaces{{.name = "rudder", .at{0, -0.45f, -3}, .area = 0.06f, .stall = 0.6f},
                      {.name = "skeg", .at{0, -0.3f, -0.6f}, .area = 0.1f}},
            .added_mass{0.6f, 1.5f, 0.08f},
            .added_inertia{1, 0.5f, 0.3f},
            .hull_drag{15000, 30000, 60},
            .hull_damping{5000, 90000, 400},
            .angular_damping{2e5f, 60000, 12000},
            .wave_drag = 0.09f};
}

/// A deep vee of 6.4 m, with an outboard of 125 kW.
Vessel speedboat() {
    return {.mass = 1250,
            .cog{0, 0, -1.2f},
            .hull = builtin_hull("speedboat"),
            .compartments{{.name = "hull", .size{1.9f, 0.9f, 4.8f}, .at{0, 0.1f, -0.7f}}},
            .thrusters{
                {.name = "engine",
                 .at{0, -0.62f, -3.4f},
                 .screw = ScrewDesc{.diameter = 0.36f, .pitch = 0.6f, .kq = 0.005f, .inertia = 0.2f, .max_torque = 520},
                 .steered = true,
                 .intake = Vec3{0, 0.85f, -3.45f}}},
            .surfaces{{.name = "rudder", .at{0, -0.6f, -3.4f}, .area = 0.06f, .stall = 0.5f}},
            .added_mass{0.6f, 1.5f, 0.08f},
            .added_inertia{1, 0.5f, 0.3f},
            .hull_drag{30000, 20000, 20},
            .hull_damping{15000, 60000, 300},
            .angular_damping{2e5f, 2.5e5f, 50000},
            .wave_drag = 0.09f};
}

/// A coaster of 60 m. Its four holds are each split down the middle, and the doors between them stand open.
Vessel ship() {
    Vessel vessel{
        .mass = 1.25e6f,
        .cog{0, 0.1f, -2.6f},
        .hull = builtin_hull("ship"),
        .thrusters{
            {.name = "engine",
             .at{0, -1.8f, -29},
             .screw =
                 ScrewDesc{.diameter = 2.2f, .pitch = 2.2f, .inertia = 900, .max_torque = 35000, .max_shaft_speed = 32},
             .intake = Vec3{0, 4, -24}}},
        .surfaces{{.name = "rudder", .at{0, -1.6f, -30}, .area = 7, .stall = 0.6f}},
        .added_mass{0.7f, 1, 0.05f},
        .added_inertia{0.8f, 0.5f, 0.25f},
        .hull_drag{2e5f, 4e5f, 2600},
        .hull_damping{2e5f, 2.5e6f, 1000},
        .angular_damping{6e8f, 5e7f, 8e6f},
        .wave_drag = 0.1f};
    const auto name = [](std::string_view side, int hold) { return fmt::format("{}_{}", side, hold); };
    for (int hold = 1; hold <= 4; ++hold) {
        const float z = 26 - 11.5f * static_cast<float>(hold);
        for (const auto& [side, x] : {std::pair{"port", 2.3f}, {"starboard", -2.3f}}) {
            vessel.compartments.push_back({.name = name(side, hold), .size{4.6f, 5.6f, 11.5f}, .at{x, 0.2f, z}});
            if (hold > 1) {
                vessel.doors.push_back({fmt::format("{}_to_{}", name(side, hold - 1), hold), name(side, hold - 1),
                                        name(side, hold), Vec3{x, -2, z + 5.75f}, 1.5f, true});
            }
        }
        vessel.doors.push_back(
            {name("across", hold), name("port", hold), name("starboard", hold), Vec3{0, -2, z}, 1, true});
    }
    return vessel;
}

/// 30 m. It is neutral with its tanks at about 0.8.
Vessel submarine() {
    return {.mass = 244400,
            .cog{0, -0.45f, 1.66f},
            .hull = builtin_hull("submarine"),
            .tanks{{.name = "fore", .volume = 25, .at{0, -0.5f, 9.66f}, .rate = 1, .blow_rate = 4},
                   {.name = "aft", .volume = 25, .at{0, -0.5f, -6.34f}, .rate = 1, .blow_rate = 4}},
            .thrusters{
                {.name = "engine",
                 .at{0, 0, -15},
                 .screw =
                     ScrewDesc{
                         .diameter = 1.8f, .pitch = 1.8f, .inertia = 200, .max_torque = 12000, .max_shaft_speed = 35}}},
            .surfaces{{.name = "rudder", .at{0, -0.3f, -13}, .area = 5, .stall = 0.5f},
                      {.name = "planes", .at{0, 0, -13}, .area = 5, .hinge{1, 0, 0}, .stall = 0.5f}},
            .added_mass{0.9f, 0.9f, 0.04f},
            .added_inertia{0.8f, 0.8f, 0},
            .hull_drag{5e4f, 5e4f, 620},
            .hull_damping{4e4f, 8e4f, 300},
            .angular_damping{1e7f, 6e6f, 4e5f},
            .wave_drag = 0.03f,
            .crush_depth = 300};
}

/// A cruising yacht of 12 m, whose sails trim themselves.
Vessel sailboat() {
    const auto sail = [](std::string name, Vec3 at, float area) {
        return SurfaceDesc{std::move(name), at, area, {0, 1, 0}, {0, 0, 1}, Medium::air, 4, 0.35f, 0.08f, 0.13f, 0, 1};
    };
    return {.mass = 7850,
            .cog{0, -0.3f, -0.6f},
            .inertia = Vec3{70000, 60000, 25000},
            .hull = builtin_hull("sailboat"),
            .compartments{{.name = "cabin", .size{2.8f, 1.5f, 8.5f}, .at{0, 0.4f, -0.8f}}},
            .surfaces{{.name = "keel", .at{0, -1.1f, 0}, .area = 2.6f, .cl_alpha = 3.4f, .cd0 = 0.008f},
                      {.name = "rudder", .at{0, -0.8f, -5}, .area = 0.9f, .cl_alpha = 4, .stall = 0.45f},
                      sail("main", {0, 7.2f, -0.8f}, 44.5f),
                      sail("jib", {0, 6.2f, 2.2f}, 53.75f)},
            .added_mass{0.5f, 1.5f, 0.05f},
            .added_inertia{1, 0.5f, 0.3f},
            .hull_drag{10000, 50000, 240},
            .hull_damping{1500, 200000, 20},
            .angular_damping{1.5e6f, 2e5f, 3e5f},
            .wave_drag = 0.12f};
}

/// 2,180 m³, hot enough to stand with three people aboard.
Vessel balloon() {
    return {.mass = 600,
            .cog{0, 2, 0},
            .inertia = Vec3{15000, 4000, 15000},
            .hull = builtin_hull("balloon"),
            .envelopes{{.name = "envelope",
                        .at{0, 13, 0},
                        .temperature = 368,
                        .burner = 3e6f,
                        .max_temperature = 394,
                        .loss = 8000}},
            .hull_drag{800, 1000, 800},
            .hull_damping{500, 4000, 500},
            .angular_damping{2000, 2000, 2000}};
}

} // namespace

Vessel vessel_preset(VesselPreset preset) {
    const FloatMode mode;
    Vessel vessel;
    switch (preset) {
    case VesselPreset::motorboat: vessel = motorboat(); break;
    case VesselPreset::ship: vessel = ship(); break;
    case VesselPreset::submarine: vessel = submarine(); break;
    case VesselPreset::sailboat: vessel = sailboat(); break;
    case VesselPreset::balloon: vessel = balloon(); break;
    case VesselPreset::speedboat: vessel = speedboat(); break;
    }
    vessel.preset = preset;
    return vessel;
}

} // namespace crumple
