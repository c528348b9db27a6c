// Vessels among other bodies, and through commands.
#include "io/file.hpp"
#include "models/vessel/fields.hpp"
#include "scenes/scenes.hpp"
#include "support/files.hpp"
#include "vessel/harbour.hpp"

#include <crumple/control.hpp>

#include <fmt/format.h>

namespace crumple::test {
namespace {

using testing::HasSubstr;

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
    must(world.set_velocity(drifting, {0, 0, 0.01f}));
    must(world.step(3600));
    EXPECT_TRUE(near(scaled(place(world, bobbing), {1, 0, 1}), {}, 0.01f));
    EXPECT_NEAR(place(world, drifting).z, 0.6f, 0.002f);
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
    World world = must(World::create({.sleeping = false}));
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

TEST(VesselInWorld, every_boat_sleeps_in_calm_water_at_its_own_draft) {
    for (const VesselPreset preset : {VesselPreset::motorboat, VesselPreset::speedboat, VesselPreset::ship,
                                      VesselPreset::submarine, VesselPreset::sailboat}) {
        World world = must(World::create());
        const Entity boat = add(world, vessel_preset(preset), {0, preset == VesselPreset::submarine ? -1.0f : 0, 0});
        must(world.step(7200));
        const VesselInfo info = must(world.vessel_info(boat));
        EXPECT_TRUE(is_asleep(world, boat)) << static_cast<int>(preset);
        EXPECT_NEAR(info.buoyancy, info.mass * g, 0.002f * info.mass * g);
    }
}

TEST(VesselInWorld, whatever_would_move_a_sleeping_boat_wakes_it) {
    const auto set = [](const WorldConfig& config) {
        return [config](World& world, Entity) { must(world.configure(config)); };
    };
    const std::vector<std::function<void(World&, Entity)>> causes{
        set({.waves{{0.2f, 20}}}),
        set({.wind{10, 0, 0}}),
        set({.current{0, 0, 1}}),
        set({.water_level = 0.3f}),
        set({.water_density = 2000}),
        set({.gravity{1, -g, 0}}),
        [](World& world, Entity) { world.set_water_surface([](float, float, double) { return 0.3f; }); },
        [](World& world, Entity) { world.set_water_velocity([](Vec3, double) { return Vec3{1, 0, 0}; }); },
        [](World& world, Entity boat) { must(world.order(boat, SetThrust{.command = 1})); },
        [](World& world, Entity boat) { must(world.order(boat, Breach{"", "hull", {0, -0.4f, 0}, 0.2f})); },
        [](World& world, Entity boat) { must(world.apply_impulse(boat, {0, 0, 500})); },
        [](World& world, Entity) {
            Vessel other = vessel_preset(VesselPreset::motorboat);
            other.velocity = {-3, 0, 0};
            add(world, other, {2.8f, 0, 0});
        },
        [](World& world, Entity) { add_crate(world, 200, {0, 1.5f, -1}); }};
    for (std::size_t i = 0; i < causes.size(); ++i) {
        World world = must(World::create());
        const Entity boat = add(world, vessel_preset(VesselPreset::motorboat), {});
        must(world.step(3600));
        ASSERT_TRUE(is_asleep(world, boat));
        const Vec3 before = place(world, boat);
        causes[i](world, boat);
        float moved = 0;
        for (int step = 0; step < 120; ++step) {
            must(world.step());
            moved = std::max(moved, length(place(world, boat) - before));
        }
        EXPECT_GT(moved, 0.01f) << i;
    }
}

TEST(VesselInWorld, hull_is_metal) {
    World world = must(World::create());
    add(world, barge(), {});
    EXPECT_EQ(must(world.raycast({{0, 10, 0}})).surface, Surface::metal);
}

TEST(WaterInWorld, goes_round_airys_orbits_on_top_of_the_current) {
    const Wave wave{0.2f, 40, pi / 2, pi / 2};
    const float number = 2 * pi / wave.wavelength;
    World world = must(World::create({.waves{wave}, .current{0, 0, 1}}));
    const float speed = wave.amplitude * std::sqrt(g * number) * std::exp(-5 * number);
    EXPECT_TRUE(near(must(world.water_velocity({0, -5, 0})), {speed, 0, 1}, 0.002f));
    EXPECT_TRUE(near(must(world.water_velocity({10, -5, 0})), {0, speed, 1}, 0.002f));
    EXPECT_TRUE(refused(world.water_velocity({NAN, 0, 0}), ErrorCode::range, "position"));
    EXPECT_TRUE(refused(world.configure({.current{1e9f, 0, 0}}), ErrorCode::range, "current"));
}

/// Something of every kind of state, and enough vessels for two threads.
std::vector<Entity> regatta(World& world) {
    must(world.configure({.wind{4, 0, 1}, .waves{{0.4f, 15, 1}, {0.2f, 6, 2}}, .current{0.5f, 0, 0}}));
    std::vector<Entity> vessels;
    for (int i = 0; i < 24; ++i) {
        Vessel desc = i < 6 ? vessel_preset(static_cast<VesselPreset>(i)) : damped(barge());
        std::ranges::for_each(desc.compartments, [](CompartmentDesc& room) { room.slosh = true; });
        vessels.push_back(add(world, desc, {20 * static_cast<float>(i), 0, 0}));
    }
    add_car(world, {-20, 0, 0});
    add_car(world, {-30, -20, 0});
    for (int i = 0; i < 300; ++i) {
        add_crate(world, 50 + 5 * static_cast<float>(i), {3 * static_cast<float>(i), 0, -50});
    }
    must(world.set_velocity(vessels[5], {0, 0, 20}));
    must(world.set_velocity(vessels[7], {-16, 0, 0}));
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

    for (const Simd simd : {is_supported(Simd::avx2) ? Simd::avx2 : Simd::scalar, Simd::best}) {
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

TEST(VesselInWorld, saved_world_goes_on_to_the_same_bits) {
    const TempFolder folder;
    World world = must(World::create());
    regatta(world);
    must(world.step(50));
    must(world.save_file(folder / "regatta.crumple"));
    World opened = must(World::create());
    must(opened.restore_file(folder / "regatta.crumple"));
    EXPECT_EQ(opened.hash(), world.hash());
    must(world.step(100));
    must(opened.step(100));
    EXPECT_EQ(opened.hash(), world.hash());
}

TEST(VesselInWorld, boat_that_was_saved_asleep_takes_a_blow_to_the_same_bits) {
    const TempFolder folder;
    for (const float speed : {3.0f, 30.0f, 300.0f}) {
        World world = must(World::create());
        const Entity boat = add(world, vessel_preset(VesselPreset::motorboat), {});
        must(world.step(3600));
        must(world.set_velocity(add_crate(world, 100, {2 + speed / 20, 0.7f, 0}), {-speed, 0, 0}));
        ASSERT_TRUE(is_asleep(world, boat));
        const std::filesystem::path path = folder / fmt::format("{}.crumple", speed);
        must(world.save_file(path));
        World opened = must(World::create());
        must(opened.restore_file(path));
        must(world.step(30));
        must(opened.step(30));
        EXPECT_LT(place(world, boat).x, -0.005f) << speed;
        EXPECT_EQ(opened.hash(), world.hash()) << speed;
    }
}

TEST(WaterInWorld, how_far_the_current_has_carried_the_waves_is_in_the_hash) {
    const auto after = [](Vec3 current) {
        World world = must(World::create({.waves{Wave{}}, .current = current}));
        must(world.step(60));
        must(world.configure({.waves{Wave{}}}));
        return std::pair(world.hash(), must(world.water_height(0, current.z)));
    };
    EXPECT_NE(after({}).first, after({0, 0, 4}).first);
    EXPECT_NEAR(after({}).second, after({0, 0, 4}).second, 1e-4f);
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
