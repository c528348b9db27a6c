// What damage does to the way a car drives.
#include "damage/yard.hpp"
#include "support/picture.hpp"

namespace crumple::test {
namespace {

constexpr std::size_t front_left = 0;
constexpr std::size_t front_right = 1;

/// Only what a test switches on has an effect.
DamageDesc harmless() {
    return {.engine_min_power = 1,
            .wheel_grip_loss = 0,
            .suspension_loss = 0,
            .steer_pull = 0,
            .brake_loss = 0,
            .drag_gain = 0};
}

struct Systems : YardTest {
    /// From the side, on a wheel of a car that stands at the origin.
    void hit_wheel(Entity car, std::size_t wheel, float speed) {
        const float side = wheel % 2 == 0 ? 1 : -1;
        const Vec3 point{0.88f * side, scenes::ride_height - 0.164f, wheel < 2 ? 1.3f : -1.3f};
        must(world.hit(car, {speed, point, Vec3{-side, 0, 0}}));
    }

    /// A car with no health left anywhere, and all its wheels on.
    Entity wreck(const DamageDesc& damage, const VehicleDesc& desc = {}) {
        Components built = sedan(damage);
        built.vehicle->overrides = desc;
        const Entity car = spawn(built);
        for (std::size_t i = 0; i < 8; ++i) {
            hit_wheel(car, i % 4, 15);
        }
        run(2);
        return car;
    }

