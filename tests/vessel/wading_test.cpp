// Cars in the water.
#include "scenes/scenes.hpp"
#include "vessel/harbour.hpp"

namespace crumple::test {
namespace {

TEST(CarInWater, floats_then_fills_and_sinks) {
    World world = must(World::create({.water_level = -1}));
    must(world.spawn("pier", scenes::block({0, -0.5f, 0}, {3, 0.5f, 10})));
    must(world.spawn("bottom", scenes::block({0, -9, 0}, {100, 1, 100})));
    const Entity car = add_car(world, {0, scenes::ride_height, 0});
    must(world.set_velocity(car, {0, 0, 12}));
    must(world.step(600));
    EXPECT_NEAR(place(world, car).y, -1, 0.4f);
    EXPECT_LT(length(must(world.state(car)).linear_velocity), 1);
    int seconds = 10;
    for (; place(world, car).y > -3 && seconds < 200; ++seconds) {
        must(world.step(60));
    }
    EXPECT_GT(seconds, 30);
    EXPECT_LT(seconds, 120);
    must(world.step(900));
    EXPECT_LT(place(world, car).y, -7);
}

TEST(CarInWater, world_with_no_water_is_dry_below_zero) {
    const auto fall = [](const WorldConfig& config, bool with_balloon) {
        World world = must(World::create(config));
        const Entity car = add_car(world, {0, -5, 0});
        if (with_balloon) {
            add(world, vessel_preset(VesselPreset::balloon), {50, 50, 0});
        }
        must(world.step(60));
        EXPECT_EQ(std::ranges::count(world.drawables(), true, &Drawable::water), config.water_level ? 1 : 0);
        return must(world.state(car)).linear_velocity.y;
    };
    EXPECT_NEAR(fall({}, false), -g, 0.1f);
    EXPECT_EQ(fall({}, true), fall({}, false));
    EXPECT_GT(fall({.water_level = 0}, false), 0);
}

/// At full throttle on a floor at a height of zero.
Entity drive_through(World& world, float depth, const Vehicle& vehicle = {}) {
    must(world.configure({.water_level = depth}));
    must(world.spawn("", scenes::floor(2000)));
    const Entity car =
        must(world.spawn("", {.transform = Transform3D{{0, scenes::ride_height, 0}}, .vehicle = vehicle}));
    must(world.set_input(car, {.throttle = 1}));
    return car;
}

TEST(CarInWater, combustion_engine_stalls_on_the_sea_bed_and_an_electric_one_drives_on) {
    for (const EngineKind kind : {EngineKind::combustion, EngineKind::electric}) {
        World world = must(World::create());
        Vehicle vehicle{.overrides = vehicle_preset(VehiclePreset::sedan)};
        vehicle.overrides->engine.kind = kind;
        const Entity car = drive_through(world, 5, vehicle);
        must(world.step(7200));
        EXPECT_LT(place(world, car).y, 1);
        if (kind == EngineKind::combustion) {
            EXPECT_LT(length(velocity_of(world, car)), 0.05f);
            EXPECT_LT(must(world.telemetry(car)).rpm, 1);
        } else {
            EXPECT_GT(length(velocity_of(world, car)), 1);
        }
    }
}

TEST(CarInWater, fords_a_stream) {
    World world = must(World::create());
    const Entity car = drive_through(world, 0.3f);
    must(world.step(1200));
    EXPECT_GT(velocity_of(world, car).z, 3);
}

TEST(CarInWater, stalled_engine_starts_again_once_it_has_drained_or_been_reset) {
    for (const bool is_reset : {false, true}) {
        World world = must(World::create());
        const Entity car = drive_through(world, 1.5f);
        must(world.step(3600));
        must(world.configure({}));
        if (is_reset) {
            must(world.reset(car));
            must(world.set_input(car, {.throttle = 1}));
        }
        must(world.step(600));
        EXPECT_EQ(length(velocity_of(world, car)) > 1, is_reset);
        must(world.step(1200));
        EXPECT_GT(length(velocity_of(world, car)), 10);
    }
}

TEST(CarInWater, floating_car_goes_with_the_current) {
    World world = must(World::create({.water_level = 0, .current{1.5f, 0, 0}}));
    const Entity car = add_car(world, {});
    must(world.step(1200));
    EXPECT_NEAR(velocity_of(world, car).x, 1.5f, 0.1f);
}

} // namespace
} // namespace crumple::test
