#include "arcade/lot.hpp"
#include "core/hash.hpp"

namespace crumple::test {
namespace {

constexpr float dt = 1.0f / 60;

TEST(ContactImpulse, the_radius_is_half_the_larger_side_unless_it_is_given) {
    Lot lot;
    lot.spawn(box_car(0, 0));
    lot.spawn(box_car(3.5f, 0));
    lot.spawn(box_car(100, 0));
    lot.spawn(box_car(104.01f, 0));
    lot.spawn(box_car(200, 0, {.radius = 3}));
    lot.spawn(box_car(200, 4.75f));
    Components doubled = box_car(0, 0);
    doubled.transform = {.position{300, 1, 0}, .scale{2, 2, 2}};
    lot.spawn(doubled);
    lot.spawn(box_car(300, 5));
    lot.step();
    EXPECT_THAT(lot.events_of(EventKind::bumped),
                testing::ElementsAre(testing::Field(&Event::depth, 0.5f), testing::Field(&Event::depth, 0.25f),
                                     testing::Field(&Event::depth, 1)));
}

TEST(ContactImpulse, the_push_is_split_by_inverse_mass_at_the_mean_separation) {
    Lot lot;
    const Entity light = lot.spawn(box_car(0, 0, {.mass = 1, .separation = 0.2f}));
    const Entity heavy = lot.spawn(box_car(1.8f, 2.4f, {.mass = 3, .separation = 0.6f}));
    lot.step();
    // They are 3 m apart along (0.6, 0.8), so 0.4 of 1 m is taken out.
    EXPECT_TRUE(near(lot.position(light), {-0.18f, 0.5f, -0.24f}, 1e-6f));
    EXPECT_TRUE(near(lot.position(heavy), {1.86f, 0.5f, 2.48f}, 1e-6f));
    EXPECT_EQ(lot.velocity(light), Vec3{});
}

TEST(ContactImpulse, an_immovable_car_gives_all_of_the_push_and_two_are_left_alone) {
    Lot lot;
    const Entity fixed = lot.spawn(box_car(0, 0, {.mass = 0}));
    const Entity free = lot.spawn(box_car(0, 3, {.mass = 1000}));
    const Entity one = lot.spawn(box_car(50, 0, {.mass = 0}));
    const Entity other = lot.spawn(box_car(50, 3, {.mass = 0}));
    lot.step();
    EXPECT_EQ(lot.position(fixed).z, 0);
    EXPECT_FLOAT_EQ(lot.position(free).z, 3.5f);
    EXPECT_EQ(lot.position(one).z, 0);
    EXPECT_EQ(lot.position(other).z, 3);
    EXPECT_EQ(lot.count(EventKind::bumped), 1);
}

TEST(ContactImpulse, closing_cars_trade_speed_at_the_mean_restitution) {
    Lot lot;
    const Entity car = lot.launch(box_car(0, 0, {.mass = 3}), {1, 0, 12});
    const Entity truck = lot.launch(box_car(0, 3.9f, {.mass = 6, .restitution = 0.15f}), {0, 0, 2});
    lot.step();
    // Their closing speed of 10 becomes -2, and the car takes two thirds of the change.
    EXPECT_TRUE(near(lot.velocity(car), {1, 0, 4}, 1e-5f));
    EXPECT_TRUE(near(lot.velocity(truck), {0, 0, 6}, 1e-5f));
}

TEST(ContactImpulse, parting_cars_get_only_the_push) {
    Lot lot;
    const Entity slow = lot.launch(box_car(0, 0), {0, 0, 3});
    const Entity fast = lot.launch(box_car(0, 3), {0, 0, 6});
    lot.step();
    EXPECT_EQ(lot.velocity(slow).z, 3);
    EXPECT_EQ(lot.velocity(fast).z, 6);
    EXPECT_NEAR(lot.position(slow).z, 3 * dt - 0.25f, 1e-6f);
}

TEST(ContactImpulse, the_lower_cap_limits_the_lighter_car_and_keeps_momentum) {
    Lot lot;
    const Entity light = lot.launch(box_car(0, 0), {0, 0, 30});
    const Entity heavy = lot.spawn(box_car(0, 3.9f, {.mass = 4, .max_impulse = 6}));
    lot.step();
    EXPECT_FLOAT_EQ(lot.velocity(light).z, 24);
    EXPECT_FLOAT_EQ(lot.velocity(heavy).z, 1.5f);
}

TEST(ContactImpulse, scenery_absorbs_its_share_and_stays_put) {
    Lot lot;
    const Entity car = lot.launch(box_car(0, 0), {0, 0, 8});
    const Entity post = lot.spawn(barrier(0, 3, {.mass = 1}));
    lot.step();
    EXPECT_FLOAT_EQ(lot.velocity(car).z, 3);
    EXPECT_NEAR(lot.position(car).z, 3 * dt - 0.25f, 1e-6f);
    EXPECT_EQ(lot.position(post), (Vec3{0, 0.5f, 3}));
}

TEST(ContactImpulse, a_kinematic_body_reads_as_parked_and_a_dynamic_one_takes_its_share) {
    Lot lot({.gravity{}});
    const auto crate = [](float x, BodyKind kind) {
        return Components{
            .transform = Transform3D{{x, 1, 2.4f}}, .body = Body{kind}, .contact_impulse = ContactImpulse{}};
    };
    const Entity left = lot.spawn(box_car(0, 0));
    const Entity right = lot.spawn(box_car(50, 0));
    lot.launch(crate(0, BodyKind::kinematic), {0, 0, -8});
    const Entity dynamic = lot.launch(crate(50, BodyKind::dynamic), {0, 0, -8});
    lot.step();
    EXPECT_EQ(lot.velocity(left).z, 0);
    EXPECT_LT(lot.position(left).z, 0);
    EXPECT_FLOAT_EQ(lot.velocity(right).z, -5);
    EXPECT_FLOAT_EQ(lot.velocity(dynamic).z, -3);
}

TEST(ContactImpulse, an_inactive_car_is_skipped_until_it_is_active_again) {
    Lot lot;
    lot.spawn(box_car(0, 0));
    lot.spawn(barrier(0, -3, {.active = false}));
    const Entity pooled = lot.spawn(box_car(0, 3, {.active = false}));
    lot.step(5);
    EXPECT_EQ(lot.count(EventKind::bumped), 0);
    EXPECT_EQ(lot.position(pooled).z, 3);
    must(lot.world.set(pooled, {.contact_impulse = ContactImpulse{}}));
    lot.step();
    EXPECT_EQ(lot.count(EventKind::bumped), 1);
}

TEST(ContactImpulse, each_pair_is_reported_once_a_step_and_its_first_touch_once) {
    Lot lot;
    const std::array cars{lot.spawn(box_car(0, 3)), lot.spawn(box_car(0, 0)), lot.spawn(box_car(0, 6))};
    lot.step(3);
    const std::vector<Event> bumps = lot.events_of(EventKind::bumped);
    ASSERT_EQ(bumps.size(), 6);
    for (std::size_t i = 0; i < bumps.size(); ++i) {
        EXPECT_EQ(bumps[i].frame, 1 + i / 2);
        EXPECT_EQ(bumps[i].entity, cars[0]);
        EXPECT_EQ(bumps[i].other, cars[1 + i % 2]);
    }
    EXPECT_EQ(lot.count(EventKind::first_touched), 2);

    // A new car with the index of one that has gone is a new contact.
    must(lot.world.despawn(cars[1]));
    lot.spawn(box_car(0, 0));
    lot.step();
    EXPECT_EQ(lot.count(EventKind::first_touched), 3);
}

TEST(ContactImpulse, coincident_centres_part_evenly) {
    for (const FootprintShape shape : {FootprintShape::circle, FootprintShape::capsule}) {
        Lot lot;
        const Entity a = lot.spawn(box_car(7, 7, {.footprint = shape}));
        const Entity b = lot.spawn(box_car(7, 7, {.footprint = shape}));
        lot.run(1);
        EXPECT_NEAR(length(lot.position(a) - lot.position(b)), shape == FootprintShape::circle ? 4 : 1.8f, 1e-4f);
        EXPECT_TRUE(near(mix(lot.position(a), lot.position(b), 0.5f), {7, 0.5f, 7}, 1e-5f));
        EXPECT_EQ(lot.velocity(a), Vec3{});
    }
}

TEST(ContactImpulse, an_overlap_halves_each_step_and_does_not_chatter) {
    Lot lot;
    const Entity car = lot.spawn(box_car(0, 0));
    lot.spawn(box_car(0, 3));
    lot.step(10);
    float expected = 1;
    for (const Event& bump : lot.events_of(EventKind::bumped)) {
        EXPECT_NEAR(bump.depth, expected, 1e-6f);
        expected /= 2;
    }
    EXPECT_EQ(lot.count(EventKind::bumped), 10);
    EXPECT_EQ(lot.velocity(car), Vec3{});
}

TEST(ContactImpulse, a_car_that_leans_on_a_barrier_comes_to_rest_unharmed) {
    Lot lot;
    Components leaning = box_car(0, 0, {}, {.acceleration = 23});
    leaning.damage.emplace();
    const Entity car = lot.spawn(leaning);
    lot.spawn(barrier(0, 4));
    lot.drive(car, {.throttle = 1}, 1);
    const Vec3 settled = lot.position(car);
    for (int step = 0; step < 60; ++step) {
        lot.step();
        ASSERT_TRUE(near(lot.position(car), settled, 1e-5f));
    }
    EXPECT_LT(settled.z, 0.02f);
    EXPECT_EQ(lot.count(EventKind::first_touched), 1);
    EXPECT_EQ(lot.damage(car).body, 1);
}

TEST(ContactImpulse, a_car_that_meets_three_posts_at_once_gains_no_speed) {
    Lot lot;
    const Entity car = lot.launch(box_car(0, 0, {.restitution = 1}), {0, 0, 5});
    for (const float x : {-0.3f, 0.0f, 0.3f}) {
        lot.spawn(barrier(x, 3.9f, {.mass = 0, .restitution = 1}));
    }
    lot.step();
    EXPECT_NEAR(length(lot.velocity(car)), 5, 1e-5f);
}

float mass_of_car(std::size_t i) { return 1 + static_cast<float>(i % 5); }

/// Cars of several masses and both footprints, on a square that is too small for them, all heading for its middle.
std::vector<Entity> spawn_crowd(Lot& lot, std::size_t count, const CarDrive& drive, float restitution) {
    const float half = 2.5f * std::sqrt(static_cast<float>(count));
    std::vector<Entity> cars;
    for (std::size_t i = 0; i < count; ++i) {
        const Vec3 place{half * noise(2 * i), 0, half * noise(2 * i + 1)};
        const ContactImpulse contact{.mass = mass_of_car(i),
                                     .restitution = restitution,
                                     .footprint = i % 3 == 0 ? FootprintShape::capsule : FootprintShape::circle};
        Components car = box_car(place.x, place.z, contact, drive);
        car.damage.emplace();
        cars.push_back(lot.launch(car, place * (-20 / half)));
    }
    return cars;
}

TEST(ContactImpulse, a_crowd_keeps_its_momentum_and_gains_no_energy) {
    for (const float restitution : {0.0f, 0.25f, 1.0f}) {
        Lot lot;
        const std::vector<Entity> cars = spawn_crowd(lot, 60, puck, restitution);
        const auto totals = [&] {
            std::pair<Vec3, double> sum;
            for (std::size_t i = 0; i < cars.size(); ++i) {
                sum.first += lot.velocity(cars[i]) * mass_of_car(i);
                sum.second += mass_of_car(i) * length_squared(lot.velocity(cars[i])) / 2;
            }
            return sum;
        };
        auto [momentum, energy] = totals();
        for (int step = 0; step < 90; ++step) {
            lot.step();
            const auto [momentum_now, energy_now] = totals();
            ASSERT_TRUE(near(momentum_now, momentum, 0.01f));
            ASSERT_LE(energy_now, energy * (1 + 1e-6));
            energy = energy_now;
        }
        EXPECT_GT(lot.count(EventKind::bumped), 1000);
    }
}

TEST(ContactImpulse, a_car_passes_under_a_bridge_only_when_both_have_a_height) {
    for (const bool has_height : {true, false}) {
        Lot lot;
        lot.launch(box_car(0, 0, {.height = has_height ? std::optional(1.0f) : std::nullopt}), {0, 0, 20});
        Components deck = barrier(0, 10, {.mass = 0, .height = 1});
        deck.mesh_primitive->position->y = 1.51f;
        lot.spawn(deck);
        lot.run(1);
        EXPECT_EQ(lot.count(EventKind::first_touched), has_height ? 0 : 1);
    }
}

TEST(ContactImpulse, long_trucks_drive_side_by_side_as_capsules_and_still_meet_nose_to_tail) {
    const auto truck = [](float x, float z, FootprintShape shape) {
        Components box = box_car(x, z, {.footprint = shape});
        box.mesh_primitive->width = 2.5f;
        box.mesh_primitive->depth = 16;
        return box;
    };
    for (const FootprintShape shape : {FootprintShape::circle, FootprintShape::capsule}) {
        Lot lot;
        lot.launch(truck(0, 0, shape), {0, 0, 20});
        lot.launch(truck(2.6f, 1, shape), {0, 0, 21});
        lot.spawn(truck(100, 0, shape));
        lot.spawn(truck(100, 15.5f, shape));
        lot.step();
        EXPECT_EQ(lot.count(EventKind::bumped), shape == FootprintShape::circle ? 2 : 1);
        EXPECT_FLOAT_EQ(lot.events.back().depth, 0.5f);
    }
}

TEST(ArcadeState, is_the_same_on_any_threads_and_after_a_snapshot) {
    const auto fill = [](Lot& lot) {
        must(lot.world.despawn(lot.floor));
        lot.spawn({.body = Body{.kind = BodyKind::fixed, .shape = scenes::hills(60)}});
        const std::vector<Entity> cars = spawn_crowd(lot, 700, {}, 0.25f);
        for (std::size_t i = 0; i < cars.size(); ++i) {
            must(lot.world.set_input(cars[i], {.throttle = 1, .steer = noise(i), .handbrake = i % 9 == 0 ? 1.0f : 0}));
        }
    };
    Lot one;
    fill(one);
    one.step(20);
    Snapshot middle;
    one.world.save(middle);
    one.step(20);
    const std::vector<Event> last_steps(
        one.events.begin() + std::ranges::count_if(one.events, [](const Event& event) { return event.frame <= 20; }),
        one.events.end());

    Lot threaded({.sleeping = false}, {.threads = 3, .simd = Simd::scalar});
    fill(threaded);
    threaded.step(40);
    EXPECT_EQ(threaded.world.hash(), one.world.hash());

    Lot restored({.sleeping = false}, {.threads = 2});
    for (Lot* lot : {&restored, &threaded}) {
        must(lot->world.restore(middle));
        lot->events.clear();
        lot->step(20);
        EXPECT_EQ(lot->world.hash(), one.world.hash());
        EXPECT_TRUE(std::ranges::equal(lot->events, last_steps, [](const Event& a, const Event& b) {
            return a.kind == b.kind && a.entity == b.entity && a.other == b.other && a.depth == b.depth;
        }));
    }
}

TEST(ArcadeState, the_hash_has_motion_controls_and_size_but_no_colour) {
    Lot lot;
    Components box = box_car(0, 0);
    const Entity car = lot.spawn(box);
    std::uint64_t hash = lot.world.hash();
    const auto changes_hash = [&](const Status& call) {
        must(call);
        return std::exchange(hash, lot.world.hash()) != lot.world.hash();
    };
    EXPECT_TRUE(changes_hash(lot.world.set_velocity(car, {0, 0, 1})));
    EXPECT_TRUE(changes_hash(lot.world.set_input(car, {.steer = 1})));
    box.mesh_primitive->color = {1, 0, 0, 1};
    EXPECT_FALSE(changes_hash(lot.world.set(car, box)));
    box.mesh_primitive->width = 5;
    EXPECT_TRUE(changes_hash(lot.world.set(car, box)));
}

TEST(ArcadeInput, is_refused_by_name_and_changes_nothing) {
    Lot lot;
    const Entity car = lot.spawn(box_car(0, 0));
    const std::uint64_t hash = lot.world.hash();
    const auto set = [&](const Components& components) { return lot.world.set(car, components); };
    const auto contact = [&](const ContactImpulse& desc) { return set({.contact_impulse = desc}); };
    EXPECT_TRUE(refused(contact({.mass = -1}), ErrorCode::range, "ContactImpulse.mass"));
    EXPECT_TRUE(refused(contact({.radius = -1}), ErrorCode::range, "ContactImpulse.radius"));
    EXPECT_TRUE(refused(contact({.separation = 1.1f}), ErrorCode::range, "ContactImpulse.separation"));
    EXPECT_TRUE(refused(contact({.restitution = -0.1f}), ErrorCode::range, "ContactImpulse.restitution"));
    EXPECT_TRUE(refused(set({.car_drive = CarDrive{.slip = 2}}), ErrorCode::range, "CarDrive.slip"));
    EXPECT_TRUE(refused(set({.car_drive = CarDrive{.grip = NAN}}), ErrorCode::range, "CarDrive.grip"));
    EXPECT_TRUE(refused(set({.vehicle = Vehicle{}}), ErrorCode::component, "CarDrive: cannot go with Vehicle"));
    EXPECT_TRUE(refused(set({.body = Body{}}), ErrorCode::component, "CarDrive: cannot go with Body"));
    EXPECT_TRUE(refused(set({.stand_in = StandIn{{.wheel_mesh = "missing.glb"}}}), ErrorCode::file,
                        "StandIn.vehicle.wheel_mesh"));
    EXPECT_TRUE(refused(set({.path_driver = PathDriver{{{}, {0, 0, 9}}}}), ErrorCode::component, "grip"));
    EXPECT_TRUE(refused(lot.world.spawn("", {.contact_impulse = ContactImpulse{}}), ErrorCode::component, "radius"));
    EXPECT_TRUE(refused(lot.world.spawn("", {.stand_in = StandIn{}}), ErrorCode::component, "needs a CarDrive"));
    EXPECT_TRUE(refused(lot.world.set_input(car, {.steer = 2}), ErrorCode::range, "steer"));
    EXPECT_TRUE(refused(lot.world.set_keyboard_input({.brake = -1}), ErrorCode::range, "brake"));
    EXPECT_TRUE(refused(lot.world.tune(car, {}), ErrorCode::component, "has no Vehicle"));
    EXPECT_EQ(lot.world.hash(), hash);
}

} // namespace
} // namespace crumple::test
