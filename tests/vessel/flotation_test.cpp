// Bodies in the water that are neither vessels nor cars.
#include "scenes/scenes.hpp"
#include "vessel/harbour.hpp"

#include <random>

namespace crumple::test {
namespace {

Entity add_shape(World& world, const Shape& shape, float density, const Pose& pose = {}) {
    return must(world.spawn("", {.transform = Transform3D{pose.position, pose.rotation},
                                 .body = Body{.shape = shape, .density = density}}));
}

TEST(Flotation, crate_of_50_kg_draws_5_cm_and_falls_asleep) {
    for (const float rate : {20.0f, 60.0f, 240.0f}) {
        World world = must(World::create({.tick_rate = rate, .water_level = 0}));
        const Entity crate = add_crate(world, 50, {0, 1, 0});
        must(world.step(static_cast<std::uint32_t>(5 * rate)));
        EXPECT_TRUE(near(place(world, crate), {0, 0.45f, 0}, 0.001f));
        EXPECT_TRUE(is_asleep(world, crate));
    }
}

TEST(Flotation, any_shape_of_half_the_waters_density_floats_by_its_middle) {
    const ConvexShape diamond{{{1, 0, 0}, {-1, 0, 0}, {0, 0.4f, 0}, {0, -0.4f, 0}, {0, 0, 2}, {0, 0, -2}}};
    const CompoundShape raft{{{BoxShape{{0.3f, 0.2f, 1}}, {1, 0, 0}}, {BoxShape{{0.3f, 0.2f, 1}}, {-1, 0, 0}}}};
    for (const Shape& shape : std::vector<Shape>{BoxShape{{1, 0.1f, 2}}, SphereShape{0.4f}, CylinderShape{0.3f, 1},
                                                 CapsuleShape{0.3f, 1}, diamond, raft}) {
        World world = must(World::create({.water_level = 3}));
        const Entity body = add_shape(world, shape, rho / 2, {{0, 4, 0}, rotation_about({0.6f, 0, 0.8f}, 0.5f)});
        must(world.step(1800));
        EXPECT_NEAR(place(world, body).y, 3, 0.003f) << shape.index();
    }
}

TEST(Flotation, ball_sinks_in_by_the_cap_that_bears_it) {
    World world = must(World::create({.water_level = 0}));
    // A cap of half the radius holds 5/32 of the ball.
    const Entity ball = add_shape(world, SphereShape{1}, rho * 5 / 32);
    must(world.step(1200));
    EXPECT_NEAR(place(world, ball).y, 0.5f, 0.002f);
}

TEST(Flotation, plank_on_its_edge_falls_flat) {
    World world = must(World::create({.water_level = 0}));
    const Entity plank = add_shape(world, BoxShape{{0.2f, 0.03f, 1}}, 600, {{}, rotation_about({0, 0, 1}, 1.5f)});
    must(world.step(900));
    EXPECT_GT(std::abs((must(world.state(plank)).rotation * Vec3{0, 1, 0}).y), 0.999f);
}

TEST(Flotation, stone_sinks_at_its_terminal_speed_and_rests_on_the_bottom_with_its_weight_in_water) {
    World world = must(World::create({.sleeping = false, .water_level = 0}));
    must(world.spawn("", scenes::block({0, -61, 0}, {50, 1, 50})));
    const Entity stone = add_crate(world, 2500, {0, -1, 0});
    must(world.step(480));
    // A cube has a coefficient of drag of 1.05.
    const float terminal = std::sqrt(2 * 1500 * g / (rho * 1.05f));
    EXPECT_NEAR(velocity_of(world, stone).y, -terminal, 0.05f * terminal);
    must(world.step(600));
    EXPECT_NEAR(place(world, stone).y, -59.5f, 0.02f);
    ASSERT_EQ(world.contacts().size(), 1);
    EXPECT_NEAR(world.contacts()[0].impulse / tick, 1500 * g, 15 * g);
}

TEST(Flotation, raft_sinks_by_the_weight_of_its_load) {
    World world = must(World::create({.water_level = 0}));
    const Entity raft = add_shape(world, BoxShape{{2, 0.25f, 3}}, 200, {{0, 0.15f, 0}});
    must(world.step(300));
    ASSERT_TRUE(is_asleep(world, raft));
    add_crate(world, 1200, {0, 1, 0});
    must(world.step(900));
    EXPECT_NEAR(place(world, raft).y, 0.15f - 1.2f / 24, 0.003f);
}

TEST(Flotation, crate_drifts_with_waves_and_current) {
    const Wave wave{0.3f, 20};
    for (const float mass : {50.0f, 500.0f, 900.0f}) {
        World world = must(World::create({.waves{wave}, .current{0.5f, 0, 0}}));
        const Entity crate = add_crate(world, mass, {});
        must(world.step(1800));
        const Vec3 start = place(world, crate);
        must(world.step(6000));
        const Vec3 end = place(world, crate);
        EXPECT_TRUE(near(scaled(end - start, {1, 0, 1}) / 100, {0.5f, 0, 0.05f}, 0.035f)) << mass;
        EXPECT_NEAR(end.y, must(world.water_height(end.x, end.z)) + 0.5f - mass / rho, 0.15f);
    }
}

TEST(Flotation, sleeping_crate_follows_the_water_up_and_falls_when_it_is_gone) {
    World world = must(World::create({.water_level = -1}));
    must(world.spawn("", scenes::floor(50)));
    const Entity crate = add_crate(world, 100, {0, 0.5f, 0});
    for (const auto& [level, height] : {std::pair{std::optional(-1.0f), 0.5f}, {2, 2.4f}, {4, 4.4f}, {{}, 0.5f}}) {
        must(world.configure({.water_level = level}));
        must(world.step(900));
        EXPECT_NEAR(place(world, crate).y, height, 0.02f);
        EXPECT_TRUE(is_asleep(world, crate));
    }
}

TEST(Flotation, dry_body_moves_to_the_bit_as_it_does_with_no_water) {
    const auto thrown = [](const WorldConfig& config) {
        World world = must(World::create(config));
        const Entity crate = add_crate(world, 50, {0, 20, 0});
        must(world.set_velocity(crate, {3, 2, 1}, {1, 2, 3}));
        must(world.step(90));
        return place(world, crate);
    };
    EXPECT_EQ(thrown({.waves{Wave{}}}), thrown({}));
}

TEST(Flotation, torn_off_part_floats_or_sinks_by_its_volume) {
    for (const float mass : {20.0f, 200.0f}) {
        World world = must(World::create({.water_level = 0}));
        const Entity carrier = must(
            world.spawn("", {.body = Body{.shape = BoxShape{{1, 0.5f, 2}}, .mass = 2000}, .damage = VehicleDamage{}}));
        const Entity part = must(world.spawn(
            "", {.transform = Transform3D{{2, 0, 0}},
                 .part = DetachablePart{.vehicle = carrier, .half_extents{0.5f, 0.05f, 0.5f}, .mass = mass}}));
        must(world.detach(part));
        must(world.step(300));
        ASSERT_TRUE(must(world.state(part)).debris);
        if (mass < 100) {
            EXPECT_NEAR(place(world, part).y, 0.03f, 0.005f);
        } else {
            EXPECT_LT(place(world, part).y, -3);
            EXPECT_GT(velocity_of(world, part).y, -5);
        }
    }
}

TEST(Flotation, lost_wheel_floats) {
    World world = must(World::create({.water_level = 0}));
    const Entity car = must(world.spawn("", scenes::sedan({{0, 1, 0}})));
    must(world.hit(car, {.speed = 40, .point = Vec3{0.9f, 0.6f, 1.3f}, .direction = Vec3{-1, 0, 0}}));
    must(world.step(300));
    const std::vector<Entity> all = world.entities();
    ASSERT_GT(all.size(), 1);
    EXPECT_TRUE(must(world.state(all.back())).debris);
    EXPECT_NEAR(place(world, all.back()).y, 0, 0.3f);
}

TEST(Flotation, soft_body_floats) {
    World world = must(World::create({.water_level = 0}));
    const Entity jelly = must(world.spawn("", {.transform = Transform3D{{0, 2, 0}},
                                               .body = Body{.shape = BoxShape{{1, 0.25f, 1}}, .mass = 400},
                                               .soft_body = SoftBody{.material = SoftMaterial::jelly}}));
    must(world.step(300));
    add_crate(world, 200, {0, 3, 0});
    for (int second = 0; second < 10; ++second) {
        must(world.step(60));
        EXPECT_NEAR(place(world, jelly).y, 0.1f, 0.3f);
    }
}

TEST(Flotation, body_of_any_size_and_density_is_calmed_by_the_water) {
    std::mt19937 random(22); // NOLINT(bugprone-random-generator-seed): it has to repeat
    const auto between = [&](float low, float high) {
        return mix(low, high, static_cast<float>(random() % 1000) / 999);
    };
    World world = must(World::create({.water_level = 0}));
    std::vector<std::pair<Entity, float>> bodies;
    for (int i = 0; i < 200; ++i) {
        const Vec3 half{std::exp(between(-4, 1)), std::exp(between(-4, 1)), std::exp(between(-4, 1))};
        const std::array<Shape, 3> shapes{BoxShape{half}, SphereShape{half.x}, CylinderShape{half.x, half.y}};
        const Pose pose{{500 * static_cast<float>(i), between(-5, 5), 0},
                        rotation_about({0.6f, 0, 0.8f}, between(0, pi))};
        const Entity body = add_shape(world, shapes[i % 3], std::exp(between(0, 6.7f)), pose);
        must(world.set_velocity(body, {0, between(-30, 0), between(0, 30)}, {between(0, 10), between(0, 10), 0}));
        bodies.emplace_back(body, length(half));
    }
    must(world.step(3600));
    for (const auto& [body, radius] : bodies) {
        EXPECT_LT(std::abs(place(world, body).y), radius) << body.index;
        EXPECT_LT(length(velocity_of(world, body)), 0.1f) << body.index;
    }
}

} // namespace
} // namespace crumple::test
