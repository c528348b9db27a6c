// Bodies that leave the world, or whose motion stops being finite.
#include "support/track.hpp"
#include "world/simulation.hpp"

namespace crumple::test {
namespace {

constexpr float lowest = -20; // m

Components crate(Vec3 position, float mass = 10) {
    return {.transform = Transform3D{position}, .body = Body{.shape = BoxShape{}, .mass = mass}};
}

/// Its floor ends 2 km out.
struct Ledge : Track {
    static constexpr Vec3 beyond{2100, 1, 0};

    Ledge() : Track({.sleeping = false, .bounds_min{-1e4f, lowest, -1e4f}}) {}

    void expect_stopped_once(Entity entity) {
        const std::vector<Event> left = events_of(EventKind::body_left_world);
        ASSERT_EQ(left.size(), 1);
        EXPECT_EQ(left[0].entity, entity);
        EXPECT_THAT(left[0].point.y, testing::AllOf(testing::Lt(lowest + 0.5f), testing::Gt(lowest - 1)));
        EXPECT_EQ(state(entity).position, left[0].point);
        EXPECT_EQ(state(entity).linear_velocity, Vec3{});
    }
};

TEST(Strays, a_falling_body_stops_when_free_fall_takes_it_to_the_bounds) {
    Ledge ledge;
    const Entity body = ledge.spawn(crate(Ledge::beyond));
    ledge.run(4);
    must(ledge.world.apply_impulse(body, {100, 0, 0}));
    ledge.run(1);
    ledge.expect_stopped_once(body);
    const auto frame = static_cast<float>(ledge.events_of(EventKind::body_left_world).at(0).frame);
    EXPECT_NEAR(frame / 60, std::sqrt(2 * (1 - lowest) / standard_gravity), 0.02f);
}

TEST(Strays, a_car_stays_stopped_whatever_its_driver_does_and_drives_again_once_it_is_put_back) {
    const Components structure{.vehicle = Vehicle{}, .soft_body = SoftBody{.mode = SoftMode::always}};
    for (Components kind : {Components{.vehicle = Vehicle{}}, structure, Components{.car_drive = CarDrive{}}}) {
        Ledge ledge;
        kind.transform = Transform3D{{0, scenes::ride_height, 1990}};
        const Entity car = ledge.spawn(kind);
        must(ledge.world.set_velocity(car, {0, 0, 20}));
        ledge.drive(car, {.throttle = 1}, 4);
        ledge.drive(car, {.throttle = 0.5f, .steer = 1}, 1);
        ledge.expect_stopped_once(car);
        must(ledge.world.reset(car, {.position = Vec3{0, scenes::ride_height, 0}, .yaw = 0}));
        ledge.drive(car, {.throttle = 1}, 1.5f);
        EXPECT_GT(ledge.state(car).position.z, 1);
    }
}

TEST(Strays, a_body_that_is_spawned_outside_is_reported_and_wider_bounds_let_it_go_on) {
    Ledge ledge;
    const Entity body = ledge.spawn(crate({0, lowest - 0.5f, 0}));
    ledge.run(1);
    ledge.expect_stopped_once(body);
    must(ledge.world.configure({.sleeping = false}));
    ledge.run(1);
    EXPECT_NEAR(ledge.state(body).linear_velocity.y, -standard_gravity, 0.01f);
}

TEST(Strays, joined_bodies_stop_together) {
    Ledge ledge;
    const Entity lower = ledge.spawn(crate(Ledge::beyond));
    Components above = crate(Ledge::beyond + Vec3{0, 5, 0});
    above.joint = Joint{.kind = JointKind::ball, .other = lower};
    const Entity upper = ledge.spawn(above);
    ledge.run(4);
    must(ledge.world.apply_impulse(upper, {0, -1, 0}));
    ledge.run(1);
    ledge.expect_stopped_once(lower);
    EXPECT_NEAR(ledge.state(upper).position.y - ledge.state(lower).position.y, 5, 0.01f);
}

TEST(Strays, a_body_beyond_the_widest_bounds_can_be_spawned_again_where_it_stopped) {
    World world = must(World::create());
    const Entity rocket = must(world.spawn("", crate({0, 999'990, 0})));
    must(world.set_velocity(rocket, {0, 1000, 0}));
    must(world.step(10));
    const Vec3 stopped = must(world.state(rocket)).position;
    EXPECT_GT(stopped.y, 1e6f);
    EXPECT_TRUE(world.spawn("", crate(stopped)));
}

TEST(Strays, a_stopped_body_stays_so_in_a_saved_world) {
    Ledge ledge;
    ledge.spawn(crate(Ledge::beyond));
    const Entity arcade = ledge.spawn({.transform = Transform3D{{0, lowest - 0.5f, 0}}, .car_drive = CarDrive{}});
    ledge.drive(arcade, {.throttle = 1}, 3);
    World copy = must(World::create());
    EXPECT_TRUE(must(copy.restore_bytes(must(ledge.world.save_bytes()))).exact);
    must(copy.step(10));
    ledge.step(10);
    EXPECT_TRUE(copy.events().empty());
    EXPECT_EQ(copy.hash(), ledge.world.hash());
}

TEST(Strays, a_body_with_an_absurd_speed_stops_and_the_stack_on_it_stays) {
    Track track;
    const Entity base = track.spawn(crate({0, 0.5f, 0}));
    const Entity top = track.spawn(crate({0, 1.5f, 0}));
    track.run(0.5f);
    must(track.world.apply_impulse(base, {0, 1e15f, 0}, Vec3{9e5f, 0, 0}));
    track.run(0.5f);
    const std::vector<Event> events = track.events_of(EventKind::body_unstable);
    ASSERT_EQ(events.size(), 1);
    EXPECT_EQ(events[0].entity, base);
    EXPECT_TRUE(near(track.state(base).position, {0, 0.5f, 0}, 0.01f));
    EXPECT_TRUE(near(track.state(top).position, {0, 1.5f, 0}, 0.01f));
}

/// No call takes such a number, so it is put straight into the scene.
void poison(World& world, Entity entity) { world::Access::of(world).scene->add_velocity(entity.index, splat(NAN), {}); }

TEST(Strays, a_body_on_a_spring_or_a_rope_that_blows_up_within_a_step_stops) {
    for (const JointKind kind : {JointKind::spring, JointKind::rope}) {
        Track track;
        const Entity bob = track.spawn({.transform = Transform3D{{0, 5, 0}},
                                        .body = Body{.mass = 1},
                                        .joint = Joint{.kind = kind,
                                                       .anchor{0.5f, 0, 0},
                                                       .other_anchor = Vec3{0, 7, 0},
                                                       .stiffness = kind == JointKind::spring ? 100.0f : 0}});
        track.step(5);
        // After the step has looked for bodies that are not finite.
        physics::Scene& scene = *world::Access::of(track.world).scene;
        scene.collide(1.0f / 60, {});
        scene.add_velocity(bob.index, {}, splat(NAN));
        scene.solve({});
        track.step();
        EXPECT_EQ(track.events_of(EventKind::body_unstable).size(), 1U);
        EXPECT_TRUE(is_finite(track.state(bob).position));
    }
}

TEST(Strays, whatever_turns_non_finite_stops_and_does_not_poison_its_cargo) {
    const Transform3D on_wheels{{0, scenes::ride_height, 0}};
    for (const Components& carrier :
         {crate({0, 0.5f, 0}), Components{.transform = on_wheels, .vehicle = Vehicle{}, .damage = VehicleDamage{}},
          Components{.transform = on_wheels, .vehicle = Vehicle{}, .soft_body = SoftBody{.mode = SoftMode::always}},
          Components{.vessel = vessel_preset(VesselPreset::ship)}}) {
        World world = must(World::create({.sleeping = false}));
        if (!carrier.vessel) {
            must(world.spawn("Floor", scenes::floor()));
        }
        const Entity victim = must(world.spawn("Victim", carrier));
        const Entity cargo =
            must(world.spawn("Cargo", crate(must(world.raycast({{0, 50, 0}})).point + Vec3{0, 0.5f, 0})));
        must(world.step(30));
        const Vec3 before = must(world.state(victim)).position;
        const Vec3 cargo_before = must(world.state(cargo)).position;
        poison(world, victim);
        must(world.step());
        ASSERT_EQ(std::ranges::count(world.events(), EventKind::body_unstable, &Event::kind), 1);
        EXPECT_EQ(std::ranges::find(world.events(), EventKind::body_unstable, &Event::kind)->entity, victim);
        EXPECT_TRUE(near(must(world.state(victim)).position, before, 0.01f));
        must(world.step(10));
        EXPECT_EQ(std::ranges::count(world.events(), EventKind::body_unstable, &Event::kind), 0);
        EXPECT_TRUE(near(must(world.state(cargo)).position, cargo_before, 0.2f));
        must(World::create()->restore_bytes(must(world.save_bytes()))); // It refuses any number that is not finite.
    }
}

TEST(Strays, bounds_need_a_volume) {
    EXPECT_TRUE(refused(World::create({.bounds_min{0, 5, 0}, .bounds_max{9, 5, 9}}), ErrorCode::range, "bounds_max"));
}

} // namespace
} // namespace crumple::test
