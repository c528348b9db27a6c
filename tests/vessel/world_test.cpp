// Vessels among other bodies, and through commands.
#include "io/file.hpp"
#include "models/vessel/fields.hpp"
#include "scenes/scenes.hpp"
#include "support/files.hpp"
#include "vessel/boats.hpp"

#include <crumple/control.hpp>
#include <crumple/world.hpp>

#include <fmt/format.h>

namespace crumple::test {
namespace {

using testing::HasSubstr;

Entity add(World& world, const Vessel& vessel, Vec3 position, float yaw = 0) {
    return must(
        world.spawn("", {.transform = Transform3D{position, rotation_about({0, 1, 0}, yaw)}, .vessel = vessel}));
}

Entity add_car(World& world, Vec3 position) {
    return must(world.spawn("", {.transform = Transform3D{position}, .vehicle = Vehicle{}}));
}

Vec3 place(const World& world, Entity entity) { return must(world.state(entity)).position; }

std::ptrdiff_t count(const World& world, EventKind kind) {
    return std::ranges::count(world.events(), kind, &Event::kind);
}

TEST(VesselInWorld, moves_as_it_does_alone_so_its_weight_counts_once) {
    const std::vector<Wave> waves{{0.3f, 20, 0.5f}};
    Vessel desc = damped(barge());
    desc.added_mass = {0.5f, 1, 0.1f};
    desc.tanks = {{.volume = 4, .at{0.5f, 0, 1}}};
    desc.velocity = {0, 0, 2};
    World world = must(World::create({.waves = waves}));
    const Entity boat = add(world, desc, {0, 0.3f, 0});
    SoloVessel alone = launched(desc, 0.3f, 0, {.waves = waves});
    must(world.order(boat, FillTank{}));
    must(alone.order(FillTank{}));
    must(world.step(600));
    run(alone, 10);
    EXPECT_TRUE(near(place(world, boat), alone.pose().position, 0.01f));
    EXPECT_NEAR(must(world.vessel_info(boat)).heel, alone.info().heel, 0.002f);
    EXPECT_EQ(must(world.state(boat)).mass, 16000);
}

TEST(VesselInWorld, bobs_in_one_place_and_drifts_without_falling_asleep) {
    World world = must(World::create());
    const Entity bobbing = add(world, barge(), {0, 0.3f, 0});
    const Entity drifting = add(world, barge(), {20, barge_height, 0});
    must(world.set_velocity(drifting, {0, 0, 0.002f}));
    must(world.step(3600));
    EXPECT_TRUE(near(scaled(place(world, bobbing), {1, 0, 1}), {}, 0.01f));
    EXPECT_NEAR(place(world, drifting).z, 0.12f, 0.002f);
}

TEST(VesselInWorld, stops_at_a_quay_and_shares_momentum_with_another) {
    World world = must(World::create());
    must(world.spawn("quay", scenes::block({0, 0, 12}, {5, 3, 2})));
    Vessel desc = damped(barge());
    desc.added_mass = {1, 1, 0.2f};
    desc.hull_damping.z = 0;
    desc.thrusters = {{.at{0, -0.4f, -5}, .max_thrust = 4000}};
    const Entity docking = add(world, desc, {0, barge_height, 0});
    must(world.order(docking, SetThrust{.command = 1}));

    const Entity struck = add(world, desc, {50, barge_height, 12});
    desc.velocity = {0, 0, 2};
    const Entity striking = add(world, desc, {50, barge_height, 0});
    must(world.step(1200));
    EXPECT_NEAR(place(world, docking).z, 5, 0.03f);
    EXPECT_NEAR(must(world.state(struck)).linear_velocity.z, 1, 0.03f);
    EXPECT_NEAR(must(world.state(striking)).linear_velocity.z, 1, 0.03f);
}

TEST(VesselInWorld, sunk_hull_presses_on_the_bottom_with_its_weight_in_water) {
    World world = must(World::create());
    must(world.spawn("bottom", scenes::block({0, -6, 0}, {50, 1, 50})));
    Vessel desc = damped(barge());
    desc.mass = 50000;
    desc.added_mass = splat(1);
    const Entity wreck = add(world, desc, {0, -3, 0});
    must(world.step(600));
    EXPECT_NEAR(place(world, wreck).y, -4.5f, 0.03f);
    ASSERT_EQ(world.contacts().size(), 1);
    EXPECT_NEAR(world.contacts()[0].impulse / tick, 10000 * g, 100 * g);
}

TEST(VesselInWorld, parked_car_adds_its_own_mass_of_water_and_rides_along) {
    World world = must(World::create());
    Vessel desc = damped(barge());
    desc.added_mass = {0.5f, 1.5f, 0.1f};
    desc.thrusters = {{.at{0, -0.4f, -5}, .max_thrust = 9000}};
    const Entity ferry = add(world, desc, {0, barge_height, 0});
    const Entity car = add_car(world, {0, barge_height + 0.5f + scenes::ride_height, 0});
    must(world.set_input(car, {.brake = 1, .handbrake = 1}));
    must(world.step(900));
    const float extra = must(world.vessel_info(ferry)).buoyancy / (rho * g) - 12;
    EXPECT_NEAR(extra, must(world.state(car)).mass / rho, 0.005f);

    must(world.order(ferry, SetThrust{.command = 1}));
    must(world.step(1200));
    EXPECT_GT(place(world, ferry).z, 25);
    EXPECT_NEAR(place(world, car).z, place(world, ferry).z, 0.1f);
}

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

/// A ship that lies across the bow of another.
Entity ram(World& world, float speed) {
    Vessel ship = vessel_preset(VesselPreset::ship);
    const Entity target = must(world.spawn("target", {.damage = VehicleDamage{}, .vessel = ship}));
    ship.velocity = {-speed, 0, 0};
    ship.mass *= 1.1f;
    add(world, ship, {38, 0, 3}, -pi / 2);
    must(world.step(240));
    return target;
}

TEST(Ramming, harder_hit_opens_a_larger_hole_and_a_nudge_none) {
    std::vector<float> areas;
    for (const float speed : {2.0f, 7.0f, 10.0f}) {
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
    EXPECT_GT(areas[1], 0);
    EXPECT_GT(areas[2], 1.5f * areas[1]);
}

TEST(Ramming, ship_floods_lists_and_sinks_unless_its_doors_are_shut) {
    for (const bool open : {true, false}) {
        World world = must(World::create({.tick_rate = 30}));
        const Entity target = ram(world, 12);
        EXPECT_GT(must(world.damage(target)).deepest_dent, 0);
        must(world.order(target, SetDoor{.open = open}));
        must(world.step(900));
        EXPECT_LT(must(world.vessel_info(target)).heel, -0.03f);
        must(world.step(21000));
        EXPECT_GT(count(world, EventKind::vessel_flooded), 0);
        EXPECT_EQ(count(world, EventKind::vessel_submerged), open ? 1 : 0);

        must(world.repair(target));
        EXPECT_EQ(must(world.vessel_info(target)).mass, vessel_preset(VesselPreset::ship).mass);
    }
}

/// Something of every kind of state, and enough vessels for two threads.
std::vector<Entity> regatta(World& world) {
    must(world.configure({.wind{4, 0, 1}, .waves{{0.4f, 15, 1}, {0.2f, 6, 2}}}));
    std::vector<Entity> vessels;
    for (int i = 0; i < 24; ++i) {
        Vessel desc = i < 5 ? vessel_preset(static_cast<VesselPreset>(i)) : damped(barge());
        std::ranges::for_each(desc.compartments, [](CompartmentDesc& room) { room.slosh = true; });
        vessels.push_back(add(world, desc, {20 * static_cast<float>(i), 0, 0}));
    }
    add_car(world, {-20, 0, 0});
    must(world.order(vessels[0], SetThrust{.command = 1}));
    must(world.order(vessels[1], Breach{"", "port_1", {5, -2, 14}, 3}));
    must(world.order(vessels[2], FillTank{}));
    must(world.order(vessels[4], SetBurner{}));
    return vessels;
}

TEST(VesselInWorld, threads_simd_and_snapshots_give_the_same_bits) {
    World first = must(World::create({}, {.threads = 1, .simd = Simd::scalar}));
    const std::vector<Entity> vessels = regatta(first);
    must(first.step(60));
    Snapshot snapshot;
    first.save(snapshot);
    must(first.step(60));
    const std::uint64_t expected = first.hash();
    must(first.despawn(vessels[1]));

    for (const Simd simd : {Simd::avx2, Simd::best}) {
        World world = must(World::create({}, {.threads = 3, .simd = simd}));
        regatta(world);
        must(world.step(120));
        EXPECT_EQ(world.hash(), expected);
    }
    World other = must(World::create());
    for (World* world : {&first, &other}) {
        must(world->restore(snapshot));
        must(world->step(60));
        EXPECT_EQ(world->hash(), expected);
    }
}

TEST(VesselInWorld, every_order_changes_the_hash) {
    World world = must(World::create());
    const std::vector<Entity> vessels = regatta(world);
    const std::vector<std::pair<int, VesselOrder>> orders{{0, SetThrust{.source = 5}},
                                                          {0, SetSurface{"rudder", 0.1f}},
                                                          {0, ApplyForce{.torque{1, 0, 0}}},
                                                          {1, SetDoor{.open = false}},
                                                          {1, Breach{"", "port_2"}},
                                                          {1, Salvage{}},
                                                          {2, BlowTank{}},
                                                          {4, SetBurner{.on = false}},
                                                          {4, SetVent{}}};
    for (const auto& [vessel, order] : orders) {
        const std::uint64_t before = world.hash();
        must(world.order(vessels[vessel], order));
        EXPECT_NE(world.hash(), before) << order.index();
    }
}

TEST(VesselInWorld, drawn_water_is_the_surface_that_vessels_feel) {
    World world = must(World::create({.water_level = 2, .waves{{0.5f, 14, 1}}}));
    add(world, barge(), {100, 2, 50});
    for (int round = 0; round < 2; ++round) {
        must(world.step(30));
        const Drawable water = world.drawables().back();
        int checked = 0;
        for (const Vec3 vertex : water.model->meshes[0].positions) {
            if (const Vec3 at = water.transform * vertex; length(at - Vec3{100, 2, 50}) < 10) {
                ASSERT_NEAR(at.y, must(world.water_height(at.x, at.z)), 1e-4);
                ++checked;
            }
        }
        EXPECT_GT(checked, 1000);
        world.set_water_surface([](float x, float, double) { return x / 50; });
    }
    EXPECT_EQ(must(world.water_height(150, 0)), 3);
}

TEST(VesselInWorld, can_be_replaced_and_removed_and_is_refused_beside_a_vehicle) {
    World world = must(World::create());
    const Entity boat = add(world, barge(), {});
    const std::uint64_t before = world.hash();
    EXPECT_TRUE(refused(world.set(boat, {.vehicle = Vehicle{}}), ErrorCode::component, "cannot go with Vehicle"));
    EXPECT_TRUE(refused(world.set(boat, {.body = Body{BodyKind::fixed}}), ErrorCode::component, "must be Dynamic"));
    EXPECT_TRUE(refused(world.set(boat, {.vessel = Vessel{.mass = -1}}), ErrorCode::range, "Vessel.mass"));
    EXPECT_EQ(world.hash(), before);

    must(world.set(boat, {.body = Body{.shape = SphereShape{3}}, .vessel = submarine()}));
    EXPECT_EQ(must(world.state(boat)).mass, 250000);
    EXPECT_NEAR(must(world.raycast({{0, 10, 0}})).distance, 7, 1e-3);
    must(world.set(boat, {}, {Component::vessel}));
    must(world.step());
    EXPECT_TRUE(refused(world.vessel_info(boat), ErrorCode::component, "has no Vessel"));
}

TEST(VesselCommands, patch_a_preset_report_by_name_and_plot) {
    const TempFolder folder;
    World world = must(World::create());
    Controller controller(world);
    const auto run = [&](std::string_view command, std::string_view params) {
        return controller.run(fmt::format(R"({{"command": "{}", "params": {{{}}}}})", command, params));
    };
    run("space3d.spawn", R"("name": "Yacht", "components": {"Vessel": {"crushDepth": 9, "preset": "sailboat"}})");
    const Vessel desc = *must(world.components(must(world.find("Yacht")))).vessel;
    EXPECT_EQ(desc.mass, vessel_preset(VesselPreset::sailboat).mass);
    EXPECT_EQ(desc.crush_depth, 9);

    run("vessel.breach", R"("vessel": "Yacht", "compartment": "cabin", "at": [0, 0, 0], "area": 0.1, "Cd": 0.6)");
    EXPECT_THAT(run("space3d.events", ""), testing::ContainsRegex(R"("vessel:breach".*"Yacht".*"cabin")"));
    EXPECT_THAT(run("vessel.info", R"("vessel": "Yacht")"), HasSubstr(R"("free_surface": 0)"));
    EXPECT_THAT(run("vessel.fill", R"("vessel": "Yacht", "tank": "x")"), HasSubstr(R"("path": "tank")"));
    EXPECT_THAT(run("vessel.blow", R"("vessel": "Yacht", "tnak": "x")"), HasSubstr("E_UNKNOWN_FIELD"));

    for (const std::string_view command : {"vessel.righting_curve", "vessel.sail_polar"}) {
        const std::filesystem::path plot = folder / command;
        EXPECT_THAT(run(command, fmt::format(R"("vessel": "Yacht", "path": "{}")", plot.string())),
                    HasSubstr(R"("ok": true)"));
        EXPECT_THAT(must(read_file(plot)), HasSubstr("of Yacht"));
    }

    const std::string scene = fmt::format(R"("path": "{}")", (folder / "saved.json").string());
    run("space3d.save", scene);
    world.clear();
    run("space3d.load", scene);
    EXPECT_EQ(hash_of(*must(world.components(must(world.find("Yacht")))).vessel), hash_of(desc));
}

} // namespace
} // namespace crumple::test
