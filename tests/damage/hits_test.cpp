// Which contacts are hits, and how hard they are.
#include "damage/yard.hpp"
#include "models/damage/episodes.hpp"
#include "models/damage/impact_record.hpp"

#include <random>

namespace crumple::test {
namespace {

Components heavy_sedan() {
    Components car = sedan();
    car.vehicle->overrides = VehicleDesc{.mass = 1500};
    return car;
}

Components truck(Vec3 position) {
    return {.transform = Transform3D{position},
            .body = Body{.shape = BoxShape{{1.2f, 1, 3}}, .mass = 12000, .friction = 0}};
}

/// Squares side by side, from a corner along two edges.
MeshShape sheet(Vec3 corner, Vec3 u, Vec3 v, std::uint32_t columns, std::uint32_t rows) {
    MeshShape mesh;
    for (std::uint32_t row = 0; row <= rows; ++row) {
        for (std::uint32_t column = 0; column <= columns; ++column) {
            mesh.vertices.push_back(corner + u * static_cast<float>(column) + v * static_cast<float>(row));
            if (const std::uint32_t i = row * (columns + 1) + column; row < rows && column < columns) {
                mesh.indices.insert(mesh.indices.end(),
                                    {i, i + columns + 1, i + 1, i + 1, i + columns + 1, i + columns + 2});
            }
        }
    }
    return mesh;
}

TEST(Hits, wall_dents_and_harms_in_proportion_to_the_excess_speed) {
    struct Row {
        float speed, depth, health;
    };
    for (const Row row : {Row{4.5f, 0.14f, 0.91f}, Row{9, 0.42f, 0.72f}, Row{16, 0.85f, 0.43f}}) {
        SCOPED_TRACE(row.speed);
        Yard yard;
        const Entity car = yard.spawn(sedan());
        const Entity wall = yard.add_wall(nose + 0.3f);
        yard.crash(car, row.speed);

        const DamageState state = yard.damage(car);
        EXPECT_NEAR(state.deepest_dent, row.depth, 0.1f * row.depth);
        EXPECT_NEAR(state.body, row.health, 0.02f);
        ASSERT_EQ(state.impacts.size(), 1U);
        EXPECT_TRUE(near(state.impacts[0].point, {0, -0.25f, nose}, 0.05f));
        EXPECT_TRUE(near(state.impacts[0].direction, {0, 0, -1}, 0.02f));

        const Event event = yard.events_of(EventKind::vehicle_impact).at(0);
        EXPECT_EQ(event.other, wall);
        EXPECT_NEAR(event.speed, row.speed - 2, 0.2f);
        EXPECT_EQ(event.depth, state.deepest_dent);
        EXPECT_EQ(event.body_health, state.body);
        EXPECT_NEAR(event.point.z, nose + 0.3f, 0.1f);
    }
}

TEST(Hits, crate_takes_one_hit_and_loses_its_door) {
    Yard yard(weightless);
    const Entity box = yard.spawn(crate({0, 2, 0}));
    const DetachablePart door{
        .vehicle = box, .half_extents{0.5f, 0.5f, 0.05f}, .break_force = 40000, .break_impulse = 600};
    yard.spawn({.transform = Transform3D{{0, 2, 0.62f}}, .part = door});
    yard.add_wall(2);
    yard.crash(box, 12.7f);

    const DamageState state = yard.damage(box);
    EXPECT_EQ(state.impacts.size(), 1U);
    EXPECT_NEAR(state.deepest_dent, 0.64f, 0.02f);
    EXPECT_NEAR(state.body, 0.57f, 0.02f);
    EXPECT_EQ(state.parts_detached, 1U);
    EXPECT_EQ(state.engine, 1);
    EXPECT_EQ(yard.count(EventKind::body_impact), 1U);
    EXPECT_EQ(yard.count(EventKind::vehicle_impact), 0U);

    must(yard.world.repair(box));
    EXPECT_EQ(yard.count(EventKind::body_repaired), 1U);
    EXPECT_EQ(yard.damage(box).body, 1);
    EXPECT_EQ(yard.damage(box).parts_detached, 0U);
}

TEST(Hits, impulses_add_up_to_the_momentum_at_any_tick_rate_and_wherever_in_a_step_the_wall_is_met) {
    for (const bool fast_collisions : {true, false}) {
        for (const float tick_rate : {30.0f, 60.0f, 240.0f}) {
            for (const float gap : {0.5f, 0.57f, 0.66f, 0.74f}) {
                SCOPED_TRACE(testing::Message() << fast_collisions << ", " << tick_rate << " Hz, " << gap << " m");
                Yard yard({.tick_rate = tick_rate, .sleeping = false, .fast_collisions = fast_collisions});
                const Entity car = yard.spawn(heavy_sedan());
                yard.add_wall(nose + gap);
                must(yard.world.set_velocity(car, {0, 0, 15}));
                must(yard.world.set_input(car, {.gear = 0})); // Or the flywheel would go on pushing.
                float solved = 0;
                while (static_cast<float>(yard.world.frame()) < tick_rate / 2) {
                    yard.step();
                    for (const Contact& contact : yard.world.contacts()) {
                        solved += contact.impulse;
                    }
                }
                EXPECT_NEAR(solved, 22500, 0.05f * 22500);
                const std::vector<Event> hits = yard.events_of(EventKind::vehicle_impact);
                ASSERT_EQ(hits.size(), 1U);
                EXPECT_NEAR(hits[0].force / 60, 22500, 0.05f * 22500);
            }
        }
    }
}

TEST(Hits, wall_of_many_blocks_is_one_hit) {
    Yard yard;
    const Entity car = yard.spawn(sedan());
    for (const float x : {-0.75f, -0.25f, 0.25f, 0.75f}) {
        yard.spawn(scenes::block({x, 1, nose + 1}, {0.25f, 1, 0.5f}));
    }
    yard.crash(car, 6);
    EXPECT_EQ(yard.count(EventKind::vehicle_impact), 1U);
    EXPECT_NEAR(yard.damage(car).body, 1 - 0.04f * (6 - 2), 0.01f);
}

TEST(Hits, two_bodies_share_a_crash_by_their_masses) {
    Yard yard(weightless);
    Components heavy = crate({0, 2, 2});
    heavy.body->mass = 900;
    const Entity light = yard.spawn(crate({0, 2, 0}));
    const Entity struck = yard.spawn(heavy);
    yard.crash(light, 16);
    EXPECT_NEAR(yard.damage(light).deepest_dent, 0.06f * (12 - 2), 0.01f);
    EXPECT_NEAR(yard.damage(struck).deepest_dent, 0.06f * (4 - 2), 0.01f);
    EXPECT_NEAR(yard.damage(struck).impacts.at(0).point.z, -0.6f, 0.03f);
}

TEST(Hits, scraping_a_wall_at_five_degrees_is_free) {
    Yard yard;
    const Entity car = yard.spawn(heavy_sedan());
    const Quat turn = rotation_about({0, 1, 0}, radians(-5));
    yard.spawn(scenes::block({1.9f, 1, 0}, {0.5f, 1, 60}, turn));
    must(yard.world.set_velocity(car, {0, 0, 15}));
    int touching = 0;
    for (int step = 0; step < 120; ++step) {
        yard.step();
        touching += yard.world.contacts().empty() ? 0 : 1;
    }
    EXPECT_GT(touching, 0);
    EXPECT_EQ(yard.damage(car).body, 1);
}

TEST(Hits, missing_a_post_by_a_centimetre_is_free) {
    for (const bool fast_collisions : {true, false}) {
        Yard yard({.sleeping = false, .fast_collisions = fast_collisions});
        const Entity car = yard.spawn(heavy_sedan());
        yard.spawn(scenes::block({0.88f + 0.01f + 0.5f, 1, 5.1f}, {0.5f, 1, 0.5f}));
        yard.crash(car, 15);
        EXPECT_EQ(yard.damage(car).body, 1);
        EXPECT_GT(yard.state(car).linear_velocity.z, 14);
    }
}

TEST(Hits, car_squeezed_between_two_trucks_is_damaged_at_both_ends) {
    for (const float lag : {0.0f, 0.1f, 0.4f}) {
        SCOPED_TRACE(lag);
        Yard yard;
        const Entity car = yard.spawn(heavy_sedan());
        must(yard.world.set_velocity(yard.spawn(truck({0, 1, nose + 3.5f})), {0, 0, -8}));
        yard.crash(yard.spawn(truck({0, 1, -nose - 3.5f - lag})), 8);

        const std::vector<Impact> impacts = yard.damage(car).impacts;
        for (const float end : {nose, -nose}) {
            EXPECT_TRUE(std::ranges::any_of(
                impacts, [&](const Impact& hit) { return std::abs(hit.point.z - end) < 0.1f && hit.depth > 0.3f; }));
        }
    }
}

TEST(Hits, frictionless_chassis_slides_over_a_dense_mesh_unharmed) {
    Yard yard;
    must(yard.world.despawn(yard.floor));
    yard.spawn(
        {.body = Body{.kind = BodyKind::fixed, .shape = sheet({-2, 0, -3}, {0.25f, 0, 0}, {0, 0, 0.25f}, 16, 280)}});
    const Entity chassis =
        yard.spawn({.transform = Transform3D{{0, 0.35f, 0}},
                    .body = Body{.shape = BoxShape{{0.88f, 0.35f, nose}}, .mass = 1500, .friction = 0},
                    .damage = VehicleDamage{}});
    must(yard.world.set_velocity(chassis, {0, 0, 30}));
    for (int step = 0; step < 120; ++step) {
        yard.step();
        ASSERT_NEAR(yard.state(chassis).position.y, 0.35f, 0.005f) << step;
    }
    EXPECT_GT(yard.state(chassis).linear_velocity.z, 0.99f * 30);
    EXPECT_EQ(yard.damage(chassis).body, 1);
}

TEST(Hits, post_stays_outside_the_skin_and_the_car_reverses_away) {
    for (const bool lattice : {false, true}) {
        SCOPED_TRACE(lattice);
        Yard yard;
        Components built = heavy_sedan();
        built.deformation = lattice ? std::optional(Deformation{}) : std::nullopt;
        const Entity car = yard.spawn(built);
        const float post = nose + 0.6f;
        yard.add_post(post);
        yard.crash(car, 10, 0.15f);
        yard.drive(car, {.brake = 1}, 1);
        for (const float height : {0.3f, 0.45f, 0.6f}) {
            EXPECT_GT(yard.to_picture(car, {{0, height, post + 1}, {0, 0, -1}}), 1) << height;
        }
        EXPECT_LT(yard.damage(car).body, 0.75f);
        yard.drive(car, {.throttle = -1}, 3);
        EXPECT_LT(yard.state(car).position.z, -3);
    }
}

TEST(Hits, nothing_ends_up_behind_a_wall_of_no_thickness) {
    for (const bool lattice : {false, true}) {
        for (const float wall : {3.0f, 3.2f, 3.45f, 3.7f, 3.95f}) {
            SCOPED_TRACE(testing::Message() << lattice << ", " << wall);
            Yard yard;
            const Entity car = must(scenes::spawn_sedan_with_parts(yard.world, "Car", {{0, scenes::ride_height, 0}}));
            must(yard.world.set(car, {.deformation = lattice ? std::optional(Deformation{}) : std::nullopt}));
            yard.spawn({.body = Body{.kind = BodyKind::fixed,
                                     .shape = sheet({-50, -1, wall}, {100, 0, 0}, {0, 50, 0}, 1, 1)}});
            yard.crash(car, 60, 3);
            EXPECT_GE(yard.damage(car).parts_detached, 2U);
            EXPECT_GE(yard.count(EventKind::wheel_detached), 1U);
            for (const Entity entity : yard.world.entities()) {
                EXPECT_LT(yard.state(entity).center_of_mass.z, wall) << must(yard.world.name(entity));
            }
        }
    }
}

TEST(Hits, weight_and_steady_pushing_do_no_harm) {
    Yard yard;
    const Entity under = yard.spawn(crate({5, 0.6f, -5}));
    yard.spawn({.transform = Transform3D{{5, 1.7f, -5}}, .body = Body{.mass = 9000}});
    const Entity car = yard.spawn(sedan());
    yard.add_wall(nose + 0.05f);
    yard.drive(car, {.throttle = 1}, 5);
    // The load gives the crate 5 m/s worth of impulse in every step.
    EXPECT_EQ(yard.damage(under).body, 1);
    EXPECT_EQ(yard.damage(car).body, 1);
}

/// m. The sum of the dents that a press makes as it drives a body into a wall.
float dents_of_press(Yard& yard, const Components& built, float speed, float travel) {
    const float end = built.vehicle ? nose : 0.6f;
    const Entity body = yard.spawn(built);
    yard.add_wall(end);
    const Entity press = yard.spawn({.transform = Transform3D{{0, 1.6f, -end - 0.5f}},
                                     .body = Body{.kind = BodyKind::kinematic, .shape = BoxShape{{2, 1.5f, 0.5f}}}});
    yard.crash(press, speed, travel / speed);
    yard.crash(press, 0, 0.5f);
    std::array<float, 2> ends{};
    for (const Impact& impact : yard.damage(body).impacts) {
        ends.at(impact.direction.z > 0 ? 1 : 0) += impact.depth;
    }
    return std::ranges::max(ends);
}

TEST(Hits, press_never_dents_an_end_deeper_than_it_travels) {
    for (const float tick_rate : {30.0f, 240.0f}) {
        for (const float speed : {0.4f, 1.0f, 3.0f}) {
            for (Components built : {crate(), sedan()}) {
                built.deformation = speed == 1 ? std::optional(Deformation{}) : std::nullopt;
                Yard yard({.tick_rate = tick_rate, .sleeping = false});
                EXPECT_LE(dents_of_press(yard, built, speed, 0.4f), 0.4f) << tick_rate << " Hz, " << speed << " m/s";
            }
        }
    }
}

TEST(Hits, what_starts_overlapped_is_eased_apart_unharmed) {
    // No pair can part upwards, since a fall from there would be a real hit.
    for (int round = 0; round < 12; ++round) {
        SCOPED_TRACE(round);
        std::mt19937 random(round);
        const auto spread = [&](float most) { return most * (static_cast<float>(random() % 201) / 100 - 1); };
        const bool are_cars = round % 2 == 0;
        Yard yard(are_cars ? WorldConfig{} : weightless);
        std::vector<Entity> bodies;
        for (int i = 0; i < 3; ++i) {
            Components built = are_cars ? sedan() : crate({spread(0.5f), 0.6f + spread(0.5f), spread(0.5f)});
            built.transform->position.z += are_cars ? (2 * nose - 0.3f) * static_cast<float>(i) + spread(0.1f) : 0;
            built.transform->rotation = rotation_about({0, 1, 0}, spread(are_cars ? 0.05f : pi));
            bodies.push_back(yard.spawn(built));
        }
        yard.run(2);
        for (const Entity body : bodies) {
            EXPECT_EQ(yard.damage(body).body, 1);
            EXPECT_LT(length(yard.state(body).linear_velocity), 0.1f);
        }
        EXPECT_GT(length(yard.state(bodies[1]).position - yard.state(bodies[0]).position),
                  are_cars ? 2 * nose - 0.05f : 1.15f);
    }
}

TEST(Hits, car_that_is_spawned_inside_another_ends_up_beside_it_and_neither_is_harmed) {
    Yard yard;
    const Entity first = yard.spawn(sedan());
    Components inside = sedan();
    inside.transform->position += Vec3{0.1f, 0.01f, 0.3f};
    const Entity second = yard.spawn(inside);
    yard.run(2);
    EXPECT_GT(yard.state(second).position.x, yard.state(first).position.x + 1.72f);
    EXPECT_NEAR(yard.state(second).position.y, scenes::ride_height, 0.01f);
    EXPECT_EQ(yard.damage(first).body, 1);
    EXPECT_EQ(yard.damage(second).body, 1);
}

TEST(Episodes, pressing_that_outlasts_a_crash_is_one_hit_until_a_new_blow_comes) {
    damage::Episodes episodes;
    std::vector<damage::Episode> finished;
    std::vector<float> hits;
    for (int step = 0; step < 120; ++step) {
        const float momentum = step == 100 ? 9000 : 1000;
        episodes.add({.direction{0, 0, 1}, .closing = true, .impulse = momentum, .momentum = momentum});
        episodes.finish(1.0f / 60, finished);
        std::ranges::transform(finished, std::back_inserter(hits), &damage::Episode::impulse);
    }
    EXPECT_THAT(hits, testing::ElementsAre(2000, testing::AllOf(testing::Ge(9000), testing::Le(18'000))));
}

TEST(Hits, no_call_but_a_hit_does_harm) {
    Yard yard;
    Components built = sedan();
    built.deformation.emplace();
    const Entity car = yard.spawn(built);
    const Entity part = yard.spawn(bumper(car));
    const Entity box = yard.spawn(crate({20, 0.6f, 0}));
    yard.run(0.5f);
    for (const Entity body : {car, box}) {
        yard.crash(body, 40, 0.05f);
        yard.crash(body, 0, 0.05f);
        must(yard.world.apply_impulse(body, Vec3{0, 0, 30} * yard.state(body).mass));
        yard.step();
        yard.crash(body, 0, 0.5f);
        must(yard.world.set(body, {.transform = Transform3D{yard.state(body).position + Vec3{0, 0, 100}}}));
        yard.step();
    }
    yard.crash(car, 40, 0.05f);
    yard.tow_back(car);
    yard.step();
    // It is put down with its nose 30 cm inside a wall, which squeezes it out.
    yard.add_wall(nose - 0.3f);
    yard.run(1);
    must(yard.world.despawn(part));
    yard.run(0.5f);

    EXPECT_EQ(yard.damage(car).body, 1);
    EXPECT_EQ(yard.damage(box).body, 1);
    // The crate has slid on its paint.
    EXPECT_EQ(yard.events.size(), yard.count(EventKind::body_scraped));
}

TEST(Hits, description_sets_threshold_depth_radius_and_loss) {
    Yard yard;
    const Entity box = yard.spawn(
        crate({0, 0.6f, 0},
              {.speed_threshold = 3, .depth_per_speed = 0.01f, .impact_radius = 0.4f, .damage_per_speed = 0.07f}));
    yard.hit(box, 3);
    EXPECT_THAT(yard.damage(box).impacts, testing::IsEmpty());
    yard.hit(box, 13);
    const Impact impact = yard.damage(box).impacts.at(0);
    EXPECT_FLOAT_EQ(impact.depth, 0.1f);
    EXPECT_FLOAT_EQ(impact.radius, 0.4f);
    EXPECT_FLOAT_EQ(yard.damage(box).body, 0.3f);
    yard.hit(box, 13);
    EXPECT_EQ(yard.damage(box).body, 0);
    EXPECT_EQ(yard.state(box).linear_velocity, Vec3{});
}

TEST(Hits, hit_by_hand_is_given_in_the_world_and_recorded_in_the_body) {
    Yard yard;
    Components turned = crate({10, 0.6f, 0});
    turned.transform->rotation = rotation_about({0, 1, 0}, pi / 2);
    const Entity box = yard.spawn(turned);
    must(yard.world.hit(box, {.speed = 5, .point = Vec3{10.6f, 0.8f, 0}}));
    must(yard.world.hit(box, {.speed = 5, .direction = Vec3{0, 0, 3}}));
    const std::vector<Impact> impacts = yard.damage(box).impacts;
    EXPECT_TRUE(near(impacts.at(0).point, {0, 0.2f, 0.6f}, 1e-4f));
    EXPECT_TRUE(near(impacts.at(0).direction, {0, 0, -1}, 1e-4f));
    EXPECT_TRUE(near(impacts.at(1).point, {0.6f, 0, 0}, 1e-4f));
    EXPECT_TRUE(near(impacts.at(1).direction, {-1, 0, 0}, 1e-4f));
}

TEST(Hits, damage_waits_for_a_body_and_starts_afresh_with_a_new_one) {
    Yard yard;
    const Entity box = yard.spawn({.damage = VehicleDamage{}});
    EXPECT_TRUE(refused(yard.world.damage(box), ErrorCode::component, "a Dynamic body"));
    must(yard.world.set(box, {.body = Body{}}));
    yard.hit(box, 12);
    must(yard.world.set(box, {.transform = Transform3D{{0, 5, 0}}, .mesh_renderer = MeshRenderer{"builtin:cube"}}));
    EXPECT_FLOAT_EQ(yard.damage(box).body, 0.6f);
    must(yard.world.set(box, {.body = Body{}}));
    EXPECT_EQ(yard.damage(box).body, 1);
}

TEST(ImpactRecord, full_one_merges_old_hits_and_keeps_a_lone_dent_and_the_newest) {
    const Impact lone{.point{0, 0, -2}, .direction{0, 0, 1}, .depth = 0.05f};
    std::vector<Impact> record{lone};
    for (std::uint64_t frame = 1; frame <= 200; ++frame) {
        damage::record_impact(record, {.point{0, 0, 2}, .depth = 0.01f, .frame = frame});
    }
    ASSERT_EQ(record.size(), damage::max_impacts);
    EXPECT_EQ(record.front(), lone);
    EXPECT_EQ(record[damage::max_impacts / 2].frame, 201 - damage::max_impacts / 2);
    float total = 0;
    for (const Impact& impact : record) {
        total += impact.depth;
    }
    EXPECT_NEAR(total, lone.depth + 200 * 0.01f, 1e-4f);
}

} // namespace
} // namespace crumple::test
