#include "vehicle/rig.hpp"

namespace crumple::test {
namespace {

constexpr Vec3 kingpin{0, 0, 5.3f};
constexpr Vec3 fifth_wheel{0, 0, -1.4f};

struct Semi : Rig {
    Entity trailer;

    explicit Semi(Quat slope = {}, float heading = 0, const WorldConfig& config = {.sleeping = false})
        : Rig(vehicle_preset(VehiclePreset::truck), scenes::block(slope * Vec3{0, -0.5f, 0}, {2000, 0.5f, 2000}, slope),
              slope * rotation_about(up_axis, heading), config) {
        const Pose truck{body().position, body().rotation};
        trailer = spawn({.transform = Transform3D{truck * (fifth_wheel - kingpin), truck.rotation},
                         .joint = Joint{JointKind::ball, car, kingpin, fifth_wheel},
                         .vehicle = Vehicle{VehiclePreset::semi_trailer}});
        hold({.brake = 1}, 5);
    }

    void roll_at(float speed) {
        launch(speed);
        must(world.set_velocity(trailer, body().linear_velocity));
    }
};

TEST(Trailer, sits_level_with_its_nose_on_the_truck) {
    const Semi semi;
    for (const Entity vehicle : {semi.car, semi.trailer}) {
        EXPECT_TRUE(near(semi.state(vehicle).rotation * up_axis, up_axis, radians(0.4f)));
        EXPECT_NEAR(semi.state(vehicle).position.y, 1.1f, 0.01f);
    }
    const EntityState trailer = semi.state(semi.trailer);
    const Vec3 hitch = trailer.position + trailer.rotation * kingpin;
    float about_hitch = 0;
    for (const WheelTelemetry& wheel : semi.telemetry(semi.trailer).wheels) {
        about_hitch += cross(wheel.contact_point - hitch, Vec3{0, wheel.load, wheel.longitudinal_force}).x;
    }
    EXPECT_NEAR(about_hitch / (18000 * g), hitch.z - trailer.center_of_mass.z, 0.005f);
}

TEST(Trailer, is_pulled_up_to_road_speed_and_does_not_sway) {
    Semi semi;
    EXPECT_THAT(semi.seconds_to_reach(80 / 3.6f), testing::AllOf(testing::Gt(20), testing::Lt(45)));
    semi.hold({.throttle = 0.5f, .steer = semi.steer_for(radians(2))}, 0.5f);
    semi.hold({.throttle = 0.5f}, 4);
    semi.watch(3, [&](const Telemetry&) { ASSERT_LT(std::abs(semi.telemetry(semi.trailer).yaw_rate), 0.003f); });
}

TEST(Trailer, cuts_inside_the_truck_in_a_slow_turn) {
    Semi semi;
    semi.cruise(3, 0.3f, 40);
    const auto radius_at = [&](Entity vehicle) {
        const Telemetry t = semi.telemetry(vehicle);
        return t.forward_speed / t.yaw_rate;
    };
    // From the truck's rear axle to the hitch is 0.5 m, and from there to the middle of the trailer's axles 8.3 m.
    const float expected = std::sqrt(square(radius_at(semi.car)) + square(0.5f) - square(8.3f));
    EXPECT_NEAR(radius_at(semi.trailer), expected, 0.02f * expected);
}

TEST(Trailer, brakes_with_its_own_brakes_and_stays_in_line) {
    Semi semi;
    semi.roll_at(20);
    semi.cruise(20, 0.05f, 3);
    semi.hold({.brake = 1, .steer = 0.05f}, 1);
    EXPECT_EQ(semi.telemetry(semi.trailer).brake, 1);
    for (const WheelTelemetry& wheel : semi.telemetry(semi.trailer).wheels) {
        EXPECT_LT(wheel.longitudinal_force, -0.5f * wheel.load);
    }
    EXPECT_LT(semi.seconds_until([](const Telemetry& t) { return t.speed < 0.1f; }), 2.5f);
    EXPECT_NEAR(semi.telemetry(semi.trailer).heading, semi.now().heading, radians(5));
}

TEST(Trailer, parks_on_a_slope_and_rolls_when_released) {
    for (const float heading : {0.0f, 1.0f, pi}) {
        for (const VehicleInput& input : {VehicleInput{.brake = 1}, VehicleInput{.handbrake = 1}, VehicleInput{}}) {
            Semi semi(rotation_about(left_axis, radians(-10)), heading);
            semi.hold(input, 3);
            const Vec3 start = semi.state(semi.trailer).position;
            EXPECT_LT(semi.wander(60), 1e-3f) << heading;
            EXPECT_TRUE(near(semi.state(semi.trailer).position, start, 1e-3f)) << heading;
            semi.hold({.gear = 0}, 1);
            EXPECT_GT(semi.now().speed, 0.8f * g * (std::sin(radians(10)) * std::abs(std::cos(heading)) - 0.007f));
        }
    }
}

TEST(Trailer, is_reset_with_its_truck) {
    Semi semi;
    semi.cruise(5, 0.5f, 10);
    must(semi.world.reset(semi.car, {.position = Vec3{100, 1.1f, 0}, .yaw = pi / 2}));
    EXPECT_LT(semi.wander(3), 0.1f);
    EXPECT_TRUE(near(semi.state(semi.trailer).position, {100 - 6.7f, 1.1f, 0}, 0.05f));
    EXPECT_NEAR(semi.telemetry(semi.trailer).heading, pi / 2, 1e-3f);
}

TEST(Trailer, sleeps_and_wakes_with_its_truck) {
    Semi semi({}, 0, WorldConfig{});
    ASSERT_TRUE(semi.state(semi.trailer).sleeping);
    semi.hold({.throttle = 1}, 4);
    EXPECT_GT(semi.telemetry(semi.trailer).forward_speed, 2);
}

} // namespace
} // namespace crumple::test
