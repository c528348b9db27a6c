// Wheels on ground that only the host knows.
#include "host/host.hpp"

namespace crumple::test {
namespace {

TEST(HostGround, a_car_drives_on_the_hosts_road_as_it_does_on_the_worlds_own) {
    const VehicleInput input{.throttle = 0.6f, .steer = 0.1f, .analog = true};
    Track track;
    const Entity native = track.spawn(scenes::sedan({{0, scenes::ride_height, 0}}));
    track.drive(native, input, 5);

    Guest guest;
    must(guest.world.set_input(guest.car, input));
    guest.run(300);
    EXPECT_GT(length(guest.state().position), 15);
    EXPECT_TRUE(near(guest.state().position, track.state(native).position, 0.01f));
}

TEST(HostGround, all_wheels_of_all_vehicles_come_in_one_call) {
    Guest guest({.threads = 2});
    for (int i = 1; i < 40; ++i) {
        must(guest.world.spawn("", scenes::sedan({{5.0f * static_cast<float>(i), scenes::ride_height, 0}})));
    }
    int calls = 0;
    guest.run(1, [&](std::span<const GroundQuery> queries, std::span<GroundHit> hits) {
        ++calls;
        ASSERT_EQ(queries.size(), 160);
        ASSERT_EQ(hits.size(), 160);
        for (std::size_t i = 0; i < queries.size(); ++i) {
            const WheelTelemetry wheel = must(guest.world.telemetry(queries[i].vehicle)).wheels.at(queries[i].wheel);
            EXPECT_NEAR(queries[i].ray.origin.x, wheel.position.x, 1e-4f);
            EXPECT_NEAR(queries[i].ray.origin.z, wheel.position.z, 1e-4f);
            EXPECT_EQ(queries[i].radius, wheel.radius);
            EXPECT_TRUE(near(queries[i].axle, {1, 0, 0}, 0.01f));
            EXPECT_FALSE(hits[i].hit);
        }
    });
    EXPECT_EQ(calls, 1);
}

TEST(HostGround, friction_bounds_the_braking_and_the_surface_shows_in_the_telemetry) {
    constexpr float friction = 0.25f;
    Guest guest;
    must(guest.world.set_velocity(guest.car, {0, 0, 10}));
    must(guest.world.set_input(guest.car, {.brake = 1, .analog = true}));
    guest.run(60, road({.friction = friction, .surface = Surface::concrete}));
    const float most = friction * VehicleDesc{}.tire_friction * standard_gravity;
    EXPECT_THAT(10 - guest.state().linear_velocity.z,
                testing::AllOf(testing::Gt(0.7f * most), testing::Lt(1.15f * most)));
    EXPECT_EQ(must(guest.world.telemetry(guest.car)).surface, Surface::concrete);
}

TEST(HostGround, a_parked_car_rides_along_on_moving_ground) {
    Guest guest;
    must(guest.world.set_input(guest.car, {.handbrake = 1}));
    guest.run(240, road({.velocity{1.5f, 0, 0}}));
    EXPECT_TRUE(near(guest.state().linear_velocity, {1.5f, 0, 0}, 0.01f));
}

TEST(HostGround, ground_that_gives_way_gets_the_weight_of_the_car) {
    Guest guest;
    const StepImpulses impulses = guest.run(180, road({.inverse_mass = 1e-6f, .body = 77}));
    ASSERT_EQ(impulses.on_host.size(), 4);
    Vec3 force;
    for (const HostImpulse& impulse : impulses.on_host) {
        EXPECT_EQ(impulse.body, 77);
        EXPECT_NEAR(impulse.point.y, 0, 1e-3f);
        force += impulse.linear / Guest::dt;
    }
    const float weight = guest.state().mass * standard_gravity;
    EXPECT_TRUE(near(force, {0, -weight, 0}, 0.005f * weight));
    EXPECT_TRUE(guest.run(1).on_host.empty());
}

TEST(HostGround, the_nearer_of_the_two_grounds_carries_the_car) {
    for (const float height : {-0.1f, 0.1f}) {
        Guest guest;
        must(guest.world.spawn("Floor", scenes::floor()));
        guest.run(180, road({}, height));
        EXPECT_NEAR(must(guest.world.telemetry(guest.car)).wheels[0].contact_point.y, std::max(height, 0.0f), 1e-3f);
    }
}

TEST(HostGround, a_senseless_answer_is_refused_and_changes_nothing) {
    Guest guest;
    guest.run(10);
    const std::uint64_t before = guest.world.hash();
    const auto answer = [&](GroundHit hit) {
        hit.hit = true;
        return guest.bridge.step([&](auto, std::span<GroundHit> hits) { hits[2] = hit; });
    };
    EXPECT_TRUE(refused(answer({.distance = NAN}), ErrorCode::range, "hits[2].distance"));
    EXPECT_TRUE(refused(answer({.normal{}}), ErrorCode::range, "hits[2].normal"));
    EXPECT_TRUE(refused(answer({.friction = -1}), ErrorCode::range, "hits[2].friction"));
    EXPECT_TRUE(refused(answer({.surface = Surface{99}}), ErrorCode::range, "hits[2].surface"));
    EXPECT_TRUE(refused(answer({.velocity{INFINITY, 0, 0}}), ErrorCode::range, "hits[2].velocity"));
    EXPECT_TRUE(refused(answer({.inverse_mass = -1}), ErrorCode::range, "hits[2].inverse_mass"));
    EXPECT_THROW((void)guest.bridge.step([](auto, auto) { throw std::runtime_error("the host's"); }),
                 std::runtime_error);
    EXPECT_EQ(guest.world.hash(), before);
    EXPECT_TRUE(refused(guest.bridge.step([&](auto, auto) { must(guest.world.despawn(guest.car)); }),
                        ErrorCode::unsupported, "may only read the world"));
}

TEST(HostGround, with_no_host_ground_a_bridge_steps_as_the_world_does) {
    World plain = must(scenes::everything());
    World bridged = must(scenes::everything());
    HostBridge bridge(bridged);
    for (int i = 0; i < 60; ++i) {
        must(plain.step());
        must(bridge.step([](auto, auto) {}));
        ASSERT_EQ(bridged.events().size(), plain.events().size());
    }
    EXPECT_EQ(bridged.hash(), plain.hash());
}

} // namespace
} // namespace crumple::test