    /// m/s², from 20 m/s. The car is removed.
    float deceleration(Entity car, VehicleInput input) {
        must(world.set_velocity(car, {0, 0, 20}));
        input.gear = 0;
        drive(car, input, 0.5f);
        const float before = telemetry(car).speed;
        run(0.5f);
        const float after = telemetry(car).speed;
        must(world.despawn(car));
        return (before - after) / 0.5f;
    }
};

TEST_F(Systems, four_hits_on_the_engine_bay_leave_a_crawl) {
    const Entity car = spawn(sedan());
    drive(car, {.throttle = 1}, 6);
    EXPECT_NEAR(telemetry(car).speed, 23.8f, 0.15f * 23.8f);

    tow_back(car);
    for (int i = 0; i < 4; ++i) {
        hit(car, 10);
    }
    EXPECT_EQ(damage(car).engine, 0);
    drive(car, {.throttle = 1}, 6);
    EXPECT_FLOAT_EQ(telemetry(car).power_scale, DamageDesc{}.engine_min_power);
    EXPECT_NEAR(telemetry(car).speed, 6.6f, 0.15f * 6.6f);
}

TEST_F(Systems, only_hits_that_reach_the_engine_zone_harm_the_engine) {
    const Hit from_behind{.speed = 10, .direction = Vec3{0, 0, 1}};
    const Entity car = spawn(sedan());
    must(world.hit(car, from_behind));
    EXPECT_EQ(damage(car).engine, 1);

    must(world.set(car, {.damage = VehicleDamage{{.engine_zone_center = Vec3{0, 0, -1.5f}}}}));
    hit(car, 10);
    EXPECT_EQ(damage(car).engine, 1);
    must(world.hit(car, from_behind));
    EXPECT_LT(damage(car).engine, 0.6f);
    EXPECT_FLOAT_EQ(damage(car).power, mix(DamageDesc{}.engine_min_power, 1, damage(car).engine));
}

TEST_F(Systems, defaults_are_fitted_to_the_chassis) {
    Components lorry = sedan();
    lorry.vehicle->preset = VehiclePreset::truck;
    const Components built = must(world.components(spawn(lorry)));
    const Vec3 half = built.vehicle->overrides->chassis_half_extents;
    const DamageDesc& desc = built.damage->overrides;
    ASSERT_GT(half.z, 1.3f * nose);
    EXPECT_GT(desc.engine_zone_center->z + desc.engine_zone_half->z, half.z);
    EXPECT_GT(desc.engine_zone_center->z - desc.engine_zone_half->z, 0);
    ASSERT_EQ(desc.deform.regions->size(), 3U);
    for (const CrumpleRegion& region : *desc.deform.regions) {
        const bool is_an_end = std::abs(region.center.z) + region.half_extents.z >= half.z;
        EXPECT_EQ(region.strength > 1, is_an_end);
    }
}

TEST_F(Systems, hit_harms_the_wheels_within_reach) {
    const Entity car = spawn(sedan());
    hit_wheel(car, front_left, 8);
    const std::vector<WheelHealth> wheels = damage(car).wheels;
    EXPECT_LT(wheels[front_left].tire, 0.7f);
    EXPECT_LT(wheels[front_left].suspension, 0.7f);
    for (std::size_t other = 1; other < 4; ++other) {
        EXPECT_EQ(wheels[other].tire * wheels[other].suspension, 1);
    }
    must(world.set(car, {.damage = VehicleDamage{{.wheel_reach = 2}}}));
    hit_wheel(car, front_left, 8);
    EXPECT_LT(damage(car).wheels[front_right].tire, 1);
}

TEST_F(Systems, bent_front_wheel_pulls_a_metre_towards_its_side_in_five_seconds) {
    for (const std::size_t wheel : {front_left, front_right}) {
        const Entity car = spawn(sedan());
        hit_wheel(car, wheel, 10);
        must(world.set_velocity(car, {0, 0, 10}));
        drive(car, {.gear = 0}, 5);
        EXPECT_NEAR(state(car).position.x, wheel == front_left ? 1 : -1, 0.15f);
        must(world.despawn(car));
    }
}

TEST_F(Systems, wrecked_springs_sag_by_the_stiffness_that_they_lost) {
    DamageDesc desc = harmless();
    desc.suspension_loss = 0.4f;
    const Telemetry sagging = telemetry(wreck(desc));
    for (const WheelTelemetry& wheel : sagging.wheels) {
        EXPECT_NEAR(wheel.compression, 1200 * standard_gravity / (4 * 0.6f * 35000), 0.002f);
    }
}

TEST_F(Systems, wrecked_tyres_lose_their_share_of_grip) {
    DamageDesc desc = harmless();
    const VehicleDesc plain{.tires{.load_sensitivity = 0, .rolling_resistance = 0}, .brake_torque = 20000, .drag = 0};
    const float sound = deceleration(wreck(desc, plain), {.brake = 1});
    desc.wheel_grip_loss = 0.35f;
    EXPECT_NEAR(deceleration(wreck(desc, plain), {.brake = 1}) / sound, 0.65f, 0.02f);
}

TEST_F(Systems, wrecked_wheels_lose_their_share_of_brake) {
    DamageDesc desc = harmless();
    const VehicleDesc plain{.tires{.rolling_resistance = 0}, .drag = 0};
    const float sound = deceleration(wreck(desc, plain), {.brake = 0.2f});
    desc.brake_loss = 0.4f;
    EXPECT_NEAR(deceleration(wreck(desc, plain), {.brake = 0.2f}) / sound, 0.6f, 0.01f);
}

TEST_F(Systems, wrecked_body_adds_its_share_of_drag) {
    DamageDesc desc = harmless();
    const VehicleDesc plain{.tires{.rolling_resistance = 0}};
    const float sound = deceleration(wreck(desc, plain), {});
    desc.drag_gain = 0.5f;
    EXPECT_NEAR(deceleration(wreck(desc, plain), {}) / sound, 1.5f, 0.03f);
}

TEST_F(Systems, tuning_keeps_the_damage_and_a_repair_takes_all_of_it_away) {
    const Entity car = wreck({});
    const float power = damage(car).power;
    must(world.tune(car, {.steer_lock = 0.5f}));
    step();
    EXPECT_EQ(telemetry(car).power_scale, power);

    must(world.reset(car, {.position = Vec3{0, scenes::ride_height, 0}, .yaw = 0, .repair = true}));
    EXPECT_EQ(count(EventKind::vehicle_repaired), 1U);
    drive(car, {.throttle = 1}, 4);
    Yard other;
    const Entity fresh = other.add_car({.steer_lock = 0.5f});
    other.drive(fresh, {.throttle = 1}, 4);
    EXPECT_EQ(state(car).position, other.state(fresh).position);
}

TEST_F(Systems, wheel_comes_off_and_rolls_away) {
    const Entity car = spawn(sedan());
    crash(car, 10, 1 / 60.0f);
    hit_wheel(car, front_left, 20);
    const Event event = events_of(EventKind::wheel_detached).at(0);
    const Entity wheel = event.entity;
    EXPECT_EQ(event.other, car);
    EXPECT_FALSE(damage(car).wheels[front_left].attached);
    EXPECT_FLOAT_EQ(state(car).mass + state(wheel).mass, 1200);
    EXPECT_EQ(solid_drawables(world, car).size(), 1U + 3U);
    EXPECT_EQ(drawables_of(wheel).size(), 1U);

    drive(car, {.brake = 1}, 2);
    const EntityState rolling = state(wheel);
    EXPECT_GT(rolling.position.z, state(car).position.z + 5);
    EXPECT_NEAR(rolling.position.y, 0.32f, 0.04f);
    EXPECT_NEAR(length(rolling.angular_velocity) * 0.32f, length(rolling.linear_velocity), 0.5f);
    EXPECT_EQ(telemetry(car).wheels[front_left].load, 0);

    must(world.repair(car));
    EXPECT_TRUE(refused(world.state(wheel), ErrorCode::unknown_entity, "removed"));
    EXPECT_EQ(state(car).mass, 1200);
    run(2);
    EXPECT_NEAR(telemetry(car).wheels[front_left].load, 1200 * standard_gravity / 4, 100);
}

TEST_F(Systems, crash_on_one_corner_takes_that_wheel_alone) {
    const Entity car = spawn(sedan());
    spawn(scenes::block({1.4f, 1, nose + 1.5f}, {1, 1, 0.5f}));
    crash(car, 45);
    EXPECT_FALSE(damage(car).wheels[front_left].attached);
    EXPECT_EQ(count(EventKind::wheel_detached), 1U);
}

} // namespace
} // namespace crumple::test
