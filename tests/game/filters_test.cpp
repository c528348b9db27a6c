#include "game/props.hpp"
#include "scenes/derby.hpp"
#include "support/files.hpp"

namespace crumple::test {
namespace {

constexpr std::uint32_t car_layer = 1, ghost_layer = 2;
constexpr std::uint32_t all_layers = 0xffffffff, scenery_only = 1;

/// Two cars that are about to meet at 15 m/s each.
struct HeadOn : Track {
    Entity one, other;

    explicit HeadOn(rig::Assembly model) {
        VehicleDesc desc = model.body.vehicle->overrides.value_or(VehicleDesc{});
        desc.layer = car_layer;
        model.body.vehicle->overrides = desc;
        one = must(rig::spawn(world, "One", model, {{0, -model.ground, -8}})).body;
        other = must(rig::spawn(world, "Other", model, {{0.3f, -model.ground, 8}, {0, 1, 0, 0}})).body;
        must(world.set_velocity(one, {0, 0, 15}));
        must(world.set_velocity(other, {0, 0, -15}));
    }
};

void expect_a_ghost_to_pass_and_then_to_crash(const rig::Assembly& model) {
    HeadOn cars(model);
    cars.step(5);
    Snapshot before;
    cars.world.save(before);
    must(cars.world.set_layers(cars.one, ghost_layer, scenery_only));
    float highest = 0;
    const float height = cars.state(cars.other).position.y;
    for (int i = 0; i < 60; ++i) {
        cars.step();
        highest = std::max({highest, cars.state(cars.one).position.y, cars.state(cars.other).position.y});
    }
    EXPECT_LT(highest, height + 0.05f) << "no wheel climbs on the other car";
    EXPECT_GT(cars.state(cars.one).position.z, 6);
    EXPECT_EQ(cars.damage(cars.one).body + cars.damage(cars.other).body, 2);
    EXPECT_TRUE(cars.events_of(EventKind::structure_woke).empty());

    must(cars.world.restore(before));
    must(cars.world.set_layers(cars.one, ghost_layer, scenery_only));
    cars.step(2);
    must(cars.world.set_layers(cars.one, car_layer, all_layers));
    cars.step(58);
    EXPECT_LT(cars.state(cars.one).position.z, 2);
    EXPECT_LT(cars.damage(cars.one).body, 1);
}

TEST(Layers, a_ghost_drives_through_a_car_and_crashes_once_it_is_solid_again) {
    rig::Assembly model = scenes::sedan_with_parts();
    expect_a_ghost_to_pass_and_then_to_crash(model);
    model.body.soft_body = SoftBody{};
    expect_a_ghost_to_pass_and_then_to_crash(model);
}

TEST(LayersRealData, so_does_each_rigged_model) {
    REQUIRE_REAL_DATA();
    std::ranges::for_each(must(scenes::derby_models(data_path())), expect_a_ghost_to_pass_and_then_to_crash);
}

TEST(Layers, a_structure_that_is_being_crushed_lets_go_when_it_becomes_a_ghost) {
    rig::Assembly model = scenes::sedan_with_parts();
    model.body.soft_body = SoftBody{};
    HeadOn cars(model);
    while (must(cars.world.structure(cars.one)).crush < 0.05f && cars.world.frame() < 60) {
        cars.step();
    }
    const float speed = cars.state(cars.one).linear_velocity.z;
    const float crush = must(cars.world.structure(cars.one)).crush;
    ASSERT_GT(speed, 6);
    must(cars.world.set_layers(cars.one, ghost_layer, scenery_only));
    EXPECT_EQ(must(cars.world.structure(cars.one)).crush, crush);
    World copy = reopened(cars.world);
    cars.step(30);
    EXPECT_GT(cars.state(cars.one).linear_velocity.z, 0.7f * speed);
    must(copy.step(30));
    EXPECT_EQ(copy.hash(), cars.world.hash());
}

TEST(Layers, a_sleeping_car_falls_through_a_deck_that_it_no_longer_meets) {
    for (const BodyKind kind : {BodyKind::fixed, BodyKind::kinematic}) {
        for (const bool changes_the_car : {true, false}) {
            Track track(WorldConfig{});
            const Entity deck = track.spawn({.transform = Transform3D{{0, 3, 0}},
                                             .body = Body{.kind = kind, .shape = BoxShape{{5, 0.1f, 5}}, .layer = 4}});
            const Entity car = track.add_car({}, {{0, 3.1f + scenes::ride_height, 0}});
            track.drive(car, {.brake = 1}, 6);
            ASSERT_TRUE(track.state(car).sleeping);
            EXPECT_EQ(track.telemetry(car).wheels[0].ground, deck);
            must(changes_the_car ? track.world.set_layers(car, 0, ~(1U << 4)) : track.world.set_layers(deck, 4, 0));
            track.run(4);
            EXPECT_NEAR(track.state(car).position.y, scenes::ride_height, 0.05f);
            EXPECT_EQ(track.telemetry(car).wheels[0].ground, track.floor);
        }
    }
}

TEST(Layers, changing_them_keeps_the_damage_and_the_motion_and_is_state) {
    HeadOn cars(scenes::sedan_with_parts());
    cars.run(1);
    must(cars.world.detach(must(cars.world.find("One.Hood"))));
    const DamageState before = cars.damage(cars.one);
    const Vec3 velocity = cars.state(cars.one).linear_velocity;
    ASSERT_GT(before.parts_detached, 0);
    const auto make_ghost = [&] { must(cars.world.set_layers(cars.one, ghost_layer, scenery_only)); };
    EXPECT_TRUE(is_state(cars.world, make_ghost));
    make_ghost();
    EXPECT_EQ(cars.damage(cars.one).body, before.body);
    EXPECT_EQ(cars.damage(cars.one).parts_detached, before.parts_detached);
    EXPECT_TRUE(near(cars.state(cars.one).linear_velocity, velocity, 1e-5f));
    must(cars.world.reset(cars.one, {.repair = true}));
    EXPECT_EQ(must(cars.world.components(cars.one)).vehicle->overrides->layer, ghost_layer);
    const PlacedShape around{SphereShape{1}, cars.state(cars.one).position};
    EXPECT_EQ(must(cars.world.overlap(around, {1U << ghost_layer})), std::vector{cars.one});
}

TEST(Layers, a_wrong_call_is_refused) {
    Track track;
    const Entity bare = track.spawn({});
    EXPECT_TRUE(refused(track.world.set_layers(track.floor, 32, 1), ErrorCode::range, "layer"));
    EXPECT_TRUE(refused(track.world.set_layers(bare, 1, 1), ErrorCode::component, "no Body or Vehicle"));
    must(track.world.despawn(bare));
    EXPECT_TRUE(refused(track.world.set_layers(bare, 1, 1), ErrorCode::unknown_entity, ""));
}

Components gate_at(float z, std::uint32_t collides_with = all_layers & ~scenery_only) {
    return {
        .transform = Transform3D{{0, 2.1f, z}},
        .body = Body{
            .kind = BodyKind::fixed, .shape = BoxShape{{20, 2, 1}}, .sensor = true, .collides_with = collides_with}};
}

TEST(Sensors, a_body_a_car_and_an_arcade_car_each_enter_and_leave_once) {
    Lot lot({.sleeping = false});
    const Entity gate = lot.spawn(gate_at(10, all_layers));
    Components sled = crate_at({-6, 1, 0});
    sled.body->kind = BodyKind::kinematic;
    const std::map<Entity, float> half_lengths{
        {lot.launch(sled, {0, 0, 10}), 0.5f},
        {lot.launch(scenes::sedan({{0, scenes::ride_height, 0}}), {0, 0, 10}), VehicleDesc().chassis_half_extents.z},
        {lot.launch(box_car(6, 0), {0, 0, 10}), 2.0f}};
    std::map<Entity, std::vector<float>> crossed_at;
    for (int i = 0; i < 120; ++i) {
        lot.step();
        for (const Event& event : std::exchange(lot.events, {})) {
            EXPECT_EQ(event.entity, gate);
            EXPECT_EQ(event.kind, crossed_at[event.other].empty() ? EventKind::sensor_entered : EventKind::sensor_left);
            crossed_at[event.other].push_back(lot.position(event.other).z);
        }
    }
    constexpr float two_steps = 2 * 10.0f / 60 + 0.03f;
    for (const auto& [entity, half] : half_lengths) {
        EXPECT_THAT(crossed_at[entity], testing::ElementsAre(testing::FloatNear(9 - half, two_steps),
                                                             testing::FloatNear(11 + half, two_steps)));
    }
}

TEST(Sensors, what_sleeps_inside_stays_there_until_it_is_removed_or_changes_layer) {
    Lot lot(WorldConfig{});
    lot.spawn(gate_at(0, 1U << car_layer));
    const Entity removed = lot.spawn(crate_at({0, 0.5f, 0}, car_layer));
    const Entity hidden = lot.spawn(crate_at({3, 0.5f, 0}, car_layer));
    lot.spawn(crate_at({6, 0.5f, 0}));
    lot.run(5);
    ASSERT_TRUE(lot.state(removed).sleeping);
    EXPECT_EQ(lot.count(EventKind::sensor_entered), 2);
    EXPECT_EQ(lot.count(EventKind::sensor_left), 0);

    World copy = reopened(lot.world);
    must(copy.step());
    EXPECT_TRUE(copy.events().empty());

    must(lot.world.despawn(removed));
    must(lot.world.set_layers(hidden, ghost_layer, all_layers));
    lot.step();
    const std::vector<Event> left = lot.events_of(EventKind::sensor_left);
    ASSERT_EQ(left.size(), 2);
    EXPECT_EQ(left[0].other, removed);
    EXPECT_EQ(left[1].other, hidden);
}

} // namespace
} // namespace crumple::test
