#include "core/hash.hpp"
#include "road.hpp"

namespace crumple::test {
namespace {

Components fixed_at(Vec3 place, Shape shape) {
    return {.transform = Transform3D{place}, .body = Body{BodyKind::fixed, std::move(shape)}};
}

/// Four walls with no inside.
MeshShape hollow_house(Vec3 half) {
    const auto [x, y, z] = half;
    return {
        .vertices{{-x, -y, -z}, {x, -y, -z}, {x, -y, z}, {-x, -y, z}, {-x, y, -z}, {x, y, -z}, {x, y, z}, {-x, y, z}},
        .indices{0, 4, 1, 1, 4, 5, 1, 5, 2, 2, 5, 6, 2, 6, 3, 3, 6, 7, 3, 7, 0, 0, 7, 4}};
}

TEST(Dodging, it_steers_round_a_post_of_any_shape_at_any_speed_and_comes_back) {
    for (const Shape& shape : std::initializer_list<Shape>{BoxShape{{0.5f, 1, 0.5f}}, CylinderShape{0.05f, 1},
                                                           SphereShape{1.2f}, hollow_house({1.5f, 1, 6})}) {
        for (const float speed : {4.0f, 14.0f, 30.0f}) {
            SCOPED_TRACE(testing::Message() << shape.index() << " at " << speed);
            Road road;
            road.spawn(fixed_at({0.2f, 1, 7 * speed}, shape));
            const Entity car = road.add_driver({}, straight_on(speed, 4.5f), speed);
            EXPECT_FALSE(road.touches(car, 16));
            EXPECT_GT(road.position(car).z, 0.85f * 16 * speed);
            EXPECT_NEAR(road.position(car).x, 0, 0.3f);
        }
    }
}

TEST(Dodging, it_touches_no_post_of_a_random_field) {
    int through = 0;
    for (std::uint64_t seed = 0; seed < 20; ++seed) {
        Road road;
        for (std::uint64_t i = 0; i < 8; ++i) {
            const auto any = [&](std::uint64_t which) { return noise(100 * seed + 4 * i + which); };
            road.spawn(scenes::block({4 * any(0), 1, 50 + 25 * static_cast<float>(i) + 8 * any(1)},
                                     {0.6f + 0.5f * any(2), 1, 0.6f}, rotation_about({0, 1, 0}, 3 * any(3))));
        }
        const Entity car = road.add_driver({}, straight_on(14 + 6 * noise(seed), 4.5f));
        EXPECT_FALSE(road.touches(car, 50)) << seed;
        through += road.position(car).z > 250 ? 1 : 0;
    }
    EXPECT_EQ(through, 20);
}

TEST(Dodging, it_waits_at_a_wall_across_its_path_and_goes_on_when_that_is_gone) {
    for (const float room : {0.0f, 4.5f}) {
        Road road;
        const Entity wall = road.spawn(scenes::block({0, 1, 100}, {15, 1, 0.2f}));
        const Entity car = road.add_driver({}, straight_on(20, room), 20);
        EXPECT_FALSE(road.touches(car, 30));
        EXPECT_NEAR(road.position(car).z, 93, 4.5f);
        EXPECT_LT(length(road.velocity(car)), 0.01f);
        must(road.world.despawn(wall));
        road.run(5);
        EXPECT_GT(road.position(car).z, 110);
    }
}

TEST(Dodging, it_passes_a_post_on_the_side_that_has_no_drop_and_no_wall) {
    for (const float side : {-1.0f, 1.0f}) {
        for (const bool has_drop : {false, true}) {
            Road road;
            if (has_drop) {
                must(road.world.set(road.floor, scenes::block({-8 * side, -1, 0}, {10, 1, 900})));
            } else {
                road.spawn(scenes::block({2.2f * side, 1, 100}, {0.2f, 1, 200}));
            }
            road.spawn(scenes::block({-0.3f * side, 1, 100}, {0.4f, 1, 0.4f}));
            const Entity car = road.add_driver({}, straight_on(14), 14);
            EXPECT_FALSE(road.touches(car, 14));
            EXPECT_TRUE(near(scaled(road.position(car), {1, 1, 0}), {0, scenes::ride_height, 0}, 0.3f));
            EXPECT_GT(road.position(car).z, 170);
        }
    }
}

TEST(Dodging, kerbs_ramps_bridges_gates_and_other_layers_are_not_in_its_way) {
    Road road;
    road.spawn(scenes::block({0, 0, 30}, {9, 0.12f, 2}));
    road.spawn(scenes::block({0, 3, 50}, {9, 0.5f, 4}));
    for (const float side : {-1.0f, 1.0f}) {
        road.spawn(scenes::block({1.7f * side, 1, 70}, {0.4f, 1, 3}));
        // Up to a deck 2 m high, and down again.
        road.spawn(
            scenes::block({0, 0.5f, 130 - 20 * side}, {3, 0.5f, 10.1f}, rotation_about({1, 0, 0}, -0.1f * side)));
    }
    road.spawn(scenes::block({0, 1, 130}, {3, 1, 10}));
    road.spawn(fixed_at({0, -99, 200}, SphereShape{100}));
    Components ghost = scenes::block({0, 1, 240}, {3, 1, 1});
    ghost.body->collides_with = 0;
    road.spawn(ghost);
    const Entity car = road.add_driver({}, straight_on(10), 10);
    while (road.position(car).z < 260) {
        road.run(0.2f);
        ASSERT_NEAR(road.position(car).x, 0, 0.1f) << road.position(car);
        ASSERT_GT(length(road.velocity(car)), 9) << road.position(car);
    }
}

TEST(Dodging, it_takes_a_jump_whose_landing_ramp_has_a_steep_back) {
    Road road;
    for (const float side : {-1.0f, 1.0f}) {
        const float top = 108 - 5 * side;
        ConvexShape wedge;
        for (const float x : {-3.0f, 3.0f}) {
            wedge.points.insert(wedge.points.end(),
                                {{x, 0, top}, {x, 1.2f + 0.3f * side, top}, {x, 0, top - 10 * side}});
        }
        road.spawn(fixed_at({}, wedge));
    }
    const Entity car = road.add_driver({}, straight_on(22), 22);
    road.run(6);
    EXPECT_TRUE(near(scaled(road.position(car), {1, 0, 1}), {0, 0, 130}, 3));
}

TEST(Dodging, barriers_beside_a_bend_change_nothing) {
    const auto drive = [](bool has_barriers) {
        constexpr float radius = 15;
        Road road;
        PathDriver path{.loop = true};
        for (int i = 0; i < 40; ++i) {
            const Quat turn = rotation_about({0, 1, 0}, 2 * pi * static_cast<float>(i) / 40);
            path.points.push_back(turn * Vec3{-radius, 0, 0});
            for (const float side : {-2.0f, 2.0f}) {
                road.spawn(
                    scenes::block(turn * Vec3{side - radius, has_barriers ? 0.5f : -5, 0}, {0.2f, 0.5f, 1.3f}, turn));
            }
        }
        const Entity car = road.add_driver({-radius, 0, 0}, path);
        road.run(20);
        return road.position(car);
    };
    EXPECT_TRUE(near(drive(true), drive(false), 1e-3f));
}

TEST(Dodging, it_goes_round_a_house_to_its_target_and_to_its_path) {
    for (const Shape& house : std::initializer_list<Shape>{BoxShape{{15, 3, 5}}, hollow_house({15, 3, 5})}) {
        for (const float start : {0.0f, 25.0f, 32.0f}) {
            SCOPED_TRACE(testing::Message() << house.index() << " from " << start);
            Road road;
            road.spawn(fixed_at({0, 3, 40}, house));
            const Entity goal = road.spawn({.transform = Transform3D{{0, 0, 80}}});
            const Entity car = road.add_driver({0, 0, start}, {.target = goal});
            for (int i = 0; i < 300 && length(road.position(car) - Vec3{0, 0, 80}) > 3; ++i) {
                ASSERT_FALSE(road.touches(car, 0.1f)) << road.position(car);
            }
            EXPECT_TRUE(near(road.position(car), {0, 0, 80}, 3));

            must(road.world.set(car, {.path_driver = PathDriver{.points{{0, 0, 0}, {80, 0, 0}}}}));
            EXPECT_FALSE(road.touches(car, 45));
            EXPECT_TRUE(near(road.position(car), {80, 0, 0}, 1));
        }
    }
}

TEST(Dodging, it_still_rams_a_fixed_target_and_one_that_stands_at_a_wall) {
    for (const bool is_fixed : {true, false}) {
        Road road;
        const Entity wall = road.spawn(scenes::block({0, 1, 64}, {10, 1, 1}));
        const Entity prey = is_fixed ? wall : road.add_wreck({0, 0, 60});
        road.add_driver({}, {.target = prey});
        EXPECT_TRUE(road.touches(prey, 12));
    }
}

TEST(Dodging, a_tank_a_truck_and_an_arcade_car_steer_round_a_post) {
    for (const Components& kind : {Components{.vehicle = Vehicle{VehiclePreset::tank}},
                                   Components{.vehicle = Vehicle{VehiclePreset::truck}}, box_car(0, 0, {}, {})}) {
        Road road;
        road.spawn(scenes::block({0, 1, 80}, {0.5f, 1, 0.5f}));
        Components driven = kind;
        driven.transform = kind.vehicle ? std::optional(Transform3D{{0, 1.1f, 0}}) : std::nullopt;
        driven.path_driver = straight_on(10, 4.5f);
        const Entity car = road.spawn(driven);
        for (int i = 0; i < 300; ++i) {
            ASSERT_FALSE(road.touches(car, 0.1f));
            ASSERT_GT(length(road.position(car) - Vec3{0, 1, 80}), 1.5f);
        }
        EXPECT_GT(road.position(car).z, 150);
    }
}

} // namespace
} // namespace crumple::test
