// Arcade cars against rigid bodies that have no ContactImpulse.
#include "arcade/lot.hpp"
#include "core/hash.hpp"

namespace crumple::test {
namespace {

constexpr float car_mass = 1200;

Components fixed(const Shape& shape, Vec3 position = {}) {
    return {.transform = Transform3D{position}, .body = Body{.kind = BodyKind::fixed, .shape = shape}};
}

Components box_of(BodyKind kind, Vec3 position, Vec3 half, float mass = 1) {
    return {.transform = Transform3D{position}, .body = Body{.kind = kind, .shape = BoxShape{half}, .mass = mass}};
}

/// It faces -Z, from the ground up, and has two triangles for each `cell`.
MeshShape sheet_at(float z, float cell) {
    MeshShape mesh;
    for (int column = 0; static_cast<float>(column) * cell < 20; ++column) {
        for (int row = 0; static_cast<float>(row) * cell < 2; ++row) {
            const Vec3 low{static_cast<float>(column) * cell - 10, static_cast<float>(row) * cell, z};
            const auto first = static_cast<std::uint32_t>(mesh.vertices.size());
            for (const Vec3 corner : {Vec3{}, {0, 1, 0}, {1, 1, 0}, {1, 0, 0}}) {
                mesh.vertices.push_back(low + corner * cell);
            }
            for (const std::uint32_t corner : {0, 1, 2, 0, 2, 3}) {
                mesh.indices.push_back(first + corner);
            }
        }
    }
    return mesh;
}

struct ArcadeAmongBodies : testing::TestWithParam<float> {
    Lot lot{{.tick_rate = GetParam(), .sleeping = false}};
};
INSTANTIATE_TEST_SUITE_P(TickRates, ArcadeAmongBodies, testing::Values(20.0f, 60.0f, 240.0f));

TEST_P(ArcadeAmongBodies, a_wall_of_any_shape_throws_it_back_at_its_restitution) {
    for (const Components& wall :
         {fixed(BoxShape{{10, 1, 0.02f}}, {0, 1, 20.02f}), fixed(BoxShape{{10, 0.25f, 1}}, {0, 0.25f, 21}),
          fixed(CylinderShape{0.1f, 2}, {0.3f, 2, 20.1f}), fixed(sheet_at(20, 20)), fixed(sheet_at(20, 0.25f))}) {
        for (const float speed : {8.0f, 90.0f}) {
            const Entity struck = lot.spawn(wall);
            const Entity car = lot.launch(box_car(0, 16), {0, 0, speed});
            lot.events.clear();
            for (int step = 0; step < static_cast<int>(GetParam()) / 2; ++step) {
                lot.step();
                ASSERT_LT(lot.position(car).z, 18.01f) << speed;
            }
            EXPECT_TRUE(near(lot.velocity(car), {0, 0, -0.25f * speed}, 0.01f * speed));
            EXPECT_EQ(lot.count(EventKind::first_touched), 1);
            must(lot.world.despawn(car));
            must(lot.world.despawn(struck));
        }
    }
}

TEST_P(ArcadeAmongBodies, it_slides_along_a_row_of_blocks_without_catching_on_their_seams) {
    for (int i = 0; i < 40; ++i) {
        lot.spawn(scenes::block({2.5f, 0.5f, static_cast<float>(i)}, {0.5f, 0.5f, 0.5f}));
    }
    const Entity car = lot.launch(box_car(0, 2, {.restitution = 0}), {5, 0, 30});
    lot.run(1);
    EXPECT_TRUE(near(lot.velocity(car), {0, 0, 30}, 1e-3f));
    EXPECT_TRUE(near(lot.position(car), {1.1f, 0.5f, 32}, 0.01f));
}

TEST_P(ArcadeAmongBodies, kerbs_stairs_ramps_bridges_and_a_narrow_gate_do_not_stop_it) {
    lot.spawn(scenes::block({0, 0.15f, 10}, {5, 0.15f, 1}));
    lot.spawn(scenes::block({0, 2, 18}, {5, 0.9f, 1}));
    for (const float side : {-1.5f, 1.5f}) {
        lot.spawn(scenes::block({side, 1, 24}, {0.55f, 1, 1}));
    }
    // The ramp buries the face of the platform that it leads to, and the stairs go on from there.
    lot.spawn(fixed(
        ConvexShape{{{-5, 0, 30}, {5, 0, 30}, {-5, 0, 31.5f}, {5, 0, 31.5f}, {-5, 0.6f, 31.5f}, {5, 0.6f, 31.5f}}}));
    lot.spawn(scenes::block({0, 0.3f, 61.5f}, {5, 0.3f, 30}));
    for (int i = 1; i <= 5; ++i) {
        const auto up = static_cast<float>(i);
        lot.spawn(scenes::block({0, 0.6f, 60 + 0.4f * up}, {5, 0.2f * up, 20}));
    }
    const Entity car = lot.launch(box_car(0, 0), {0, 0, 4});
    lot.run(12.5f);
    EXPECT_EQ(lot.count(EventKind::bumped), 0);
    EXPECT_TRUE(near(lot.position(car), {0, 2.1f, 50}, 0.01f));
}

TEST_P(ArcadeAmongBodies, it_shares_its_momentum_with_a_body_by_their_real_masses) {
    must(lot.world.despawn(lot.floor));
    must(lot.world.configure({.tick_rate = GetParam(), .gravity{}}));
    for (const float mass : {20.0f, 1200.0f, 30'000.0f}) {
        const Entity body = lot.spawn(box_of(BodyKind::dynamic, {0, 0.5f, 8}, {0.4f, 0.4f, 0.4f}, mass));
        const Entity car = lot.launch(box_car(0, 0, {.mass = 3}), {0, 0, 40});
        lot.run(0.5f);
        const float exchanged = 1.25f * 40 / (car_mass + mass);
        EXPECT_TRUE(near(lot.velocity(car), {0, 0, 40 - mass * exchanged}, 0.2f)) << mass;
        EXPECT_TRUE(near(lot.velocity(body), {0, 0, car_mass * exchanged}, 0.5f)) << mass;
        must(lot.world.despawn(car));
        must(lot.world.despawn(body));
    }
}

TEST_P(ArcadeAmongBodies, it_and_a_vehicle_that_it_rams_are_both_damaged) {
    const Entity vehicle = lot.spawn(scenes::sedan({{0, scenes::ride_height, 12}}));
    Components box = box_car(0, 0);
    box.damage.emplace();
    const Entity car = lot.launch(box, {0, 0, 20});
    lot.run(0.6f);
    EXPECT_NEAR(lot.velocity(car).z, 7.5f, 1);
    EXPECT_NEAR(lot.velocity(vehicle).z, 12.5f, 1.5f);
    EXPECT_LT(lot.damage(car).body, 1);
    EXPECT_LT(lot.damage(vehicle).body, 1);
}

TEST_P(ArcadeAmongBodies, a_load_rests_on_its_roof_and_goes_along) {
    const Entity car = lot.spawn(box_car(0, 0, {}, {.max_speed = 4, .acceleration = 2}));
    const Entity load = lot.spawn(box_of(BodyKind::dynamic, {0.2f, 1.5f, 0.3f}, {0.5f, 0.3f, 0.5f}, 100));
    lot.run(1);
    lot.drive(car, {.throttle = 1}, 4);
    EXPECT_GT(lot.position(car).z, 11);
    // It learns of each change of speed a step late.
    EXPECT_TRUE(near(lot.position(load) - lot.position(car), {0.2f, 0.8f, 0.3f}, 0.05f + 4 / GetParam()));
    EXPECT_NEAR(lot.position(load).y, 1.3f, 0.02f);
}

TEST_P(ArcadeAmongBodies, a_kinematic_gate_pushes_it_aside) {
    const Entity gate = lot.launch(box_of(BodyKind::kinematic, {-3, 1, 0}, {0.1f, 1, 3}), {2, 0, 0});
    const Entity car = lot.spawn(box_car(0, 0, {}, {}));
    lot.run(3);
    EXPECT_NEAR(lot.position(car).x - lot.position(gate).x, 1, 0.1f);
}

TEST_P(ArcadeAmongBodies, a_deck_carries_lifts_and_turns_it) {
    const Entity deck = lot.spawn(box_of(BodyKind::kinematic, {0, 1, 0}, {8, 0.25f, 8}));
    Components box = box_car(3, 0, {}, {});
    box.mesh_primitive->position->y = 1.75f;
    const Entity car = lot.spawn(box);
    lot.drive(car, {.brake = 1}, 0.5f);
    must(lot.world.set_velocity(deck, {0, 0.5f, 1}, {0, 0.2f, 0}));
    lot.run(4);
    const EntityState under = lot.state(deck);
    const Pose on_deck =
        inverse(Pose{under.position, under.rotation}) * Pose{lot.position(car), lot.state(car).rotation};
    EXPECT_TRUE(near(on_deck.position, {3, 0.75f, 0}, 0.1f));
    EXPECT_NEAR(on_deck.rotation.y, 0, 0.01f);
    EXPECT_NEAR(lot.velocity(car).y, 0.5f, 1e-3f);
    EXPECT_FALSE(lot.telemetry(car).airborne);
}

TEST(ArcadeAmongWalls, only_a_car_with_an_active_contact_that_can_move_is_stopped) {
    Lot lot;
    lot.spawn(scenes::block({0, 1, 10}, {50, 1, 0.5f}));
    Components ghost = box_car(0, 0);
    ghost.contact_impulse.reset();
    const std::array cars{lot.launch(ghost, {0, 0, 20}), lot.launch(box_car(10, 0, {.active = false}), {0, 0, 20}),
                          lot.launch(box_car(20, 0, {.mass = 0}), {0, 0, 20})};
    lot.run(1);
    for (const Entity car : cars) {
        EXPECT_NEAR(lot.position(car).z, 20, 1e-3f);
    }
}

TEST(ArcadeAmongWalls, a_seeded_crowd_stays_in_its_pen_alike_on_any_threads_and_after_a_snapshot) {
    const auto fill = [](Lot& lot) {
        for (const float side : {-60.0f, 60.0f}) {
            lot.spawn(scenes::block({side, 1, 0}, {0.05f, 1, 60}));
            lot.spawn(scenes::block({0, 1, side}, {60, 1, 0.05f}));
        }
        std::vector<Entity> cars;
        for (std::uint64_t i = 0; i < 300; ++i) {
            const Vec3 place{55 * noise(4 * i), 0.5f, 55 * noise(4 * i + 1)};
            if (i % 15 == 0) {
                lot.spawn(box_of(BodyKind::dynamic, place, splat(0.5f), 50));
                continue;
            }
            cars.push_back(lot.spawn(box_car(place.x, place.z, {}, {})));
            must(lot.world.set_input(cars.back(), {.throttle = 1, .steer = noise(4 * i + 2), .analog = true}));
        }
        return cars;
    };
    Lot one;
    const std::vector<Entity> cars = fill(one);
    one.step(200);
    Snapshot middle;
    one.world.save(middle);
    one.step(200);
    for (const Entity car : cars) {
        EXPECT_LT(std::max(std::abs(one.position(car).x), std::abs(one.position(car).z)), 59.2f);
    }

    Lot threaded({.sleeping = false}, {.threads = 3, .simd = Simd::scalar});
    fill(threaded);
    threaded.step(400);
    EXPECT_EQ(threaded.world.hash(), one.world.hash());
    must(threaded.world.restore(middle));
    threaded.step(200);
    EXPECT_EQ(threaded.world.hash(), one.world.hash());
}

} // namespace
} // namespace crumple::test
