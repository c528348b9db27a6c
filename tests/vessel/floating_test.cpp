// A bare hull, stepped alone.
#include "vessel/boats.hpp"

#include <cmath>

namespace crumple::test {
namespace {

using testing::Contains;
using testing::IsEmpty;

/// A sea with no height, which is still tested cell by cell.
Environment sinusoids() { return {.waves{{.amplitude = 0}}}; }

TEST(Floating, box_settles_at_the_draft_of_archimedes) {
    for (const Environment& sea : {Environment{}, sinusoids(), Environment{.water_level = 7, .water_density = 1200}}) {
        SoloVessel boat = launched(damped(barge()), sea.water_level + 0.3f, 0, sea);
        EXPECT_THAT(run(boat, 15), IsEmpty());
        const VesselInfo info = boat.info();
        EXPECT_NEAR(info.draft, 12000 / (sea.water_density * 40), 1e-4);
        EXPECT_NEAR(info.wet_share, info.draft, 1e-4);
        EXPECT_NEAR(info.buoyancy / info.weight, 1, 1e-3);
        EXPECT_NEAR(info.altitude, sea.water_level + 0.5f - info.draft, 1e-4);
    }
}

TEST(Floating, heave_period_grows_with_the_root_of_added_mass) {
    for (const float added : {0.0f, 1.0f}) {
        Vessel desc = barge();
        desc.added_mass.y = added;
        SoloVessel boat = launched(desc, barge_height + 0.01f);
        const float expected = 2 * pi * std::sqrt(12000 * (1 + added) / (rho * g * 40));
        EXPECT_NEAR(period_of(boat, [&] { return boat.pose().position.y - barge_height; }), expected,
                    0.003f * expected);
    }
}

TEST(Floating, undamped_hull_keeps_its_swing_and_does_not_drift) {
    SoloVessel boat = launched(barge(), barge_height + 0.1f);
    run(boat, 58);
    float highest = 0;
    for (int i = 0; i < 120; ++i) {
        must(boat.step(tick));
        highest = std::max(highest, boat.pose().position.y - barge_height);
    }
    EXPECT_NEAR(highest, 0.1f, 0.001f);
    EXPECT_LT(std::hypot(boat.pose().position.x, boat.pose().position.z), 0.01f);
}

TEST(Floating, stability_of_a_box_is_the_textbooks) {
    const Stability found = launched(barge(), 3, 1).info().stability;
    EXPECT_NEAR(found.draft, 0.3f, 1e-5);
    EXPECT_NEAR(found.volume, 12, 1e-4);
    EXPECT_NEAR(found.kb, 0.15f, 1e-5);
    EXPECT_NEAR(found.kg, 0.5f, 1e-5);
    EXPECT_NEAR(found.bm, 16 / (12 * 0.3f), 1e-3);
    EXPECT_NEAR(found.gm, 0.15f + 16 / (12 * 0.3f) - 0.5f, 1e-3);
}

TEST(Floating, roll_period_follows_from_gm_and_added_inertia) {
    constexpr float inertia = 12000.0f * 17 / 12;
    constexpr float gm = 0.15f + 16 / (12 * 0.3f) - 0.5f;
    for (const Environment& sea : {Environment{}, sinusoids()}) {
        for (const float added : {0.0f, 0.5f}) {
            Vessel desc = barge();
            desc.added_inertia.z = added;
            SoloVessel boat = launched(desc, barge_height, 0.01f, sea);
            const float expected = 2 * pi * std::sqrt(inertia * (1 + added) / (12000 * g * gm));
            EXPECT_NEAR(period_of(boat, [&] { return boat.info().heel; }), expected, 0.01f * expected);
        }
    }
}

TEST(Floating, righting_arm_is_that_of_a_wall_sided_hull) {
    const SoloVessel boat = launched(barge(), 0);
    const Stability upright = boat.info().stability;
    for (const float heel : {-0.1f, 0.05f, 0.14f}) {
        const float expected = std::sin(heel) * (upright.gm + upright.bm * square(std::tan(heel)) / 2);
        EXPECT_NEAR(must(boat.righting_arms({&heel, 1}))[0], expected, 1e-3);
    }
}

TEST(Floating, hull_rights_itself_only_while_gm_is_positive) {
    for (const float height : {0.0f, 5.0f}) {
        Vessel desc = damped(barge());
        desc.cog.y = height;
        SoloVessel boat = launched(desc, barge_height, 0.1f);
        const bool is_stable = boat.info().stability.gm > 0;
        EXPECT_EQ(is_stable, height == 0);
        EXPECT_EQ(std::ranges::count(run(boat, 30), EventKind::vessel_capsized), is_stable ? 0 : 1);
        EXPECT_NEAR(std::abs(boat.info().heel), is_stable ? 0 : pi, 0.01f);
    }
}

TEST(Floating, buoyancy_has_no_steps_at_any_attitude) {
    const Quat tilted = rotation_about(normalized(Vec3{1, 0.3f, 2}), 0.4f);
    for (const Quat rotation : {Quat{}, tilted}) {
        float before = 0;
        for (int mm = 2500; mm > -2500; mm -= 10) {
            const Pose pose{{0, static_cast<float>(mm) / 1000, 0}, rotation};
            const float share = must(SoloVessel::create(barge(), pose, sinusoids())).info().wet_share;
            ASSERT_NEAR(share, must(SoloVessel::create(barge(), pose)).info().wet_share, 0.002f);
            ASSERT_GE(share, before);
            ASSERT_LE(share - before, 0.0101f);
            before = share;
        }
        EXPECT_EQ(before, 1);
    }
}

TEST(Floating, hull_of_any_density_gains_no_energy_at_60_hz) {
    for (const Vec3 size : {Vec3{1, 1, 1}, Vec3{2, 0.1f, 3}, Vec3{0.4f, 0.3f, 0.9f}}) {
        for (const float density : {0.01f, 1.0f, 10.0f, 100.0f, 500.0f, 990.0f}) {
            for (const Environment& sea : {Environment{}, sinusoids()}) {
                const float start = length(size) / 2 + 0.2f;
                SoloVessel cork =
                    launched({.mass = density * size.x * size.y * size.z, .hull{.size = size}}, start, 0.3f, sea);
                float highest = 0;
                for (int i = 0; i < 1200; ++i) {
                    must(cork.step(tick));
                    highest = std::max(highest, cork.pose().position.y);
                }
                EXPECT_LT(highest, 1.1f * start) << size << " at " << density;
                EXPECT_TRUE(is_finite(cork.linear_velocity()));
            }
        }
    }
}

TEST(Floating, small_hull_rides_a_long_wave) {
    const Wave wave{.amplitude = 1, .wavelength = 200, .direction = 0.7f};
    SoloVessel boat = must(SoloVessel::create(damped(barge()), {{30, 0, 40}}, {.waves{wave}}));
    run(boat, 10);
    for (int second = 11; second < 20; ++second) {
        run(boat, 1);
        const Vec3 at = boat.pose().position;
        const float number = 2 * pi / wave.wavelength;
        const float along = at.x * std::sin(wave.direction) + at.z * std::cos(wave.direction);
        const float height = std::sin(number * along - std::sqrt(g * number) * static_cast<float>(second));
        EXPECT_NEAR(at.y, height + barge_height, 0.06f);
    }
}

TEST(Floating, hull_lies_along_the_hosts_surface) {
    SoloVessel boat = launched(damped(barge()), 2);
    boat.set_water_surface([](float, float z, double time) { return 0.05f * z + (time > 1 ? 2.0f : 1.0f); });
    run(boat, 20);
    EXPECT_NEAR(boat.info().trim, std::atan(0.05f), 0.002f);
    EXPECT_NEAR(boat.pose().position.y, 2 + 0.05f * boat.pose().position.z + barge_height, 0.005f);
}

TEST(Floating, drag_and_damping_scale_with_the_wet_share) {
    Vessel desc = damped(barge());
    desc.hull_damping.z = 1000;
    desc.hull_drag.z = 2000;
    SoloVessel boat = launched(desc, barge_height);
    for (int i = 0; i < 6000; ++i) {
        must(boat.order(ApplyForce{{0, 0, 0.3f * (1000 * 2 + 2000 * 4)}}));
        must(boat.step(tick));
    }
    EXPECT_NEAR(boat.linear_velocity().z, 2, 0.005f);
}

TEST(Floating, outside_force_lasts_one_step_and_an_impulse_acts_at_once) {
    const Vessel desc{.mass = 100, .inertia = Vec3{50, 50, 50}, .gravity = 0};
    SoloVessel boat = launched(desc, 10);
    must(boat.order(ApplyForce{{0, 0, 600}, Vec3{1, 10, 0}, {0, 300, 0}}));
    must(boat.step(tick, 2));
    run(boat, 1);
    EXPECT_TRUE(near(boat.linear_velocity(), {0, 0, 0.1f}, 1e-5f));
    EXPECT_TRUE(near(boat.angular_velocity(), {0, -0.1f, 0}, 1e-4f));

    must(boat.set_velocity({}));
    must(boat.apply_impulse({0, 0, 100}, boat.pose().position + Vec3{0, 1, 0}));
    EXPECT_TRUE(near(boat.linear_velocity(), {0, 0, 1}, 1e-5f));
    EXPECT_TRUE(near(boat.angular_velocity(), {2, 0, 0}, 1e-5f));
}

TEST(Submerged, body_rights_itself_with_its_weight_low_wherever_its_origin_is) {
    for (const Vec3 offset : {Vec3{}, Vec3{3, -4, 1}}) {
        for (const float height : {-0.1f, 0.1f}) {
            const Vessel desc{.mass = 1000,
                              .cog = offset + Vec3{0, height, 0},
                              .hull{.model = "builtin:cube", .position = offset},
                              .angular_damping = splat(500)};
            SoloVessel body = launched(desc, -20, radians(10));
            run(body, 20);
            EXPECT_NEAR(std::abs(body.info().heel), height < 0 ? 0 : pi, 0.01f);
        }
    }
}

TEST(Submerged, neutral_cylinder_feels_no_force_at_any_attitude) {
    // The built-in cylinder has 32 sides.
    const float volume = 16 * std::sin(pi / 16) * 0.25f * 4;
    const Vessel desc{.mass = rho * volume, .hull{.model = "builtin:cylinder", .scale{1, 4, 1}}};
    for (const float angle : {0.0f, 0.4f, 1.0f, pi / 2, 2.5f}) {
        const Pose pose{{0, -2.1f, 0}, rotation_about(normalized(Vec3{1, 0.2f, 0.5f}), angle)};
        SoloVessel body = must(SoloVessel::create(desc, pose));
        must(body.step(tick));
        EXPECT_LT(length(body.linear_velocity()) / tick, 0.001f * g);
    }
}

TEST(Submerged, light_sphere_starts_as_its_added_mass_allows_and_reaches_a_finite_speed) {
    Vessel desc{.mass = 1e6f, .hull{.model = "builtin:sphere"}, .added_mass = splat(0.5f), .hull_drag = splat(60)};
    desc.hull.scale = splat(std::cbrt(0.1f / launched(desc, 0).info().stability.volume));
    desc.mass = 10;
    SoloVessel ball = launched(desc, -100);
    must(ball.step(tick));
    EXPECT_NEAR(ball.linear_velocity().y / tick, 14.7f, 0.02f);
    run(ball, 5);
    EXPECT_NEAR(ball.linear_velocity().y, std::sqrt(90 * g / 60), 0.01f);
}

TEST(Submarine, is_neutral_at_seven_eighths_and_dives_and_surfaces_at_its_rates) {
    Vessel desc = submarine();
    desc.tanks[0].blow_rate = 20;
    SoloVessel sub = launched(desc, -1.125f);
    must(sub.order(FillTank{"main", 1}));
    EXPECT_THAT(run(sub, 4), IsEmpty());
    EXPECT_NEAR(sub.info().tanks[0].volume, 20, 1e-3);
    EXPECT_NEAR(sub.info().mass, 270000, 1);
    EXPECT_EQ(run(sub, 56), std::vector{EventKind::vessel_submerged});
    EXPECT_NEAR(sub.linear_velocity().y, -10000 * g / 4e5f, 1e-3);

    must(sub.order(FillTank{"main", 0.875f}));
    run(sub, 15);
    const float depth = sub.info().depth;
    run(sub, 30);
    EXPECT_NEAR(sub.info().depth, depth, 0.005f);
    EXPECT_NEAR(sub.info().pressure, 101325 + rho * g * -sub.pose().position.y, 1);

    must(sub.order(BlowTank{"main"}));
    run(sub, 1);
    EXPECT_NEAR(sub.info().tanks[0].volume, 50, 1e-3);
    EXPECT_EQ(run(sub, 30), std::vector{EventKind::vessel_surfaced});
}

TEST(Submarine, breaks_past_its_crush_depth_and_cannot_rise_again) {
    Vessel desc = submarine();
    desc.crush_depth = 30;
    desc.tanks[0].fill = 1;
    SoloVessel sub = launched(desc, -28);
    EXPECT_THAT(run(sub, 8), IsEmpty());
    EXPECT_EQ(run(sub, 2), std::vector{EventKind::vessel_crushed});
    must(sub.order(BlowTank{}));
    run(sub, 30);
    EXPECT_TRUE(sub.info().crushed);
    EXPECT_LT(sub.linear_velocity().y, -0.2f);

    must(sub.order(Salvage{}));
    EXPECT_FALSE(sub.info().crushed);
}

TEST(SoloVessel, every_simd_width_and_every_copy_gives_the_same_bits) {
    const Environment sea{.waves{{0.4f, 12, 0.3f}, {0.2f, 5, 2}}};
    for (const Vessel& desc : {damped(barge()), vessel_preset(VesselPreset::motorboat)}) {
        std::vector<std::uint64_t> hashes;
        for (const Simd simd : {Simd::scalar, is_supported(Simd::avx2) ? Simd::avx2 : Simd::scalar, Simd::best}) {
            SoloVessel boat = must(SoloVessel::create(desc, heeled(0.3f, 0.2f), sea, simd));
            run(boat, 1);
            SoloVessel copy = boat;
            run(boat, 2);
            EXPECT_NE(copy.hash(), boat.hash());
            run(copy, 2);
            hashes.insert(hashes.end(), {boat.hash(), copy.hash()});
        }
        EXPECT_THAT(hashes, Contains(hashes[0]).Times(6));
    }
}

} // namespace
} // namespace crumple::test
