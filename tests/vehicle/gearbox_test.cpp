#include "vehicle/rig.hpp"

namespace crumple::test {
namespace {

using testing::ElementsAre;

/// Each gear that it goes into.
std::vector<int> shifts(Rig& rig, float seconds) {
    std::vector<int> gears;
    int gear = rig.now().gear;
    rig.watch(seconds, [&](const Telemetry& t) {
        if (std::exchange(gear, t.gear) != t.gear) {
            gears.push_back(gear);
        }
    });
    return gears;
}

TEST(Gearbox, full_throttle_goes_up_through_five_gears_once) {
    Rig rig;
    rig.hold({.throttle = 1});
    EXPECT_THAT(shifts(rig, 35), ElementsAre(2, 3, 4, 5));
}

TEST(Gearbox, no_preset_hunts_at_any_throttle_or_on_a_hill) {
    for (const VehicleDesc& desc : all_cars()) {
        for (const auto& [throttle, grade] : {std::pair(0.15f, 0.0f), {0.4f, 0}, {1, 0}, {0.5f, 0.08f}, {1, 0.2f}}) {
            Rig rig(desc, {.gravity = Vec3{0, -1, -grade} * g, .sleeping = false});
            must(rig.world.reset(rig.car, {.position = Vec3{0, rest_height(desc), -1900}}));
            rig.hold({.throttle = throttle});
            const std::vector<int> gears = shifts(rig, 50);
            // It may try a gear that cannot hold the speed and come back, but not over and over.
            for (const int gear : gears) {
                EXPECT_LE(std::ranges::count(gears, gear), 2) << desc.mass << " " << throttle << " " << grade;
            }
        }
    }
}

TEST(Gearbox, light_throttle_shifts_early_and_kick_down_takes_it_back) {
    Rig rig;
    rig.launch(20);
    rig.cruise(20, 0, 8);
    EXPECT_GE(rig.now().gear, 4);
    rig.hold({.throttle = 1}, 0.1f);
    EXPECT_TRUE(rig.now().shifting);
    rig.run(0.6f);
    EXPECT_EQ(rig.now().gear, 2);
    EXPECT_GT(rig.now().longitudinal_g, 0.3f);
}

TEST(Gearbox, braking_to_rest_comes_down_to_first_and_idles) {
    Rig rig;
    rig.launch(30);
    rig.hold({.brake = 0.3f});
    EXPECT_TRUE(std::ranges::is_sorted(shifts(rig, 10), std::greater()));
    EXPECT_EQ(rig.now().gear, 1);
    EXPECT_NEAR(rig.now().rpm, 850, 5);
}

TEST(Gearbox, wheelspin_does_not_run_up_the_gears) {
    const auto with_torque = [](float torque, bool tcs) {
        VehicleDesc desc = plain_car();
        desc.engine.peak_torque = torque;
        desc.aids.tcs = tcs;
        return desc;
    };
    Rig rig(with_torque(2000, false));
    rig.hold({.throttle = 1});
    bool spun = false;
    rig.watch(4, [&](const Telemetry& t) {
        spun |= t.wheels[2].slip_ratio > 1;
        // First gear reaches the red line at 17.8 m/s.
        ASSERT_TRUE(t.gear == 1 || t.speed > 13) << t.speed;
    });
    EXPECT_TRUE(spun);
    EXPECT_LE(Rig(with_torque(2000, true)).seconds_to_reach(100 / 3.6f),
              Rig(with_torque(500, true)).seconds_to_reach(100 / 3.6f));
    EXPECT_LE(Rig(with_torque(2000, true)).seconds_to_reach(10), Rig(with_torque(500, true)).seconds_to_reach(10));
}

TEST(Gearbox, manual_stays_in_gear_on_the_limiter_and_shifts_once_per_request) {
    Rig rig({.gearbox{.automatic = false}});
    rig.hold({.throttle = 1}, 5);
    int cuts = 0;
    rig.watch(2, [&](const Telemetry& t) {
        cuts += t.rev_limiter ? 1 : 0;
        ASSERT_NEAR(t.rpm, 6420, 130);
    });
    EXPECT_THAT(cuts, testing::AllOf(testing::Gt(10), testing::Lt(115)));
    EXPECT_NEAR(rig.now().speed, 6420 * rpm / (3.3f * 3.7f) * 0.32f, 0.4f);

    rig.hold({.throttle = 1, .shift = 1});
    EXPECT_THAT(shifts(rig, 2), ElementsAre(2));
    rig.hold({.gear = 5});
    EXPECT_THAT(shifts(rig, 1), ElementsAre(5));
    rig.hold({.shift = 1});
    EXPECT_THAT(shifts(rig, 1), ElementsAre());
    rig.hold({.shift = -1});
    EXPECT_THAT(shifts(rig, 1), ElementsAre(4));
    EXPECT_TRUE(refused(rig.world.set_input(rig.car, {.gear = 6}), ErrorCode::range, "gear"));
}

TEST(Gearbox, engine_revs_freely_in_neutral) {
    Rig rig;
    rig.hold({.throttle = 1, .gear = 0});
    float highest = 0;
    rig.watch(3, [&](const Telemetry& t) { highest = std::max(highest, t.rpm); });
    EXPECT_NEAR(highest, 6500, 10);
    EXPECT_LT(rig.now().speed, 1e-3f);
    rig.hold({}, 8);
    EXPECT_NEAR(rig.now().rpm, 850, 5);
    EXPECT_EQ(rig.now().gear, 0);
}

TEST(Gearbox, clutch_pedal_parts_the_engine_from_the_wheels) {
    Rig rig({.engine{.auto_clutch = false}, .gearbox{.automatic = false}});
    rig.hold({.brake = 1, .clutch = 1}, 2);
    rig.hold({.throttle = 0.5f, .clutch = 1}, 1);
    EXPECT_LT(rig.now().speed, 1e-3f);
    EXPECT_GT(rig.now().rpm, 3000);
    rig.hold({.throttle = 0.5f, .clutch = 0.8f}, 0.5f);
    EXPECT_NEAR(rig.now().clutch, 0.2f, 1e-6f);
    // A fifth of 1.6 times the peak torque, through first gear.
    EXPECT_NEAR(2 * rig.now().wheels[2].longitudinal_force * 0.32f, 0.2f * 1.6f * 250 * 3.3f * 3.7f, 60);
    rig.hold({.throttle = 0.5f}, 2);
    EXPECT_NEAR(rig.now().rpm, rig.now().wheels[2].rpm * 3.3f * 3.7f, 5);
}

TEST(Gearbox, negative_throttle_stops_the_car_and_then_reverses) {
    for (const VehicleDesc& desc : all_cars()) {
        Rig rig(desc);
        rig.launch(10);
        rig.hold({.throttle = -1});
        rig.watch(4, [](const Telemetry& t) { ASSERT_TRUE(t.gear > 0 || t.forward_speed < 0.5f); });
        EXPECT_EQ(rig.now().gear, -1);
        EXPECT_LT(rig.now().forward_speed, -2) << desc.mass;
        rig.hold({.throttle = 1}, 4);
        EXPECT_GT(rig.now().forward_speed, 2) << desc.mass;
    }
}

TEST(Gearbox, reverse_chosen_by_hand_takes_the_ordinary_throttle) {
    Rig rig({.gearbox{.automatic = false}});
    rig.hold({.throttle = 1, .gear = -1}, 2);
    EXPECT_LT(rig.now().forward_speed, -4);
}

TEST(Gearbox, brake_reverses_from_a_standstill_only_when_asked_to) {
    for (const bool arcade : {false, true}) {
        Rig rig({.aids{.reverse_on_brake = arcade}});
        rig.launch(10);
        rig.hold({.brake = 1}, 3);
        EXPECT_EQ(rig.now().forward_speed < -3, arcade);
        EXPECT_EQ(rig.now().gear, arcade ? -1 : 1);
        rig.hold({.throttle = 1}, 3);
        EXPECT_GT(rig.now().forward_speed, 3);
    }
}

TEST(Gearbox, ranges_of_revs_and_speed_become_ratios) {
    Rig rig({.gearbox{.automatic = false, .ranges{{{0, 6000}, {0, 12}}, {{3000, 6000}, {12, 24}}}}});
    EXPECT_EQ(rig.now().gear_count, 2);
    rig.launch(18);
    rig.hold({.gear = 2});
    rig.cruise(18, 0, 6);
    EXPECT_NEAR(rig.now().rpm, 4500, 45);
}

TEST(Gearbox, car_started_at_speed_has_its_wheels_and_gear_to_match) {
    for (const VehicleDesc& desc : all_cars()) {
        Rig rig(desc);
        rig.launch(30);
        rig.step();
        for (const WheelTelemetry& wheel : rig.now().wheels) {
            EXPECT_LT(std::abs(wheel.slip_ratio), 0.01f) << desc.mass;
        }
        EXPECT_LT(rig.now().rpm, desc.engine.redline_rpm);
        EXPECT_THAT(shifts(rig, 1), ElementsAre()) << desc.mass;
    }
}

} // namespace
} // namespace crumple::test
