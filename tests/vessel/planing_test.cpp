// Hulls that go fast enough for their bottoms to lift them.
#include "core/elementary.hpp"
#include "support/files.hpp"
#include "vessel/boats.hpp"

#include <fmt/format.h>

#include <random>

namespace crumple::test {
namespace {

/// A vee of one section from end to end, with its origin at the foot of the transom.
std::string prism_obj(float beam, float deadrise, float length) {
    const float chine = beam / 2 * std::tan(deadrise);
    std::string text;
    for (const float z : {0.0f, length}) {
        text += fmt::format("v 0 0 {0}\nv {1} {3} {0}\nv {1} {4} {0}\nv {2} {4} {0}\nv {2} {3} {0}\n", z, beam / 2,
                            -beam / 2, chine, beam / 2);
    }
    return text + "f 5 4 3 2 1\nf 6 7 8 9 10\nf 1 2 7 6\nf 2 3 8 7\nf 3 4 9 8\nf 4 5 10 9\nf 5 1 6 10\n";
}

struct Towed {
    float trim, drag;
};

/// Pulls it along `axis` at `at`, as hard as holds the speed.
Towed tow(Vessel desc, float speed, Vec3 at, Vec3 axis) {
    desc.velocity = {0, 0, speed};
    SoloVessel boat = launched(desc, -0.5f, 0, {.water_density = 1025});
    float pull = 0.1f * desc.mass * g;
    Towed mean{0, 0};
    for (int step = 0; step < 3600; ++step) {
        const float lag = speed - boat.linear_velocity().z;
        pull += desc.mass * lag * tick;
        const Vec3 force = boat.pose().rotation * axis * (pull + 2 * desc.mass * lag);
        must(boat.order(ApplyForce{.force = force, .point = boat.pose() * at}));
        must(boat.step(tick));
        if (step >= 3000) {
            mean = {mean.trim + boat.info().trim / 600, mean.drag + force.z / 600};
        }
    }
    return mean;
}

TEST(Planing, boat_of_savitskys_example_has_his_trim_and_drag) {
    const TempFolder folder;
    const Vessel desc{.mass = 27216,
                      .cog{0, 0.61f, 8.839f},
                      .hull{.model = folder.write("prism.obj", prism_obj(4.267f, radians(10), 24.4f)).string()}};
    const Vec3 shaft{0, std::sin(radians(4)), std::cos(radians(4))};
    for (const auto& [knots, trim, drag] :
         {std::tuple{30.0f, 2.3f, 31.1e3f}, {40.0f, 2.2f, 40.7e3f}, {50.0f, 1.9f, 51.8e3f}}) {
        const Towed found = tow(desc, knots * knot, desc.cog - Vec3{0, 0.152f, 0}, shaft);
        fmt::print("{} knots: {:.2f}°, {:.1f} kN\n", knots, degrees(found.trim), found.drag / 1000);
        EXPECT_NEAR(degrees(found.trim), trim, 1);
        EXPECT_NEAR(found.drag, drag, 0.15f * drag);
    }
}

SoloVessel under_way(const Vessel& desc, float seconds, const Environment& environment = {}, float dt = tick) {
    SoloVessel boat = launched(desc, 0, 0, environment);
    run(boat, 5, dt);
    must(boat.order(SetThrust{"engine", 1}));
    run(boat, seconds, dt);
    return boat;
}

float weight_of(const SoloVessel& boat) { return boat.info().mass * g; }

class FastBoat : public testing::TestWithParam<VesselPreset> {
protected:
    Vessel desc = vessel_preset(GetParam());
};

TEST_P(FastBoat, climbs_over_the_hump_and_rides_on_its_stern) {
    SoloVessel boat = under_way(desc, 0);
    const VesselInfo rest = boat.info();
    float hump = 0;
    for (int step = 0; step < 2400; ++step) {
        must(boat.step(tick));
        hump = std::max(hump, boat.info().trim);
    }
    const VesselInfo fast = boat.info();
    fmt::print("{:.0f} km/h at {:.1f}° of trim, after {:.1f}° at the hump; buoyancy bears {:.0f}%\n",
               3.6f * boat.linear_velocity().z, degrees(fast.trim), degrees(hump),
               100 * fast.buoyancy / weight_of(boat));
    EXPECT_GT(boat.linear_velocity().z, GetParam() == VesselPreset::speedboat ? 20 : 12);
    EXPECT_GT(fast.trim, radians(1.5f));
    EXPECT_GT(hump, fast.trim + radians(0.5f));
    EXPECT_LT(hump, radians(12));
    EXPECT_GT(fast.altitude, rest.altitude + 0.05f);
    EXPECT_LT(fast.buoyancy, 0.6f * weight_of(boat));
    EXPECT_LT(length(boat.angular_velocity()), 0.01f) << "it porpoises, or walks on its chines";
}

TEST_P(FastBoat, runs_alike_at_any_tick_rate) {
    const SoloVessel fine = under_way(desc, 40, {}, 1.0f / 240);
    const SoloVessel coarse = under_way(desc, 40, {}, 1.0f / 20);
    EXPECT_TRUE(near(coarse.linear_velocity(), fine.linear_velocity(), 0.2f));
    EXPECT_NEAR(coarse.info().trim, fine.info().trim, radians(0.2f));
}

TEST_P(FastBoat, banks_into_a_turn_either_way) {
    for (const float helm : {0.1f, 0.3f, -0.3f, 0.4f}) {
        SoloVessel boat = under_way(desc, 20);
        must(boat.order(SetSurface{"rudder", helm}));
        float outwards = 0;
        for (int step = 0; step < 1200; ++step) {
            must(boat.step(tick));
            outwards = std::max(outwards, -std::copysign(1.0f, helm) * boat.info().heel);
        }
        const float bank = std::copysign(1.0f, helm) * boat.info().heel;
        const float speed = length(boat.linear_velocity());
        fmt::print("helm {}: {:.1f}° of bank at {:.0f} km/h, on a radius of {:.0f} m\n", helm, degrees(bank),
                   3.6f * speed, speed / std::abs(boat.angular_velocity().y));
        EXPECT_LT(boat.angular_velocity().y * helm, 0);
        EXPECT_GT(bank, radians(3));
        EXPECT_LT(bank, radians(30));
        EXPECT_LT(outwards, radians(5));
    }
}

TEST_P(FastBoat, stays_upright_when_the_helm_is_thrown_from_lock_to_lock) {
    SoloVessel boat = under_way(desc, 20);
    for (int step = 0; step < 1800; ++step) {
        must(boat.order(SetSurface{"rudder", (step / 150 % 2 == 0 ? 1.0f : -1.0f) * desc.surfaces[0].stall}));
        must(boat.step(tick));
        ASSERT_LT(std::abs(boat.info().heel), radians(45));
    }
}

TEST_P(FastBoat, stays_on_top_of_small_waves_on_any_heading) {
    for (const Wave sea : {Wave{0.15f, 8}, Wave{0.3f, 20}, Wave{0.2f, 12}}) {
        for (const float heading : {0.0f, 45.0f, 90.0f, 135.0f, 180.0f}) {
            SoloVessel boat = under_way(desc, 10, {.waves{{sea.amplitude, sea.wavelength, radians(heading)}}});
            float wettest = 0;
            float speed = 0;
            float heel = 0;
            for (int step = 0; step < 1800; ++step) {
                must(boat.step(tick));
                const VesselInfo info = boat.info();
                wettest = std::max(wettest, info.wet_share);
                heel = std::max(heel, std::abs(info.heel));
                speed += length(boat.linear_velocity()) / 1800;
            }
            SCOPED_TRACE(fmt::format("{} m high, {} m long, towards {}°", sea.amplitude, sea.wavelength, heading));
            EXPECT_LT(wettest, 0.4f);
            EXPECT_LT(heel, radians(30));
            EXPECT_GT(speed, 7) << "twice the hull speed";
        }
    }
}

INSTANTIATE_TEST_SUITE_P(Planing, FastBoat, testing::Values(VesselPreset::motorboat, VesselPreset::speedboat));

TEST(Planing, speedboat_jumps_off_waves_and_slams) {
    SoloVessel boat = under_way(vessel_preset(VesselPreset::speedboat), 10, {.waves{{0.4f, 25, pi}}});
    float airborne = 0;
    float slam = 0;
    for (int step = 0; step < 1800; ++step) {
        const float before = boat.linear_velocity().y;
        must(boat.step(tick));
        airborne += boat.info().wet_share == 0 ? tick : 0;
        slam = std::max(slam, (boat.linear_velocity().y - before) / tick);
        ASSERT_GT((boat.pose().rotation * Vec3{0, 1, 0}).y, 0.7f);
    }
    fmt::print("{:.1f} s of 30 in the air, and slams of up to {:.1f} g\n", airborne, slam / g);
    EXPECT_GT(airborne, 2);
    EXPECT_GT(slam, 2 * g);
    EXPECT_LT(slam, 20 * g);
}

TEST(Planing, can_be_switched_off) {
    Vessel desc = vessel_preset(VesselPreset::speedboat);
    desc.planing = false;
    const SoloVessel boat = under_way(desc, 30);
    EXPECT_GT(boat.info().buoyancy, 0.6f * weight_of(boat));
}

TEST(Outboard, turns_a_boat_that_has_no_way_on) {
    for (const bool steered : {true, false}) {
        Vessel desc = damped(barge());
        desc.thrusters = {{.at{0, -0.5f, -5}, .max_thrust = 1000, .steered = steered}};
        desc.surfaces = {{.name = "skeg", .area = 0.01f}, {.name = "leg", .at{0, -0.5f, -5}, .area = 0.01f}};
        desc.inertia = splat(1e5f);
        SoloVessel boat = launched(desc, barge_height);
        must(boat.order(SetThrust{.command = 1}));
        must(boat.order(SetSurface{"leg", 0.5f}));
        must(boat.step(1e-3f));
        EXPECT_NEAR(boat.angular_velocity().y / 1e-3f, steered ? -1000 * std::sin(0.5f) * 5 / 1e5f : 0, 2e-4f);
    }
}

TEST(Outboard, stalls_while_its_intake_is_under_water) {
    Vessel desc = vessel_preset(VesselPreset::speedboat);
    desc.mass = 20000;
    SoloVessel sunk = launched(desc, -10);
    must(sunk.order(SetThrust{"engine", 1}));
    run(sunk, 1);
    EXPECT_NEAR(sunk.info().thrusters[0].thrust, 0, 50);

    SoloVessel electric = launched(vessel_preset(VesselPreset::submarine), -10);
    must(electric.order(SetThrust{"engine", 1}));
    run(electric, 1);
    EXPECT_GT(electric.info().thrusters[0].thrust, 1000);
}

using ThrownHull = testing::TestWithParam<std::uint32_t>;
INSTANTIATE_TEST_SUITE_P(Planing, ThrownHull, testing::Values(3, 5, 22));

TEST_P(ThrownHull, of_any_shape_and_weight_gains_no_speed_from_the_sea) {
    std::mt19937 random(GetParam());
    const auto between = [&](float low, float high) {
        return mix(low, high, static_cast<float>(random() % 1000) / 999);
    };
    const auto any_way = [&] { return Vec3{between(-1, 1), between(-1, 1), between(-1, 1)}; };
    for (int round = 0; round < 3000; ++round) {
        const Vec3 size{math::exp(between(-3, 3)), math::exp(between(-3, 2)), math::exp(between(-3, 4))};
        Vessel desc{.mass = std::max(size.x * size.y * size.z * math::exp(between(0, 9)), 0.01f), .hull{.size = size}};
        if (round % 3 == 0) {
            desc = {.mass = math::exp(between(1, 10)), .hull = vessel_preset(VesselPreset::speedboat).hull};
        }
        const float speed = between(10, 150);
        desc.velocity = normalized(any_way() + Vec3{0, 0, 2}) * speed;
        const Vec3 axis = normalized(any_way());
        const Pose pose{{0, 1 + std::max(length(desc.hull.size), 7.0f) / 2, 0},
                        rotation_about(axis, between(0, round % 2 == 0 ? pi : 0.2f))};
        SoloVessel boat = must(SoloVessel::create(desc, pose, {.waves{{between(0, 1), between(10, 40), 2}}}));
        for (int step = 0; step < 300; ++step) {
            must(boat.step(tick));
            // A fall of 5 s adds 49 m/s.
            ASSERT_LT(length(boat.linear_velocity()), 1.1f * speed + 60) << round;
            ASSERT_TRUE(is_finite(boat.angular_velocity())) << round;
        }
    }
}

} // namespace
} // namespace crumple::test
