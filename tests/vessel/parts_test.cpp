// Compartments, envelopes, thrusters and foils, stepped alone.
#include "models/vessel/surroundings.hpp"
#include "support/files.hpp"
#include "vessel/boats.hpp"

#include <fmt/format.h>

#include <cmath>
#include <fstream>

namespace crumple::test {
namespace {

/// 10 × 6 × 40 m, drawing 2 m, with two holds of 10 m.
Vessel coaster() {
    return damped({.mass = 800000,
                   .cog{0, -1, 0},
                   .hull{.size{10, 6, 40}},
                   .compartments{{"fore", {8, 6, 10}, {0, 0, 5}}, {"aft", {8, 6, 10}, {0, 0, -5}}},
                   .doors{{"door", "fore", "aft", {0, -3, 0}, 2}}});
}

TEST(Flooding, water_enters_at_torricellis_rate_until_it_is_level_with_the_sea) {
    Vessel desc = coaster();
    desc.compartments[0].at.z = 0;
    SoloVessel ship = launched(desc, 1);
    must(ship.order(Breach{"hole", "fore", {0, -3, 0}, 0.5f, 0.62f}));
    EXPECT_EQ(ship.events().back().kind, EventKind::vessel_breach);
    run(ship, 0.5f);
    const float expected = 0.62f * 0.5f * std::sqrt(2 * g * 2) * 0.5f;
    EXPECT_NEAR(ship.info().compartments[0].volume, expected, 0.003f * expected);

    // By lost buoyancy, 320 m² of waterplane are left to carry it.
    EXPECT_EQ(run(ship, 300), std::vector{EventKind::vessel_flooded});
    EXPECT_NEAR(ship.info().draft, 800.0f / 320, 0.005f);
    EXPECT_NEAR(ship.info().mass, 800000 + rho * 80 * 2.5f, 500);

    must(ship.order(Salvage{}));
    run(ship, 20);
    EXPECT_NEAR(ship.info().draft, 2, 0.005f);
}

TEST(Flooding, hole_above_the_waterline_lets_nothing_in) {
    SoloVessel ship = launched(coaster(), 1);
    must(ship.order(Breach{"", "fore", {5, 0, 5}, 2}));
    run(ship, 5);
    EXPECT_EQ(ship.info().mass, 800000);
}

TEST(Flooding, shut_door_passes_nothing_and_an_open_one_levels_and_keeps_the_volume) {
    Vessel desc = coaster();
    desc.compartments[0].fill = 0.5f;
    SoloVessel ship = launched(desc, 0.4f);
    run(ship, 10);
    EXPECT_EQ(ship.info().compartments[1].volume, 0);
    EXPECT_LT(ship.info().trim, -0.01f);

    must(ship.order(SetDoor{"door"}));
    for (int i = 0; i < 10; ++i) {
        run(ship, 10);
        EXPECT_NEAR(ship.info().compartments[0].volume + ship.info().compartments[1].volume, 240, 1e-4);
    }
    EXPECT_NEAR(ship.info().compartments[1].volume, 120, 0.1f);
}

TEST(Flooding, free_surface_takes_height_from_a_half_full_hold_only) {
    const auto filled = [](float fill) {
        Vessel desc = coaster();
        desc.compartments = {{"hold", {10, 1, 20}, {0, -2.5f, 0}, fill}};
        desc.doors.clear();
        return launched(desc, 0.75f);
    };
    SoloVessel half = filled(0.5f);
    const Stability loose = half.info().stability;
    EXPECT_NEAR(loose.free_surface, 20 * 1000 / 12.0f / 900, 1e-3);
    for (const float fill : {0.0f, 1.0f}) {
        EXPECT_EQ(filled(fill).info().stability.free_surface, 0);
        EXPECT_GT(filled(fill).info().stability.gm, loose.gm + 1);
    }

    // An inclining experiment finds the same height.
    constexpr float moment = 2e5f;
    for (int i = 0; i < 3600; ++i) {
        must(half.order(ApplyForce{.torque{0, 0, moment}}));
        must(half.step(tick));
    }
    EXPECT_NEAR(moment / (900000 * g * half.info().heel), loose.gm, 0.01f * loose.gm);
}

TEST(Flooding, water_sloshes_at_the_frequency_of_the_first_standing_wave) {
    Vessel desc = coaster();
    desc.doors.clear();
    desc.compartments = {{"tank", {3, 2, 1}, {}, 0.3f, true, 0}};
    SoloVessel ship = launched(desc, 1);
    run(ship, tick);
    must(ship.apply_impulse({1e5f, 0, 0}));
    const float expected = 2 * pi / std::sqrt(pi * g / 3 * std::tanh(pi * 0.6f / 3));
    run(ship, 5);
    EXPECT_NEAR(period_of(ship, [&] { return ship.info().compartments[0].center.x; }), expected, 0.01f * expected);
}

TEST(AtmosphereRealData, matches_the_table_to_32_km) {
    REQUIRE_REAL_DATA();
    std::ifstream table(data_path("air/standard_atmosphere.csv"));
    std::string rest;
    std::getline(table, rest);
    int rows = 0;
    float worst = 0;
    std::array<float, 5> row{};
    for (char comma = 0; table >> row[0] >> comma >> row[1] >> comma >> row[2] >> comma >> row[3] >> comma >> row[4];) {
        const vessel::Air air = vessel::standard_atmosphere(row[0]);
        for (const float ratio : {air.temperature / row[2], air.pressure / row[3], air.density / row[4]}) {
            worst = std::max(worst, std::abs(ratio - 1));
        }
        std::getline(table, rest);
        ++rows;
    }
    fmt::print("worst error {:.4f}%\n", 100 * worst);
    EXPECT_EQ(rows, 10);
    EXPECT_LT(worst, 0.001f);
}

Vessel balloon(float mass, const EnvelopeDesc& envelope) { return {.mass = mass, .envelopes{envelope}}; }

TEST(Balloon, lifts_what_the_faa_handbook_says) {
    // 77,000 ft³ at 190 °F and 1,500 ft. The chart's air is at 60 °F, and the standard atmosphere's there at 53.6 °F.
    constexpr float height = 457.2f;
    const float scale = vessel::standard_atmosphere(height).temperature / 288.71f;
    const SoloVessel craft = launched(balloon(500, {.volume = 2180, .temperature = 360.93f * scale}), height);
    const float lift = craft.info().envelopes[0].lift / g * scale;
    fmt::print("lift {:.1f} kg\n", lift);
    EXPECT_NEAR(lift, 508, 0.02f * 508);
}

TEST(Balloon, rises_to_where_lift_equals_weight_and_drifts_with_the_wind) {
    // At 2,000 m the tables give 79,501 Pa and 1.00655 kg/m³.
    const float mass = 2000 * (1.00655f - 79501.4f / (287.053f * 373));
    SoloVessel craft = launched(balloon(mass, {.volume = 2000, .temperature = 373}), 1800, 0, {.wind{3, 0, 0}});
    float highest = 0;
    float lowest = 1e9f;
    run(craft, 6000, 0.05f);
    for (int i = 0; i < 100; ++i) {
        run(craft, 10, 0.05f);
        highest = std::max(highest, craft.info().altitude);
        lowest = std::min(lowest, craft.info().altitude);
    }
    EXPECT_NEAR((highest + lowest) / 2, 2000, 2);
    EXPECT_NEAR(craft.linear_velocity().x, 3, 0.05f);
}

TEST(Balloon, burner_heats_it_until_the_loss_is_as_great_and_it_cools_without) {
    Vessel desc = balloon(500, {.name = "bag", .burner = 1e6f, .loss = 12500});
    desc.gravity = 0;
    SoloVessel craft = launched(desc, 1000);
    must(craft.order(SetBurner{}));
    run(craft, 2000, 0.05f);
    EXPECT_NEAR(craft.info().envelopes[0].temperature, 281.65f + 80, 0.1f);
    must(craft.order(SetBurner{"bag", false}));
    run(craft, 1);
    const float capacity = 1005.0f * 2180 * 89876 / (287.053f * 361.65f);
    EXPECT_NEAR(craft.info().envelopes[0].temperature, 361.65f - 1e6f / capacity, 0.02f);
}

TEST(Balloon, preset_climbs_on_its_burner_and_sinks_without) {
    SoloVessel craft = launched(vessel_preset(VesselPreset::balloon), 300);
    must(craft.order(SetBurner{}));
    run(craft, 120);
    EXPECT_GT(craft.linear_velocity().y, 2);
    must(craft.order(SetBurner{.on = false}));
    run(craft, 180);
    EXPECT_LT(craft.linear_velocity().y, -2);
    EXPECT_LT(std::abs(craft.info().heel), 0.01f);
}

TEST(Balloon, gas_expands_with_a_constant_lift_until_it_is_full_and_then_vents) {
    constexpr float moles = 3000;
    SoloVessel craft = launched(balloon(55, {.kind = EnvelopeKind::gas, .volume = 100, .moles = moles}), 10);
    const float lift = moles * (0.0289644f - 0.0040026f) * g;
    EXPECT_NEAR(craft.info().envelopes[0].volume, 71, 0.1f);
    run(craft, 200, 0.05f);
    EXPECT_GT(craft.info().envelopes[0].volume, 75);
    EXPECT_NEAR(craft.info().envelopes[0].lift, lift, 0.1f);
    run(craft, 1500, 0.05f);
    EXPECT_NEAR(craft.info().envelopes[0].lift, 55 * g, 0.01f * 55 * g);
    EXPECT_NEAR(craft.info().envelopes[0].volume, 100, 3);
}

TEST(Balloon, emptied_of_gas_it_falls_at_a_finite_speed) {
    SoloVessel craft =
        launched(balloon(55, {.kind = EnvelopeKind::gas, .volume = 100, .vent = 2, .drag_area = 20}), 500);
    must(craft.order(SetVent{}));
    run(craft, 30);
    const float density = vessel::standard_atmosphere(craft.info().altitude).density;
    EXPECT_NEAR(craft.linear_velocity().y, -std::sqrt(2 * 55 * g / (density * 0.5f * 20)), 0.02f);
}

/// Neutral and 10 m down.
SoloVessel torpedo(const ThrusterDesc& thruster, float drag = 0) {
    return launched({.mass = 8000, .thrusters{thruster}, .hull_drag{0, 0, drag}}, -10);
}

TEST(Thruster, pushes_either_way_in_its_own_medium_only) {
    for (const Medium medium : {Medium::water, Medium::air}) {
        for (const float height : {-10.0f, 10.0f}) {
            SoloVessel craft =
                launched({.thrusters{{.name = "jet", .max_thrust = 2000, .medium = medium}}, .gravity = 0}, height);
            must(craft.order(SetThrust{"jet", -0.5f}));
            run(craft, 2);
            EXPECT_NEAR(craft.linear_velocity().z, (medium == Medium::air) == (height > 0) ? -2 : 0, 1e-4);
        }
    }
}

TEST(Thruster, fades_towards_its_max_speed_unless_a_source_supplies_it) {
    SoloVessel craft = torpedo({.max_thrust = 8000, .max_speed = 4});
    must(craft.order(SetThrust{.command = 1}));
    run(craft, 4);
    const float speed = craft.linear_velocity().z;
    EXPECT_NEAR(speed, 4 * (1 - std::exp(-1.0f)), 0.01f);
    must(craft.order(SetThrust{.source = 16000}));
    run(craft, 2);
    EXPECT_NEAR(craft.linear_velocity().z, speed + 4, 1e-3);
    EXPECT_NEAR(craft.info().thrusters[0].speed, speed + 4, 0.05f);
}

TEST(Thruster, screw_loads_its_engine_and_gives_less_power_than_it_takes) {
    const ScrewDesc screw{.diameter = 0.5f, .pitch = 0.5f, .inertia = 1e-4f};
    SoloVessel held = torpedo({.screw = screw}, 1e12f);
    SoloVessel free = torpedo({.screw = screw}, 100);
    for (SoloVessel* craft : {&held, &free}) {
        must(craft->order(SetThrust{.source = 200}));
        run(*craft, 120);
        const ThrusterInfo found = craft->info().thrusters[0];
        const float turns = found.shaft_speed / (2 * pi);
        EXPECT_NEAR(found.shaft_load, 200, 0.1f);
        EXPECT_NEAR(found.thrust, 0.4f * (1 - found.speed / (turns * 0.5f)) * rho * turns * turns * 0.0625f, 1);
        EXPECT_LT(found.thrust * found.speed, 200 * found.shaft_speed);
    }
    EXPECT_GT(free.info().thrusters[0].shaft_speed, held.info().thrusters[0].shaft_speed);
    EXPECT_NEAR(free.info().thrusters[0].thrust, 100 * square(free.linear_velocity().z), 2);
}

TEST(Foil, lifts_in_proportion_until_it_stalls_and_pays_induced_drag) {
    const auto forces = [](float angle) {
        const SurfaceDesc foil{.area = 2, .cl_alpha = 4, .stall = 0.3f, .cd0 = 0.02f, .k = 0.1f, .angle = angle};
        SoloVessel craft = launched({.mass = 1e9f, .surfaces{foil}, .gravity = 0, .velocity{0, 0, 5}}, -10);
        must(craft.step(tick));
        EXPECT_NEAR(craft.linear_velocity().x * 1e9f / tick, craft.info().surfaces[0].lift, 5);
        return craft.info().surfaces[0];
    };
    constexpr float pressure = 0.5f * rho * 25 * 2;
    EXPECT_NEAR(forces(0.1f).lift / pressure, 0.4f, 1e-4);
    EXPECT_NEAR(forces(-0.2f).lift / pressure, -0.8f, 1e-4);
    EXPECT_NEAR(forces(0.2f).drag / pressure, 0.02f + 0.1f * 0.64f, 1e-4);
    EXPECT_LT(forces(0.55f).lift, 0.6f * forces(0.3f).lift);
    EXPECT_NEAR(forces(pi / 2).lift / pressure, 0, 1e-3);
    EXPECT_GT(forces(pi / 2).drag / pressure, 1);
}

TEST(Presets, float_level_and_stable_and_answer_their_helm) {
    for (const auto& [preset, least_speed] :
         {std::pair{VesselPreset::motorboat, 10.0f}, {VesselPreset::ship, 5.0f}, {VesselPreset::submarine, 4.0f}}) {
        SoloVessel boat = launched(vessel_preset(preset), preset == VesselPreset::submarine ? -1 : 0);
        run(boat, 30);
        const VesselInfo rest = boat.info();
        EXPECT_LT(std::abs(rest.trim), 0.02f);
        EXPECT_GT(rest.stability.gm, 0.3f);
        must(boat.order(SetThrust{"engine", 1}));
        run(boat, 150);
        EXPECT_GT(boat.linear_velocity().z, least_speed);
        must(boat.order(SetSurface{"rudder", 0.5f}));
        run(boat, 60);
        EXPECT_LT(boat.angular_velocity().y, -0.02f);
        EXPECT_LT(std::abs(boat.info().heel), 0.3f);
    }
}

TEST(Sailing, makes_way_upwind_with_a_keel_and_slides_without_one) {
    const auto beat = [](const Vessel& desc) {
        const Vec3 from{std::sin(radians(50)), 0, std::cos(radians(50))};
        SoloVessel yacht = launched(desc, 0, 0, {.wind = from * -5});
        for (int i = 0; i < 7200; ++i) {
            const float heading = (yacht.pose().rotation * Vec3{0, 0, 1}).x;
            const float helm = 3 * heading + 2 * yacht.angular_velocity().y;
            must(yacht.order(SetSurface{"rudder", std::clamp(helm, -0.4f, 0.4f)}));
            must(yacht.step(tick));
        }
        const Vec3 velocity = yacht.linear_velocity();
        return PolarPoint{
            .speed = velocity.z, .vmg = dot(velocity, from), .leeway = std::atan2(-velocity.x, velocity.z)};
    };
    Vessel desc = vessel_preset(VesselPreset::sailboat);
    const PolarPoint keeled = beat(desc);
    desc.surfaces.erase(desc.surfaces.begin());
    const PolarPoint bare = beat(desc);
    EXPECT_GT(keeled.vmg, 1.5f);
    EXPECT_LT(keeled.leeway, radians(7));
    EXPECT_GT(bare.leeway, 2 * keeled.leeway);
    EXPECT_LT(bare.speed, keeled.speed);

    const float angle = radians(50);
    const SoloVessel yacht = launched(vessel_preset(VesselPreset::sailboat), 0);
    EXPECT_NEAR(must(yacht.sail_polar(5, {&angle, 1}))[0].speed, keeled.speed, 0.05f * keeled.speed);
    EXPECT_LE(must(yacht.sail_polar(5, std::array{0.0f}))[0].speed, 0);
}

TEST(Sailing, polar_is_near_the_rating_of_a_first_40_7) {
    // Knots: the true wind, the best made good upwind, and the speeds at 60°, 90°, 120° and 150°.
    constexpr std::array<std::array<float, 6>, 4> rated{{{6, 3.60f, 5.91f, 6.07f, 5.84f, 4.41f},
                                                         {10, 4.93f, 7.40f, 7.60f, 7.71f, 6.57f},
                                                         {14, 5.31f, 7.80f, 8.19f, 8.62f, 7.77f},
                                                         {20, 5.39f, 7.97f, 8.81f, 9.91f, 8.91f}}};
    Vessel desc = vessel_preset(VesselPreset::sailboat);
    const SoloVessel with_jib = launched(desc, 0, 0, {.water_density = 1025});
    desc.surfaces.back().area = 117.32f;
    const SoloVessel with_spinnaker = launched(desc, 0, 0, {.water_density = 1025});
    for (const auto& row : rated) {
        const auto polar = [&](const SoloVessel& yacht, std::vector<float> angles) {
            std::ranges::transform(angles, angles.begin(), radians);
            return must(yacht.sail_polar(row[0] * knot, angles));
        };
        const PolarPoint beat = std::ranges::max(polar(with_jib, {28, 32, 36, 40, 44, 48}), {}, &PolarPoint::vmg);
        const std::array found{beat.vmg, polar(with_jib, {60})[0].speed, polar(with_jib, {90})[0].speed,
                               polar(with_spinnaker, {120})[0].speed, polar(with_spinnaker, {150})[0].speed};
        fmt::print("{} kn, beating at {:.0f}°:", row[0], degrees(beat.angle));
        for (std::size_t i = 0; i < found.size(); ++i) {
            fmt::print(" {:.2f} ({:+.0f}%)", found[i] / knot, 100 * (found[i] / knot / row[i + 1] - 1));
            EXPECT_NEAR(found[i] / knot, row[i + 1], 0.15f * row[i + 1]);
        }
        fmt::print("\n");
    }
}

TEST(BadInput, descriptions_are_refused_by_name) {
    const auto changed = [](const std::function<void(Vessel&)>& change) {
        Vessel desc = coaster();
        change(desc);
        return SoloVessel::create(desc);
    };
    using enum ErrorCode;
    EXPECT_TRUE(refused(changed([](Vessel& v) { v.mass = 0; }), range, "mass"));
    EXPECT_TRUE(refused(changed([](Vessel& v) { v.hull.size.y = -1; }), range, "hull.size"));
    EXPECT_TRUE(refused(changed([](Vessel& v) { v.hull.cells.x = 0; }), range, "hull.cells"));
    EXPECT_TRUE(refused(changed([](Vessel& v) { v.hull.cells.x = 2.5f; }), range, "whole numbers"));
    EXPECT_TRUE(refused(changed([](Vessel& v) { v.hull.position.y = 1; }), missing_field, "hull.model"));
    EXPECT_TRUE(refused(changed([](Vessel& v) { v.inertia = Vec3{1, 1, 3}; }), range, "inertia"));
    EXPECT_TRUE(refused(changed([](Vessel& v) { v.tanks = {{.volume = 0}}; }), range, "tanks[0].volume"));
    EXPECT_TRUE(refused(changed([](Vessel& v) { v.envelopes = {{.volume = -1}}; }), range, "envelopes[0].volume"));
    EXPECT_TRUE(refused(changed([](Vessel& v) { v.doors[0].b = "afr"; }), unknown_name, "doors[0].b"));
    EXPECT_TRUE(refused(changed([](Vessel& v) { v.doors[0].b = "fore"; }), range, "two compartments"));
    EXPECT_TRUE(refused(changed([](Vessel& v) { v.compartments[1].name = "fore"; }), duplicate_name, "[1].name"));
    EXPECT_TRUE(refused(changed([](Vessel& v) { v.tanks.resize(65); }), capacity, "tanks"));
    EXPECT_TRUE(refused(changed([](Vessel& v) { v.thrusters = {{.axis{}}}; }), range, "thrusters[0].axis"));
    EXPECT_TRUE(refused(changed([](Vessel& v) { v.surfaces = {{.chord{0, 2, 0}}}; }), range, "surfaces[0].chord"));
    EXPECT_TRUE(refused(SoloVessel::create(barge(), {}, {.waves = std::vector<Wave>(17)}), capacity, "waves"));
}

TEST(BadInput, refused_orders_change_nothing) {
    SoloVessel sub = launched(submarine(), 0);
    const std::uint64_t before = sub.hash();
    using enum ErrorCode;
    EXPECT_TRUE(refused(sub.order(FillTank{"mane"}), unknown_name, "did you mean 'main'"));
    EXPECT_TRUE(refused(sub.order(FillTank{"main", 1.5f}), range, "fraction"));
    EXPECT_TRUE(refused(sub.order(SetThrust{"engine", 1}), unknown_name, "no thruster named 'engine'"));
    EXPECT_TRUE(refused(sub.order(SetBurner{}), unknown_name, "has none"));
    EXPECT_TRUE(refused(sub.order(Breach{.compartment = "hold"}), unknown_name, "compartment"));
    EXPECT_TRUE(refused(sub.order(ApplyForce{{NAN, 0, 0}}), range, "force"));
    EXPECT_TRUE(refused(sub.step(1), range, "dt"));
    EXPECT_TRUE(refused(sub.step(tick, 0), range, "substeps"));
    EXPECT_TRUE(refused(sub.sail_polar(5, {}), component, "no sail"));
    EXPECT_EQ(sub.hash(), before);
}

} // namespace
} // namespace crumple::test
