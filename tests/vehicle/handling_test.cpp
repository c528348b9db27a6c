#include "vehicle/rig.hpp"

namespace crumple::test {
namespace {

TEST(Handling, slow_turn_follows_the_bicycle_model) {
    for (const VehicleDesc& desc : {VehicleDesc{}, plain_car(), vehicle_preset(VehiclePreset::sport)}) {
        // Up to 0.35 g. The model leaves out slip angles, and beyond that the tyres are no longer linear.
        for (const float steer : {0.1f, 0.25f, -0.35f}) {
            Rig rig(desc);
            rig.launch(7.5f);
            rig.cruise(7.5f, steer, 5);
            const Telemetry t = rig.now();
            const float expected = t.forward_speed * std::tan(t.steer_angle) / 2.6f;
            EXPECT_TRUE(figure("yaw_rate_" + std::to_string(desc.mass + steer), t.yaw_rate / expected, 1, 0.02f));
        }
    }
}

TEST(Handling, wheels_roll_without_slip_in_a_tight_turn_both_ways) {
    VehicleDesc desc = plain_car();
    desc.steer_lock = desc.steer_lock_at_speed = radians(35);
    for (const float speed : {2.0f, -2.0f}) {
        for (const float steer : {1.0f, -1.0f}) {
            Rig rig(desc);
            rig.hold({.steer = steer, .gear = 0}, 0.5f);
            rig.launch(speed);
            rig.run(1);
            const EntityState body = rig.body();
            for (const WheelTelemetry& wheel : rig.now().wheels) {
                const Vec3 hub =
                    body.linear_velocity + cross(body.angular_velocity, wheel.position - body.center_of_mass);
                const float along =
                    dot(hub, body.rotation * rotation_about(up_axis, -wheel.steer_angle) * forward_axis);
                EXPECT_GT(along / speed, 0.5f);
                EXPECT_NEAR(wheel.rpm * rpm * 0.32f / along, 1, 0.02f) << speed << " " << steer;
            }
        }
    }
}

TEST(Handling, steering_pulse_dies_away) {
    for (const VehicleDesc& desc : all_cars()) {
        Rig rig(desc);
        rig.launch(25);
        rig.hold({.throttle = 0.2f, .steer = rig.steer_for(radians(2))});
        float peak = 0;
        rig.watch(0.5f, [&](const Telemetry& t) { peak = std::max(peak, t.yaw_rate); });
        EXPECT_GT(peak, 0.1f);
        rig.hold({.throttle = 0.2f}, 1.5f);
        rig.watch(2, [&](const Telemetry& t) { ASSERT_LT(std::abs(t.yaw_rate), 0.05f * peak) << desc.mass; });
    }
}

TEST(Handling, no_preset_spins_or_rolls_at_full_lock) {
    for (const VehicleDesc& desc : all_cars()) {
        for (const float throttle : {0.0f, desc.aids.tcs ? 1 : 0.3f}) {
            for (const float speed : {15.0f, 30.0f}) {
                Rig rig(desc);
                rig.launch(speed);
                rig.hold({.throttle = throttle, .steer = 1});
                rig.watch(3, [&](const Telemetry& t) {
                    ASSERT_LT(t.drift_angle, radians(20)) << desc.mass << " " << throttle << " " << speed;
                    ASSERT_GT(rig.up().y, 0.98f) << desc.mass;
                });
            }
        }
    }
}

TEST(Handling, sport_corners_at_its_stated_grip) {
    Rig rig(vehicle_preset(VehiclePreset::sport));
    rig.launch(20);
    float best = 0;
    for (int share = 1; share <= 14; ++share) {
        rig.cruise(20, 0.05f * static_cast<float>(share), 3);
        ASSERT_LT(rig.now().drift_angle, radians(10));
        best = std::max(best, rig.now().lateral_g);
    }
    EXPECT_TRUE(figure("sport_lateral_g", best, 1.3f, 0.08f));
}

TEST(Handling, sport_settles_calmly_after_a_step_of_steering) {
    for (const float steer : {0.05f, 0.1f, 0.15f}) {
        Rig rig(vehicle_preset(VehiclePreset::sport));
        rig.launch(30);
        rig.cruise(30, 0, 6);
        rig.hold({.throttle = rig.now().throttle, .steer = steer});
        float peak = 0;
        rig.watch(2, [&](const Telemetry& t) { peak = std::max(peak, t.yaw_rate); });
        EXPECT_TRUE(figure("sport_overshoot_" + std::to_string(steer), peak / rig.now().yaw_rate, 1.01f, 0.02f));
    }
}

TEST(Handling, presets_accelerate_as_stated) {
    const float sport = Rig(vehicle_preset(VehiclePreset::sport)).seconds_to_reach(100 / 3.6f);
    EXPECT_TRUE(figure("sport_to_100", sport, 5, 0.2f));
    Rig sedan;
    sedan.hold({.throttle = 1}, 6);
    EXPECT_TRUE(figure("sedan_after_6_s", sedan.now().speed, 23.8f));
    EXPECT_EQ(sedan.body().position.x, 0);
}

TEST(Handling, drift_assist_steers_into_a_slide) {
    const auto slide = [](float assist) {
        Rig rig({.aids{.drift_assist = assist}});
        rig.launch(20);
        rig.hold({.steer = 0.5f, .handbrake = 1}, 0.5f);
        rig.hold({.throttle = 0.2f}, 0.2f);
        const float steer_angle = rig.now().steer_angle;
        float widest = 0;
        rig.watch(2, [&](const Telemetry& t) { widest = std::max(widest, t.drift_angle); });
        return std::pair(steer_angle, widest);
    };
    const auto [bare_angle, bare_drift] = slide(0);
    const auto [assisted_angle, assisted_drift] = slide(1);
    EXPECT_EQ(bare_angle, 0);
    EXPECT_LT(assisted_angle, -0.1f);
    EXPECT_LT(assisted_drift, 0.8f * bare_drift);
}

TEST(Handling, steering_torque_opposes_the_turn_and_goes_light_at_the_limit) {
    for (const VehicleDesc& desc : {VehicleDesc{}, on_file_tires({})}) {
        const auto torque_per_g = [&](float steer) {
            Rig rig(desc);
            rig.launch(20);
            rig.cruise(20, steer, 3);
            return -rig.now().steering_torque / rig.now().lateral_g;
        };
        const float gentle = torque_per_g(0.03f);
        EXPECT_THAT(gentle, testing::AllOf(testing::Gt(10), testing::Lt(30)));
        EXPECT_NEAR(torque_per_g(-0.03f), gentle, 0.01f * gentle);
        EXPECT_THAT(torque_per_g(0.8f), testing::AllOf(testing::Gt(0), testing::Lt(0.6f * gentle)));
    }
}

} // namespace
} // namespace crumple::test
