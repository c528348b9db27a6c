// Hulls in water that moves, and in the wind.
#include "vessel/boats.hpp"

#include <fmt/format.h>

namespace crumple::test {
namespace {

/// m/s, at the surface.
float stokes_drift(const Wave& wave) {
    const float number = 2 * pi / wave.wavelength;
    return std::sqrt(g * number) * number * square(wave.amplitude);
}

/// The mean velocity over whole waves that last about a minute, after a minute to settle.
Vec3 drift_of(SoloVessel& vessel, const Wave& wave) {
    const float period = std::sqrt(2 * pi * wave.wavelength / g);
    const float time = period * std::ceil(60 / period);
    run(vessel, 60);
    const Vec3 start = vessel.pose().position;
    run(vessel, time);
    return scaled(vessel.pose().position - start, {1, 0, 1}) / time;
}

SoloVessel adrift(VesselPreset preset, const Environment& environment) {
    return launched(vessel_preset(preset), preset == VesselPreset::submarine ? -1 : 0, 0, environment);
}

TEST(Drift, motorboat_goes_with_the_waves_at_stokess_drift) {
    const Wave wave{0.3f, 20};
    SoloVessel boat = adrift(VesselPreset::motorboat, {.waves{wave}});
    const Vec3 drift = drift_of(boat, wave);
    fmt::print("{:.3f} m/s, where Stokes gives {:.3f}\n", drift.z, stokes_drift(wave));
    EXPECT_TRUE(near(drift, {0, 0, stokes_drift(wave)}, 0.02f));
}

class EveryPreset : public testing::TestWithParam<VesselPreset> {};

TEST_P(EveryPreset, drifts_with_waves_of_any_height_length_and_heading) {
    for (const auto& [amplitude, wavelength] : {std::pair{0.05f, 3.0f},
                                                {0.1f, 5.0f},
                                                {0.15f, 8.0f},
                                                {0.3f, 12.0f},
                                                {0.1f, 20.0f},
                                                {0.3f, 20.0f},
                                                {0.6f, 20.0f},
                                                {1, 60},
                                                {2, 150}}) {
        for (const float heading : {0.0f, 45.0f, 90.0f, 135.0f, 180.0f}) {
            const Wave wave{amplitude, wavelength, radians(heading)};
            SoloVessel boat = adrift(GetParam(), {.waves{wave}});
            const Vec3 way{std::sin(wave.direction), 0, std::cos(wave.direction)};
            const Vec3 drift = drift_of(boat, wave);
            SCOPED_TRACE(fmt::format("{} m high, {} m long, towards {}°", amplitude, wavelength, heading));
            if (GetParam() == VesselPreset::balloon) {
                // Its basket dips into the crests, where the water moves forwards at its orbital speed. The highest
                // swell throws it into the air, and it comes down on any part of a wave.
                EXPECT_TRUE(dot(drift, way) > 0 || amplitude == 2) << dot(drift, way);
                EXPECT_LT(length(drift), 1.2f * amplitude * std::sqrt(2 * pi * g / wavelength));
                continue;
            }
            EXPECT_GT(dot(drift, way), -0.005f);
            EXPECT_LT(length(drift), 2 * stokes_drift(wave) + 0.01f);
        }
    }
}

TEST_P(EveryPreset, is_carried_by_a_current_as_if_the_sea_stood_still) {
    const Vec3 current{0.8f, 0, -1.1f};
    const Wave wave{0.2f, 25, 1};
    SoloVessel still = adrift(GetParam(), {.waves{wave}});
    SoloVessel carried = adrift(GetParam(), {.wind = current, .waves{wave}, .current = current});
    must(carried.set_velocity(current, {}));
    run(still, 20);
    run(carried, 20);
    EXPECT_TRUE(near(carried.pose().position - current * 20, still.pose().position, 0.02f));
}

INSTANTIATE_TEST_SUITE_P(Vessel, EveryPreset,
                         testing::Values(VesselPreset::motorboat, VesselPreset::speedboat, VesselPreset::ship,
                                         VesselPreset::submarine, VesselPreset::sailboat, VesselPreset::balloon));

TEST(Waves, neutral_body_goes_round_the_waters_own_orbit_with_no_drag_at_all) {
    const Wave wave{0.5f, 40, 0, pi / 2};
    const float number = 2 * pi / wave.wavelength;
    for (const float depth : {3.0f, 10.0f}) {
        const float radius = wave.amplitude * std::exp(-number * depth);
        const Vessel cube{.mass = rho, .hull{.size = splat(1)}, .velocity{0, 0, radius * std::sqrt(g * number)}};
        SoloVessel body = launched(cube, radius - depth, 0, {.waves{wave}});
        Bounds orbit;
        for (int step = 0; step < 304; ++step) {
            must(body.step(tick));
            orbit = merged(orbit, body.pose().position);
        }
        EXPECT_TRUE(near(half_extents(orbit), {0, radius, radius}, 0.12f * radius)) << depth;
    }
}

TEST(Current, rudder_of_a_boat_that_goes_with_it_has_no_grip) {
    const Vec3 current{0, 0, 3};
    SoloVessel boat = launched(vessel_preset(VesselPreset::sailboat), 0, 0, {.wind = current, .current = current});
    must(boat.set_velocity(current, {}));
    must(boat.order(SetSurface{"rudder", 0.4f}));
    run(boat, 20);
    EXPECT_NEAR((boat.pose().rotation * Vec3{0, 0, 1}).x, 0, 0.01f);
    EXPECT_TRUE(near(boat.linear_velocity(), current, 0.02f));
}

TEST(Current, hosts_own_flow_carries_a_hull_and_nonsense_from_it_counts_as_still) {
    SoloVessel boat = launched(damped(barge()), barge_height);
    boat.set_water_velocity([](Vec3 at, double) { return Vec3{at.x < 1000 ? 2 : NAN, 0, 0}; });
    run(boat, 40);
    EXPECT_TRUE(near(boat.linear_velocity(), {2, 0, 0}, 0.01f));
    run(boat, 560);
    EXPECT_TRUE(near(boat.linear_velocity(), {}, 0.01f));
}

TEST(Current, hosts_own_waves_move_a_boat_as_the_built_in_ones_do) {
    const Wave wave{0.3f, 20};
    const float number = 2 * pi / wave.wavelength;
    const float frequency = std::sqrt(g * number);
    const auto phase = [=](float z, double time) { return number * z - frequency * static_cast<float>(time); };
    for (const bool gives_velocity : {true, false}) {
        SoloVessel boat = adrift(VesselPreset::motorboat, {});
        boat.set_water_surface([=](float, float z, double time) { return wave.amplitude * std::sin(phase(z, time)); });
        if (gives_velocity) {
            boat.set_water_velocity([=](Vec3 at, double time) {
                return Vec3{0, -std::cos(phase(at.z, time)), std::sin(phase(at.z, time))} *
                       (wave.amplitude * frequency * std::exp(number * at.y));
            });
        }
        EXPECT_TRUE(near(drift_of(boat, wave), {0, 0, stokes_drift(wave)}, stokes_drift(wave))) << gives_velocity;
    }
}

TEST(Wind, blows_a_hull_along_until_the_two_drags_are_equal) {
    constexpr float wind = 15;
    Vessel desc = barge();
    desc.hull_drag = splat(5000);
    desc.hull_damping.y = 1e5f;
    desc.angular_damping = splat(1e6f);
    // 0.7 m of its side of 10 m stand in the air, and 0.3 of it is wet.
    for (const float area : {10.0f, 40.0f}) {
        SoloVessel boat = launched(desc, barge_height, 0, {.wind{wind, 0, 0}});
        run(boat, 120);
        const float ratio = std::sqrt(0.5f * 1.225f * 0.7f * area / (0.3f * 5000));
        EXPECT_NEAR(boat.linear_velocity().x, wind * ratio / (1 + ratio), 0.01f);
        desc.windage = Vec3{40, 0, 0};
    }
    desc.windage = Vec3{};
    SoloVessel sheltered = launched(desc, barge_height, 0, {.wind{wind, 0, 0}});
    run(sheltered, 10);
    EXPECT_NEAR(sheltered.linear_velocity().x, 0, 1e-3f);
}

} // namespace
} // namespace crumple::test
