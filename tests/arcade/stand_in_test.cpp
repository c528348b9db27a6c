// Damage to arcade cars, and the change between CarDrive and Vehicle.
#include "arcade/lot.hpp"
#include "support/picture.hpp"

namespace crumple::test {
namespace {

Components traffic_sedan(float x, float z, bool on_impact = true) {
    Components car = scenes::sedan({{x, scenes::ride_height, z}});
    car.stand_in = {*std::exchange(car.vehicle, {}), on_impact};
    car.car_drive = {.coasting = 0};
    car.contact_impulse.emplace();
    return car;
}

Entity add_part(Lot& lot, Entity car, const std::string& node, DetachablePart part = {}) {
    part.vehicle = car;
    part.nodes = {node};
    return lot.spawn({.part = part});
}

std::size_t dented_meshes(World& world, Entity entity) {
    std::size_t count = 0;
    for (const Drawable& drawable : world.drawables()) {
        count += drawable.entity == entity ? drawable.deformed.size() : 0;
    }
    return count;
}

void make_simulated(Lot& lot, Entity car) { must(lot.world.set(car, {.vehicle = Vehicle{}}, {Component::car_drive})); }
void make_arcade(Lot& lot, Entity car) { must(lot.world.set(car, {.car_drive = CarDrive{}}, {Component::vehicle})); }

TEST(ArcadeDamage, a_bump_is_one_hit_of_its_whole_change_of_speed) {
    const DamageDesc desc;
    for (const float tick_rate : {30.0f, 60.0f, 240.0f}) {
        Lot lot({.tick_rate = tick_rate});
        Components box = box_car(0, 0, {.max_impulse = 8});
        box.damage.emplace();
        box.deformable_mesh.emplace();
        const Entity car = lot.launch(box, {0, 0, 12});
        const Entity wall = lot.spawn(barrier(0, 8));
        EXPECT_EQ(dented_meshes(lot.world, car), 0);
        lot.run(1);

        // The cap takes 8 in one step, and the 4 that are left rebound at 1.
        const std::vector<Event> hits = lot.events_of(EventKind::vehicle_impact);
        ASSERT_EQ(hits.size(), 1);
        EXPECT_EQ(hits[0].other, wall);
        EXPECT_NEAR(hits[0].speed, 13 - desc.speed_threshold, 1e-4f);
        const DamageState state = lot.damage(car);
        EXPECT_NEAR(state.body, 1 - desc.damage_per_speed * hits[0].speed, 1e-5f);
        EXPECT_TRUE(near(state.impacts[0].point, {0, 0, 2}, 1e-3f));
        EXPECT_TRUE(near(state.impacts[0].direction, {0, 0, -1}, 1e-5f));
        EXPECT_GT(dented_meshes(lot.world, car), 0);
    }
}

TEST(ArcadeDamage, both_cars_are_dented_where_they_met_and_a_hurt_engine_is_weaker) {
    Lot lot;
    Components across = traffic_sedan(0, 8);
    across.transform->rotation = rotation_about({0, 1, 0}, pi / 2);
    const Entity striker = lot.launch(traffic_sedan(0, 0), {0, 0, 16});
    const Entity struck = lot.spawn(across);
    lot.run(1);
    EXPECT_NEAR(lot.damage(striker).impacts.at(0).point.z, 2.1f, 0.01f);
    EXPECT_NEAR(lot.damage(struck).impacts.at(0).point.x, 0.88f, 0.01f);
    EXPECT_EQ(lot.damage(struck).power, 1);

    const float power = lot.damage(striker).power;
    EXPECT_LT(power, 0.7f);
    must(lot.world.reset(striker, {.position = Vec3{100, scenes::ride_height, 0}}));
    lot.drive(striker, {.throttle = 1}, 1);
    EXPECT_NEAR(lot.velocity(striker).z, power * CarDrive{}.acceleration, 1e-3f);
    must(lot.world.repair(striker));
    EXPECT_EQ(lot.telemetry(striker).power_scale, 1);
}

TEST(ArcadeDamage, the_part_that_is_hit_tears_off_falls_and_is_put_back) {
    Lot lot;
    const Entity car = lot.launch(traffic_sedan(0, 0), {0, 0, 30});
    const Entity front = add_part(lot, car, "BumperFront");
    const Entity rear = add_part(lot, car, "BumperRear");
    const float whole = lot.state(car).mass;
    lot.spawn(barrier(0, 12));
    lot.run(3);
    EXPECT_TRUE(lot.state(front).debris);
    EXPECT_LT(lot.position(front).y, 0.4f);
    EXPECT_FALSE(lot.state(rear).debris);
    EXPECT_NEAR(lot.position(rear).z, lot.position(car).z - 1.89f, 0.1f);
    EXPECT_EQ(lot.state(car).mass, whole - DetachablePart{}.mass);
    EXPECT_EQ(lot.count(EventKind::wheel_detached), 0);

    must(lot.world.repair(car));
    EXPECT_EQ(lot.damage(car).parts_detached, 0);
    must(lot.world.detach(rear));
    must(lot.world.despawn(car));
    lot.step();
    EXPECT_EQ(lot.world.entities().size(), 2);
}

TEST(ArcadeDamage, a_lattice_bends_and_stays_bent_on_the_vehicle) {
    Lot lot;
    Components soft = traffic_sedan(0, 0);
    soft.damage.reset();
    soft.deformation.emplace();
    const Entity car = lot.launch(soft, {0, 0, 15});
    lot.spawn(barrier(0, 8));
    lot.run(1);
    const float dent = lot.damage(car).deepest_dent;
    EXPECT_GT(dent, 0.02f);
    make_simulated(lot, car);
    EXPECT_EQ(lot.damage(car).deepest_dent, dent);
}

TEST(StandIn, a_car_changes_both_ways_with_its_pose_velocity_controls_and_damage) {
    Lot lot;
    const Entity car = lot.launch(traffic_sedan(0, 0, false), {0, 0, 20});
    const Entity bumper = add_part(lot, car, "BumperFront");
    add_part(lot, car, "BumperRear");
    must(lot.world.hit(car, {.speed = 12}));
    for (const auto change : {make_simulated, make_arcade, make_simulated}) {
        lot.drive(car, {.throttle = 0.2f, .steer = 0.15f}, 1);
        const EntityState before = lot.state(car);
        const DamageState damage = lot.damage(car);
        change(lot, car);

        const EntityState after = lot.state(car);
        const Vec3 corner{1, 1, 2};
        EXPECT_TRUE(near(Pose{after.position, after.rotation} * corner, Pose{before.position, before.rotation} * corner,
                         1e-4f));
        EXPECT_TRUE(near(after.linear_velocity, before.linear_velocity, 1e-5f));
        EXPECT_NEAR(after.angular_velocity.y, before.angular_velocity.y, 1e-6f);
        EXPECT_FLOAT_EQ(after.mass, before.mass);
        EXPECT_EQ(must(lot.world.input(car)).steer, 0.15f);
        EXPECT_EQ(lot.damage(car).body, damage.body);
        EXPECT_EQ(lot.damage(car).impacts.size(), 1);
        EXPECT_EQ(lot.telemetry(car).power_scale, damage.power);
        EXPECT_TRUE(lot.state(bumper).debris);
        EXPECT_EQ(lot.damage(car).parts_detached, 1);
        lot.run(0.25f);
        EXPECT_NEAR(lot.position(car).y, scenes::ride_height, 0.03f);
        EXPECT_NEAR(length(lot.velocity(car)), length(before.linear_velocity), 1);
    }
}

TEST(StandIn, rides_as_high_as_each_preset_does_and_shows_its_wheels) {
    for (const VehiclePreset preset : {VehiclePreset::sedan, VehiclePreset::rally, VehiclePreset::truck}) {
        Lot lot;
        Components arcade = traffic_sedan(0, 0);
        arcade.transform->position.y = 1.3f;
        arcade.stand_in->vehicle.preset = preset;
        const Entity car = lot.spawn(arcade);
        const Entity real = lot.spawn({.transform = Transform3D{{50, 1.3f, 0}}, .vehicle = Vehicle{preset}});
        lot.run(4);
        EXPECT_NEAR(lot.position(car).y, lot.position(real).y, 0.02f);
        EXPECT_EQ(solid_drawables(lot.world, car).size(), solid_drawables(lot.world, real).size());
        const WheelTelemetry wheel = lot.telemetry(car).wheels.at(0);
        EXPECT_NEAR(wheel.position.y, wheel.radius, 1e-5f);
    }
}

TEST(StandIn, a_low_box_is_lifted_onto_its_new_wheels_and_not_thrown) {
    Lot lot;
    const Entity car = lot.launch(box_car(0, 0), {0, 0, 20});
    lot.step();
    make_simulated(lot, car);
    for (int step = 0; step < 30; ++step) {
        lot.step();
        ASSERT_NEAR(lot.position(car).y, scenes::ride_height, 0.02f);
    }
}

TEST(StandIn, a_vehicle_with_a_swinging_hood_and_a_lost_wheel_can_become_an_arcade_car) {
    Lot lot;
    const Entity car = lot.spawn(scenes::sedan({{0, scenes::ride_height, 0}}));
    const Entity hood = add_part(
        lot, car, "Hood", {.break_force = 1e7f, .break_impulse = 1e6f, .reach = 3, .hinge = PartHinge{.latch = 0.01f}});
    must(lot.world.hit(car, {.speed = 25, .point = Vec3{0.8f, 0.6f, 1.3f}}));
    ASSERT_EQ(lot.count(EventKind::part_unlatched), 1);
    ASSERT_EQ(lot.count(EventKind::wheel_detached), 1);
    make_arcade(lot, car);
    lot.drive(car, {.throttle = 1}, 3);
    must(lot.world.hit(car, {.speed = 10}));
    EXPECT_GT(lot.position(car).z, 10);
    EXPECT_LT(length(lot.position(hood) - lot.position(car)), 2);
    EXPECT_FALSE(lot.damage(car).wheels[0].attached);
    make_simulated(lot, car);
    lot.step();
    EXPECT_FALSE(lot.telemetry(car).wheels[0].in_contact);
    must(lot.world.repair(car));
    EXPECT_EQ(lot.world.entities().size(), 3);
}

TEST(StandIn, becomes_its_vehicle_before_the_hit_which_then_goes_as_between_two_vehicles) {
    for (const float tick_rate : {20.0f, 60.0f}) {
        const auto crash = [&](const Components& ahead, std::size_t changes) {
            Lot lot({.tick_rate = tick_rate, .sleeping = false});
            lot.launch(scenes::sedan({{0, scenes::ride_height, 0}}), {0, 0, 40});
            const Entity car = lot.launch(ahead, {0, 0, 15});
            lot.run(0.8f);
            EXPECT_EQ(lot.count(EventKind::became_vehicle), changes);
            EXPECT_TRUE(must(lot.world.components(car)).vehicle);
            return std::pair(lot.velocity(car).z, lot.damage(car).body);
        };
        const auto [speed, health] = crash(traffic_sedan(0, 15), 1);
        const auto [real_speed, real_health] = crash(scenes::sedan({{0, scenes::ride_height, 15}}), 0);
        EXPECT_NEAR(speed, real_speed, 1);
        EXPECT_NEAR(health, real_health, 0.05f);
        EXPECT_LT(health, 0.7f);
    }
}

TEST(StandIn, a_structure_waits_for_the_vehicle_and_keeps_its_crush_afterwards) {
    Lot lot;
    Components soft = traffic_sedan(0, 8);
    soft.soft_body.emplace();
    const Entity car = lot.spawn(soft);
    lot.launch(scenes::sedan({{0, scenes::ride_height, 0}}), {0, 0, 20});
    lot.run(1.5f);
    ASSERT_EQ(lot.count(EventKind::structure_settled), 1);
    const float crush = must(lot.world.structure(car)).crush;
    EXPECT_GT(crush, 0.05f);
    make_arcade(lot, car);
    lot.step();
    EXPECT_GT(dented_meshes(lot.world, car), 0);
    make_simulated(lot, car);
    EXPECT_EQ(must(lot.world.structure(car)).crush, crush);
}

TEST(StandIn, gives_the_nodes_of_its_vehicle_which_a_plain_arcade_car_lacks) {
    Lot lot;
    Components soft = traffic_sedan(0, 0);
    soft.soft_body.emplace();
    const Entity car = lot.spawn(soft);
    const NodeGrid early = must(lot.world.node_grid(car));
    make_simulated(lot, car);
    const NodeGrid real = must(lot.world.node_grid(car));
    EXPECT_EQ(std::tie(early.min, early.max, early.offsets), std::tie(real.min, real.max, real.offsets));

    soft.stand_in.reset();
    const Entity plain = lot.spawn(soft);
    EXPECT_TRUE(refused(lot.world.node_grid(plain), ErrorCode::component, "until it is a Vehicle"));
    EXPECT_TRUE(refused(lot.world.save_skin(plain, "skin.glb"), ErrorCode::component, "until it is a Vehicle"));
    EXPECT_TRUE(refused(lot.world.structure(plain), ErrorCode::component, "until it is a Vehicle"));
}

TEST(StandIn, stays_cheap_when_it_is_passed_followed_or_not_set_to_change) {
    Lot lot;
    Components player = scenes::sedan({{0, scenes::ride_height, 0}});
    player.contact_impulse.emplace();
    lot.launch(player, {0, 0, 30});
    lot.launch(traffic_sedan(2.6f, 12), {0, 0, 10});
    Components ahead = traffic_sedan(0, 5);
    ahead.contact_impulse.reset();
    lot.launch(ahead, {0, 0, 30});
    lot.run(1.5f);
    EXPECT_EQ(lot.count(EventKind::bumped), 0);
    lot.spawn(traffic_sedan(20, 0, false));
    lot.launch({.transform = Transform3D{{20, 0.6f, -4}}, .body = Body{}}, {0, 0, 20});
    lot.run(0.5f);
    EXPECT_EQ(lot.count(EventKind::became_vehicle), 0);
}

TEST(StandIn, the_change_repeats_after_a_snapshot_and_keeps_the_driver) {
    Lot lot;
    Components driven = traffic_sedan(0, 20);
    driven.path_driver = {.points{{0, 0, 0}, {0, 0, 150}}};
    const Entity car = lot.launch(driven, {0, 0, 14});
    lot.launch(scenes::sedan({{0, scenes::ride_height, 0}}), {0, 0, 25});
    lot.run(0.5f);
    Snapshot before;
    lot.world.save(before);
    lot.run(3);
    ASSERT_EQ(lot.count(EventKind::became_vehicle), 1);
    EXPECT_TRUE(must(lot.world.components(car)).path_driver);

    Lot other({.sleeping = false}, {.threads = 2, .simd = Simd::scalar});
    must(other.world.restore(before));
    EXPECT_TRUE(must(other.world.components(car)).car_drive);
    other.run(3);
    EXPECT_EQ(other.world.hash(), lot.world.hash());
}

} // namespace
} // namespace crumple::test
