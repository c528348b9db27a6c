// Collisions of vessels.
#include "scenes/scenes.hpp"
#include "vessel/harbour.hpp"

#include <fmt/format.h>

namespace crumple::test {
namespace {

/// A ship that lies across the bow of another.
Entity ram(World& world, float speed, std::uint32_t steps = 240) {
    Vessel ship = vessel_preset(VesselPreset::ship);
    const Entity target = must(world.spawn("target", {.damage = VehicleDamage{}, .vessel = ship}));
    ship.velocity = {-speed, 0, 0};
    ship.mass *= 1.1f;
    add(world, ship, {35.5f + speed / 2, 0, 3}, -pi / 2);
    must(world.step(steps));
    return target;
}

TEST(Ramming, hole_grows_with_the_energy_and_a_nudge_opens_none) {
    std::vector<float> areas;
    for (const float speed : {0.5f, 5.0f, 10.0f}) {
        World world = must(World::create());
        const VesselInfo info = must(world.vessel_info(ram(world, speed)));
        EXPECT_EQ(count(world, EventKind::vessel_breach), std::ssize(info.breaches));
        areas.push_back(0);
        for (const Breach& breach : info.breaches) {
            EXPECT_EQ(breach.compartment, "port_2");
            areas.back() += breach.area;
        }
    }
    EXPECT_EQ(areas[0], 0);
    fmt::print("{:.2f} m² at 5 m/s, and {:.2f} m² at 10 m/s\n", areas[1], areas[2]);
    EXPECT_GT(areas[1], 0.5f);
    EXPECT_NEAR(areas[2] / areas[1], 4, 1) << "as the energy does";
}

TEST(Ramming, ship_floods_lists_and_sinks_unless_its_doors_are_shut) {
    for (const bool open : {true, false}) {
        World world = must(World::create({.tick_rate = 30}));
        const Entity target = ram(world, 5);
        EXPECT_GT(must(world.damage(target)).deepest_dent, 0);
        must(world.order(target, SetDoor{.open = open}));
        must(world.step(150));
        EXPECT_LT(must(world.vessel_info(target)).heel, -0.03f);
        must(world.step(21000));
        EXPECT_GT(count(world, EventKind::vessel_flooded), 0);
        EXPECT_EQ(count(world, EventKind::vessel_submerged), open ? 1 : 0);

        must(world.repair(target));
        EXPECT_EQ(must(world.vessel_info(target)).mass, vessel_preset(VesselPreset::ship).mass);
    }
}

TEST(Ramming, blow_heels_the_struck_ship_by_a_few_degrees) {
    for (const float speed : {5.0f, 8.0f, 12.0f}) {
        World world = must(World::create());
        const Entity target = ram(world, speed, 1);
        // So that it takes no list from flooding.
        must(world.set(target, {}, {Component::damage}));
        float heel = 0;
        for (int step = 0; step < 480; ++step) {
            must(world.step());
            heel = std::max(heel, std::abs(must(world.vessel_info(target)).heel));
        }
        fmt::print("{} m/s: {:.1f}°\n", speed, degrees(heel));
        EXPECT_LT(velocity_of(world, target).x, -0.5f);
        EXPECT_LT(heel, radians(15));
    }
}

TEST(Ramming, momentum_is_shared_with_the_added_mass_in_the_step_of_the_blow) {
    for (const float rate : {30.0f, 60.0f, 240.0f}) {
        World world = must(World::create({.tick_rate = rate}));
        Vessel desc = barge();
        desc.added_mass = {2, 1, 0.1f};
        const Entity struck = add(world, desc, {0, barge_height, 0});
        desc.velocity = {-2, 0, 0};
        const Entity striking = add(world, desc, {7.5f, barge_height, 0}, -pi / 2);
        for (int step = 0; step < 240 && velocity_of(world, struck).x > -0.01f; ++step) {
            must(world.step());
        }
        const float shared = -2 * 1.1f / (1.1f + 3);
        for (int second = 0; second < 2; ++second) {
            EXPECT_NEAR(velocity_of(world, struck).x, shared, 0.03f) << rate;
            EXPECT_NEAR(velocity_of(world, striking).x, shared, 0.03f) << rate;
            must(world.step(static_cast<std::uint32_t>(rate)));
        }
    }
}

TEST(Ramming, ship_that_runs_into_a_quay_holes_its_bow) {
    World world = must(World::create());
    must(world.spawn("", scenes::block({0, 0, 40}, {20, 6, 5})));
    Vessel desc = vessel_preset(VesselPreset::ship);
    desc.velocity = {0, 0, 5};
    const Entity ship = must(world.spawn("", {.damage = VehicleDamage{}, .vessel = desc}));
    must(world.step(300));
    const VesselInfo info = must(world.vessel_info(ship));
    ASSERT_FALSE(info.breaches.empty());
    EXPECT_THAT(info.breaches[0].compartment, testing::EndsWith("_1"));
}

} // namespace
} // namespace crumple::test
