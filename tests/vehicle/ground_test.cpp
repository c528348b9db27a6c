// What wheels stand on: edges, loose things and things that move.
#include "vehicle/rig.hpp"

namespace crumple::test {
namespace {

VehicleDesc car_on(WheelShape shape) {
    VehicleDesc desc = plain_car();
    desc.wheel_shape = shape;
    return desc;
}

Components box(BodyKind kind, Vec3 center, Vec3 half_extents, std::optional<float> mass = {}) {
    return {.transform = Transform3D{center},
            .body = Body{.kind = kind, .shape = BoxShape{half_extents}, .mass = mass}};
}

/// Keeps to 0.5 m/s with the pedals.
void crawl(Rig& rig, float seconds, const std::function<void(const Telemetry&)>& watch) {
    rig.launch(0.5f);
    rig.watch(seconds, [&](const Telemetry& t) {
        const float pedal = std::clamp(3 * (0.5f - t.forward_speed), -1.0f, 1.0f);
        rig.hold({.throttle = std::max(pedal, 0.001f), .brake = std::max(-0.3f * pedal, 0.0f)});
        watch(t);
    });
}

float dip_in_a_slot(WheelShape shape, BodyKind kind) {
    Rig rig(car_on(shape), box(kind, {0, -0.5f, -8}, {10, 0.5f, 10}));
    rig.spawn(box(kind, {0, -0.5f, 12.1f}, {10, 0.5f, 10}));
    rig.run(2);
    float lowest = 1;
    crawl(rig, 9,
          [&](const Telemetry& t) { lowest = std::min({lowest, t.wheels[0].position.y, t.wheels[3].position.y}); });
    EXPECT_GT(rig.now().wheels[3].position.z, 2.3f);
    return 0.32f - lowest;
}

TEST(Ground, wheels_bridge_a_slot_and_only_rays_fall_into_one_that_moves) {
    const float sagitta = 0.32f - std::sqrt(square(0.32f) - square(0.05f));
    EXPECT_NEAR(dip_in_a_slot(WheelShape::cylinder, BodyKind::fixed), sagitta, 0.0005f);
    EXPECT_NEAR(dip_in_a_slot(WheelShape::cylinder, BodyKind::kinematic), sagitta, 0.0005f);
    EXPECT_NEAR(dip_in_a_slot(WheelShape::ray, BodyKind::fixed), sagitta, 0.0005f);
    EXPECT_GT(dip_in_a_slot(WheelShape::ray, BodyKind::kinematic), 0.03f);
}

TEST(Ground, cylinder_wheels_climb_a_kerb_gently) {
    for (const BodyKind kind : {BodyKind::fixed, BodyKind::kinematic}) {
        // The edge meets the tyre 51° from the vertical, so a lone driven axle needs a friction of 1.25 to climb it.
        VehicleDesc desc = car_on(WheelShape::cylinder);
        desc.axles[1].grip = 1.5f;
        Rig rig(desc);
        rig.spawn(box(kind, {0, 0.06f, 12.5f}, {10, 0.06f, 10}));
        float lead = 0;
        crawl(rig, 18, [&](const Telemetry& t) {
            if (lead == 0 && t.wheels[0].position.y > 0.322f) {
                lead = 2.5f - t.wheels[0].position.z;
            }
            ASSERT_LT(rig.body().linear_velocity.y, 0.5f);
        });
        EXPECT_NEAR(lead, std::sqrt(square(0.32f) - square(0.2f)), 0.02f);
        EXPECT_NEAR(rig.now().wheels[3].position.y, 0.44f, 0.002f);
    }
}

TEST(Ground, loose_plank_carries_a_wheel_like_a_fixed_one) {
    constexpr Vec3 place{0.78f, 0.02f, 1.3f};
    for (const WheelShape shape : {WheelShape::ray, WheelShape::cylinder}) {
        const auto height_on = [&](BodyKind kind) {
            Rig rig(car_on(shape), scenes::floor());
            const Entity plank = rig.spawn(box(kind, place, {0.15f, 0.02f, 0.5f}, 2));
            must(rig.world.reset(rig.car, {.position = Vec3{0, 0.95f, 0}}));
            rig.hold({.brake = 1}, 10);
            EXPECT_TRUE(near(rig.state(plank).position, place, 0.01f));
            EXPECT_LT(rig.wander(20), 1e-3f);
            return rig.body().position.y;
        };
        EXPECT_NEAR(height_on(BodyKind::dynamic), height_on(BodyKind::fixed), 0.001f);
    }
}

TEST(Ground, driving_over_a_loose_plank_does_not_shoot_it_out) {
    Rig rig(plain_car());
    const Entity plank = rig.spawn(box(BodyKind::dynamic, {0.78f, 0.02f, 3}, {0.15f, 0.02f, 0.5f}, 2));
    rig.hold({.throttle = 0.4f});
    rig.watch(4, [&](const Telemetry&) { ASSERT_LT(length(rig.state(plank).linear_velocity), 2); });
    EXPECT_GT(rig.body().position.z, 6);
}

TEST(Ground, wheels_pass_through_sensors_and_debris) {
    for (const WheelShape shape : {WheelShape::ray, WheelShape::cylinder}) {
        for (const BodyKind kind : {BodyKind::fixed, BodyKind::kinematic}) {
            Rig rig(car_on(shape));
            Components sensor = box(kind, {0, 0, 5}, {5, 0.1f, 1});
            sensor.body->sensor = true;
            rig.spawn(sensor);
            Components debris = box(BodyKind::dynamic, {0, 0.05f, 10}, {5, 0.05f, 1}, 50);
            debris.body->layer = debris_layer;
            rig.spawn(debris);
            rig.launch(5);
            rig.watch(4, [](const Telemetry& t) { ASSERT_NEAR(t.wheels[0].contact_point.y, 0, 1e-3f); });
            EXPECT_GT(rig.body().position.z, 11);
        }
    }
}

TEST(Ground, braked_car_rides_an_accelerating_deck) {
    for (const WheelShape shape : {WheelShape::ray, WheelShape::cylinder}) {
        for (const Vec3 direction : {forward_axis, left_axis}) {
            for (const bool sleeping : {false, true}) {
                Rig rig(car_on(shape), box(BodyKind::kinematic, {0, -0.5f, 0}, {10, 0.5f, 10}), {},
                        {.sleeping = sleeping});
                rig.hold({.brake = 1}, 2);
                const auto on_deck = [&] { return rig.body().position - rig.state(rig.floor).position; };
                const Vec3 start = on_deck();
                float speed = 0;
                rig.watch(10, [&](const Telemetry&) {
                    speed = std::min(speed + rig.dt(), 5.0f);
                    must(rig.world.set_velocity(rig.floor, direction * speed));
                    ASSERT_TRUE(near(on_deck(), start, 0.01f));
                });
                EXPECT_TRUE(near(on_deck(), start, 0.002f));
                EXPECT_EQ(rig.now().wheels[0].rpm, 0);
            }
        }
    }
}

TEST(Ground, braked_car_rides_a_dynamic_deck_that_is_driven_by_forces_impulses_or_velocities) {
    constexpr float mass = 1e6f;
    for (const int means : {0, 1, 2}) {
        Components deck = box(BodyKind::dynamic, {0, -0.5f, 0}, {10, 0.5f, 10});
        deck.body->mass = mass;
        deck.joint = Joint{.kind = JointKind::slider, .axis = forward_axis};
        Rig rig(plain_car(), deck);
        rig.hold({.brake = 1}, 2);
        const auto on_deck = [&] { return rig.body().position - rig.state(rig.floor).position; };
        const Vec3 start = on_deck();
        rig.watch(5, [&](const Telemetry&) {
            const Vec3 gain = forward_axis * rig.dt();
            if (means == 0) {
                must(rig.world.apply_force(rig.floor, forward_axis * mass));
            } else if (means == 1) {
                must(rig.world.apply_impulse(rig.floor, gain * mass));
            } else {
                must(rig.world.set_velocity(rig.floor, rig.state(rig.floor).linear_velocity + gain));
            }
        });
        rig.run(2);
        EXPECT_NEAR(rig.state(rig.floor).linear_velocity.z, 5, 0.05f) << means;
        // A force on a jointed deck is spread over four substeps, which leaves it 3/8 of a step behind the car.
        EXPECT_TRUE(near(on_deck(), start + forward_axis * (means == 0 ? 5 * rig.dt() * 3 / 8 : 0), 0.005f)) << means;
    }
}

TEST(Ground, braked_car_keeps_its_place_on_a_turntable) {
    Rig rig(plain_car(), box(BodyKind::kinematic, {0, -0.5f, 8}, {15, 0.5f, 15}));
    rig.hold({.brake = 1}, 2);
    must(rig.world.set_velocity(rig.floor, {}, {0, 0.3f, 0}));
    rig.run(5);
    const auto on_deck = [&] {
        const EntityState deck = rig.state(rig.floor);
        return inverse(deck.rotation) * (rig.body().position - deck.position);
    };
    const Vec3 start = on_deck();
    rig.run(60);
    EXPECT_TRUE(near(on_deck(), start, 0.005f));
}

TEST(Ground, wheels_push_back_on_a_raft_and_momentum_is_kept) {
    for (const WheelShape shape : {WheelShape::ray, WheelShape::cylinder}) {
        Components ice = scenes::floor();
        ice.body->friction = 0;
        Rig rig(lossless(car_on(shape)), ice);
        const Entity raft = rig.spawn(box(BodyKind::dynamic, {0, 0.25f, 0}, {15, 0.25f, 25}, 3000));
        must(rig.world.reset(rig.car, {.position = Vec3{0, 1.3f, 0}}));
        rig.run(1);
        rig.hold({.throttle = 0.7f, .steer = 0.1f}, 2.5f);
        const Vec3 momentum = rig.body().linear_velocity * 1500;
        EXPECT_GT(momentum.z, 3000);
        EXPECT_TRUE(near(rig.state(raft).linear_velocity * -3000, momentum, 0.005f * momentum.z));
        rig.hold({.brake = 1}, 3);
        EXPECT_LT(rig.now().speed, 0.05f);
    }
}

} // namespace
} // namespace crumple::test
