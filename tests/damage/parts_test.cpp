// Parts: how they are held, how they come off, and what becomes of them.
#include "damage/yard.hpp"

namespace crumple::test {
namespace {

struct Parts : YardTest {
    Entity car = spawn(sedan(), "Car");

    Entity add_bumper(const DetachablePart& strength = {}) {
        Components built = bumper(car);
        built.part->break_force = strength.break_force;
        built.part->break_impulse = strength.break_impulse;
        built.part->reach = strength.reach;
        return spawn(built);
    }

    /// On the left side, hinged at its front edge.
    Entity add_door(float break_force = 1e6f) {
        return spawn({.transform = Transform3D{{0.92f, 0.65f, 0}},
                      .part = DetachablePart{.vehicle = car,
                                             .half_extents{0.04f, 0.25f, 0.5f},
                                             .mass = 20,
                                             .break_force = break_force,
                                             .break_impulse = 20000,
                                             .hinge = PartHinge{.anchor{0, 0, 0.5f}, .axis{0, -1, 0}}}});
    }

    void hit_door(float speed) {
        const Pose pose = pose_of(car);
        must(world.hit(car, {speed, pose * Vec3{0.88f, -0.15f, 0}, pose.rotation * Vec3{-1, 0, 0}}));
    }

    Pose pose_of(Entity entity) const { return {state(entity).position, state(entity).rotation}; }
    Pose on_car(Entity part) const { return inverse(pose_of(car)) * pose_of(part); }

    /// rad, from shut.
    float opening(Entity door) const {
        const Vec3 along = on_car(door).rotation * Vec3{0, 0, 1};
        return std::atan2(-along.x, along.z);
    }

    /// Where the car and its parts end, straight ahead.
    float front() const { return 10 - to_collider(car, {{0, 0.5f, 10}, {0, 0, -1}}); }
};

constexpr Vec3 bumper_place{0, -0.3f, 2.16f};
constexpr float bumper_face = 2.28f;

TEST_F(Parts, part_rides_on_its_carrier_and_adds_its_mass_and_collider) {
    const Entity part = add_bumper();
    EXPECT_EQ(state(car).mass, 1212);
    EXPECT_NEAR(front(), bumper_face, 1e-4f);
    drive(car, {.throttle = 1, .steer = 0.5f}, 3);
    EXPECT_TRUE(near(on_car(part).position, bumper_place, 1e-4f));
    EXPECT_FALSE(state(part).debris);
}

TEST_F(Parts, part_whose_transform_is_removed_stays_on_its_carrier) {
    const Entity door = add_door();
    must(world.reset(car, {.position = Vec3{40, 0.8f, 70}}));
    const Vec3 before = pose_of(door).position;
    must(world.set(door, {}, {Component::transform}));
    EXPECT_TRUE(near(pose_of(door).position, before, 1e-4f));
}

TEST_F(Parts, bump_tears_nothing_off_and_six_metres_a_second_tear_the_bumper) {
    const Entity part = add_bumper();
    add_wall(bumper_face + 0.1f);
    crash(car, 3.2f);
    EXPECT_EQ(damage(car).parts_detached, 0U);

    must(world.repair(car));
    tow_back(car);
    crash(car, 6);
    const Event event = events_of(EventKind::part_detached).at(0);
    EXPECT_EQ(event.entity, part);
    EXPECT_EQ(event.other, car);
    EXPECT_NEAR(event.force, 1212 * 6 * 60, 0.05f * 1212 * 6 * 60);
    EXPECT_EQ(event.frame, events_of(EventKind::vehicle_impact).back().frame);
    EXPECT_EQ(state(car).mass, 1200);
}

TEST(PartsAtAnyRate, third_shove_of_four_metres_a_second_breaks_the_bumper) {
    for (const float tick_rate : {30.0f, 60.0f, 240.0f}) {
        Yard yard({.tick_rate = tick_rate});
        const Entity car = yard.spawn(sedan());
        yard.spawn(bumper(car));
        yard.add_wall(bumper_face + 0.1f);
        for (const std::uint32_t off : {0U, 0U, 1U}) {
            yard.tow_back(car);
            yard.crash(car, 4);
            EXPECT_EQ(yard.damage(car).parts_detached, off) << tick_rate;
        }
    }
}

TEST_F(Parts, hit_loads_the_parts_within_their_reach) {
    const Entity close = add_bumper({.reach = 2});
    const Entity far = add_bumper({.reach = 0.5f});
    must(world.hit(car, {12, Vec3{0.88f, 0.5f, 1.3f}}));
    EXPECT_TRUE(state(close).debris);
    EXPECT_FALSE(state(far).debris);
}

TEST_F(Parts, loaded_part_droops_and_moves_back_with_the_dent) {
    const Entity part = add_bumper({.break_force = 1e9f, .break_impulse = 2 * 1212 * 8});
    hit(car, 8);
    run(1);
    const Pose pose = on_car(part);
    EXPECT_NEAR(2 * std::asin(std::abs(pose.rotation.z)), DamageDesc{}.loose_tilt / 2, 0.002f);
    EXPECT_LT(pose.position.y, bumper_place.y);
    const float dent = to_picture(car, {{0, 0.5f, 10}, {0, 0, -1}}) - (10 - 2.155f);
    EXPECT_GT(dent, 0.2f);
    EXPECT_NEAR(bumper_place.z - pose.position.z, dent, 0.05f);

    must(world.repair(car));
    EXPECT_TRUE(near(on_car(part).position, bumper_place, 1e-5f));
}

TEST(PartsInSpace, part_leaves_a_spinning_car_with_mass_and_both_momenta_conserved) {
    Yard yard(weightless);
    const Vec3 half{0.88f, 0.35f, nose};
    const Vec3 part_half{0.5f, 0.2f, 0.1f};
    const Entity car = yard.spawn({.transform = Transform3D{{0, 50, 0}},
                                   .body = Body{.shape = BoxShape{half}, .mass = 1500},
                                   .damage = VehicleDamage{}});
    const Entity part =
        yard.spawn({.transform = Transform3D{{0.6f, 50.3f, 2.2f}},
                    .part = DetachablePart{.vehicle = car, .half_extents = part_half, .mass = 30, .detach_speed = 0}});
    const Vec3 velocity{3, 0, 20};
    const Vec3 spin{0.5f, 4, -1};
    must(yard.world.set_velocity(car, velocity, spin));
    const EntityState whole = yard.state(car);
    must(yard.world.detach(part));

    // The whole's angular momentum is that of its two boxes, both turning about its centre of mass.
    const auto own_inertia = [](float mass, Vec3 h) {
        return Vec3{h.y * h.y + h.z * h.z, h.x * h.x + h.z * h.z, h.x * h.x + h.y * h.y} * (mass / 3);
    };
    float mass = 0;
    Vec3 linear;
    Vec3 angular_before;
    Vec3 angular_after;
    for (const auto& [entity, extents] : {std::pair(car, half), std::pair(part, part_half)}) {
        const EntityState piece = yard.state(entity);
        const Vec3 arm = piece.center_of_mass - whole.center_of_mass;
        const Vec3 inertia = own_inertia(piece.mass, extents);
        mass += piece.mass;
        linear += piece.linear_velocity * piece.mass;
        angular_before += scaled(inertia, spin) + cross(arm, cross(spin, arm)) * piece.mass;
        angular_after +=
            scaled(inertia, piece.angular_velocity) + cross(arm, piece.linear_velocity - velocity) * piece.mass;
    }
    EXPECT_EQ(whole.mass, 1530);
    EXPECT_EQ(mass, 1530);
    EXPECT_TRUE(near(linear, velocity * 1530, 1e-5f * length(linear)));
    EXPECT_TRUE(near(angular_after, angular_before, 1e-4f * length(angular_before)));
}

TEST_F(Parts, debris_is_thrown_clear_at_its_detach_speed_and_tumbles) {
    const Entity part = add_bumper();
    must(world.set_velocity(car, {0, 0, 10}));
    must(world.detach(part));
    const EntityState thrown = state(part);
    EXPECT_TRUE(thrown.debris);
    EXPECT_NEAR(length(thrown.linear_velocity - Vec3{0, 0, 10}), DetachablePart{}.detach_speed, 1e-4f);
    EXPECT_GT(thrown.linear_velocity.y, 0);
    EXPECT_GT(length(thrown.angular_velocity), 0.5f);
    must(world.detach(part));
    EXPECT_EQ(count(EventKind::part_detached), 1U);
}

TEST_F(Parts, wheels_ignore_debris) {
    const Entity plank =
        spawn({.transform = Transform3D{{0, 0.06f, 6}},
               .part = DetachablePart{.vehicle = car, .half_extents{1.5f, 0.05f, 0.3f}, .detach_speed = 0}});
    must(world.detach(plank));
    run(1);
    must(world.set_velocity(car, {0, 0, 5}));
    while (state(car).position.z < 8 && world.frame() < 300) {
        step();
        ASSERT_NEAR(telemetry(car).wheels[0].contact_point.y, 0, 1e-3f);
    }
    EXPECT_GE(state(car).position.z, 8);
    EXPECT_NEAR(state(plank).position.z, 6, 0.01f);
}

TEST_F(Parts, debris_lies_around_then_shrinks_and_expires) {
    const Entity part = add_bumper();
    const Vec3 scale = state(part).scale;
    must(world.detach(part));
    run(13.9f);
    EXPECT_EQ(state(part).scale, scale);
    EXPECT_LT(state(part).position.y, 0.2f);
    run(0.6f);
    EXPECT_TRUE(near(state(part).scale, scale / 2, 0.01f));
    EXPECT_EQ(count(EventKind::part_expired), 0U);
    const Ray down{state(part).position + Vec3{0, 0.3f, 0}};
    EXPECT_EQ(must(world.raycast(down)).entity, part);

    run(0.6f);
    EXPECT_EQ(events_of(EventKind::part_expired).at(0).entity, part);
    EXPECT_EQ(state(part).scale, Vec3{});
    EXPECT_TRUE(drawables_of(part).empty());
    EXPECT_EQ(must(world.raycast(down)).entity, floor);
    EXPECT_EQ(damage(car).parts_detached, 1U);

    must(world.repair(car));
    EXPECT_EQ(state(part).scale, scale);
    EXPECT_TRUE(near(on_car(part).position, bumper_place, 1e-5f));
}

TEST_F(Parts, edited_part_keeps_its_place_and_a_removed_one_takes_its_collider_along) {
    const Entity part = add_bumper();
    must(world.set(part, {.part = DetachablePart{.vehicle = car, .half_extents{0.85f, 0.15f, 0.3f}, .mass = 40}}));
    EXPECT_EQ(state(car).mass, 1240);
    EXPECT_NEAR(front(), 2.46f, 1e-4f);

    must(world.set(part, {.transform = Transform3D{{0, 0.5f, 2.5f}}}));
    EXPECT_NEAR(front(), 2.8f, 1e-4f);

    must(world.despawn(part));
    EXPECT_EQ(state(car).mass, 1200);
    EXPECT_NEAR(front(), nose, 1e-4f);
}

TEST_F(Parts, part_can_be_removed_in_every_phase) {
    for (const float speed : {0.0f, 8.0f, 16.0f}) {
        const Entity door = add_door();
        hit_door(speed);
        run(0.3f);
        must(world.despawn(door));
        run(0.3f);
        EXPECT_EQ(state(car).mass, 1200);
        EXPECT_EQ(damage(car).parts_detached, 0U);
    }
    EXPECT_EQ(count(EventKind::part_unlatched), 1U);
    EXPECT_EQ(count(EventKind::part_detached), 1U);
}

TEST_F(Parts, colliders_come_and_go_with_the_damage_component) {
    add_bumper();
    must(world.set(car, {}, {Component::damage}));
    EXPECT_NEAR(front(), nose, 1e-4f);
    must(world.set(car, {.damage = VehicleDamage{}}));
    EXPECT_NEAR(front(), bumper_face, 1e-4f);
}

TEST_F(Parts, rebuilt_vehicle_is_whole_and_has_its_parts_back) {
    const Entity part = add_bumper();
    hit(car, 12);
    drive(car, {.throttle = -1}, 2);
    ASSERT_TRUE(state(part).debris);
    must(world.set(car, {.vehicle = Vehicle{.preset = VehiclePreset::rally}}));
    EXPECT_EQ(damage(car).body, 1);
    EXPECT_FALSE(state(part).debris);
    EXPECT_TRUE(near(on_car(part).position, bumper_place, 1e-5f));

    must(world.despawn(car));
    EXPECT_THAT(world.entities(), testing::ElementsAre(floor));
}

TEST_F(Parts, door_unlatches_swings_with_the_car_and_then_tears_off) {
    const Entity door = add_door();
    hit_door(5);
    EXPECT_EQ(count(EventKind::part_unlatched), 0U);
    hit_door(3);
    EXPECT_EQ(events_of(EventKind::part_unlatched).at(0).entity, door);
    run(1);
    EXPECT_NEAR(opening(door), PartHinge{}.max_angle, 0.1f);
    const Vec3 hinge = on_car(door) * Vec3{0, 0, 0.5f};

    drive(car, {.throttle = 1}, 3);
    EXPECT_LT(opening(door), 0.1f);
    drive(car, {.steer = 1}, 1.5f);
    EXPECT_GT(opening(door), 0.5f);
    EXPECT_TRUE(near(on_car(door) * Vec3{0, 0, 0.5f}, hinge, 0.01f));
    EXPECT_EQ(damage(car).parts_detached, 0U);

    hit_door(10);
    EXPECT_TRUE(state(door).debris);
    drive(car, {.throttle = 1}, 4);
    EXPECT_GT(length(on_car(door).position), 5);

    must(world.repair(car));
    EXPECT_NEAR(opening(door), 0, 1e-5f);
    EXPECT_EQ(state(car).mass, 1220);
}

TEST_F(Parts, open_door_is_torn_off_by_a_post_that_the_car_clears) {
    const Entity door = add_door(2e5f);
    hit_door(2);
    run(1);
    ASSERT_FALSE(state(door).debris);
    spawn(scenes::block({1.45f, 1, -4}, {0.1f, 1, 0.1f}));
    crash(car, -15);
    EXPECT_TRUE(state(door).debris);
    EXPECT_LT(state(car).position.z, -8);
}

TEST_F(Parts, swinging_door_comes_along_when_its_car_is_put_elsewhere) {
    const Entity door = add_door();
    hit_door(8);
    run(1);
    const Pose before = on_car(door);
    must(world.reset(car, {.position = Vec3{100, scenes::ride_height, 50}, .yaw = 2}));
    run(0.5f);
    EXPECT_FALSE(state(door).debris);
    EXPECT_TRUE(near(on_car(door).position, before.position, 0.05f));
}

TEST_F(Parts, nodes_of_the_model_bring_their_place_hull_and_picture) {
    const Bounds whole = bounds_of(picture(car));
    const std::uint64_t triangles = model_info(picture(car)).triangles;
    const Entity mirror = spawn({.part = DetachablePart{.vehicle = car, .nodes{"MirrorLeft"}, .mass = 1}});

    const Bounds own = bounds_of(picture(mirror));
    EXPECT_NEAR(own.max.x, whole.max.x, 2e-3f);
    EXPECT_TRUE(near(state(mirror).position, center(own), 2e-3f));
    EXPECT_LT(bounds_of(picture(car)).max.x, whole.max.x - 0.05f);
    EXPECT_LT(model_info(picture(car)).triangles, triangles);
    EXPECT_EQ(drawables_of(mirror).at(0).tint, scenes::sedan_paint);
    const Ray inwards{center(own) + Vec3{0.02f, 0, 1}, {0, 0, -1}};
    EXPECT_NEAR(to_collider(car, inwards), to_picture(mirror, inwards), 0.02f);

    must(world.detach(mirror));
    run(3);
    EXPECT_NEAR(bounds_of(picture(mirror)).min.y, 0, 0.025f);
    must(world.despawn(mirror));
    EXPECT_NEAR(bounds_of(picture(car)).max.x, whole.max.x, 0.01f);
}

TEST_F(Parts, part_from_nodes_stays_where_it_was_put_until_its_nodes_change) {
    DetachablePart desc{.vehicle = car, .nodes{"MirrorLeft"}};
    const Entity mirror = spawn({.transform = Transform3D{{0, 2, 0}}, .part = desc});
    desc.mass = 2;
    must(world.set(mirror, {.part = desc}));
    EXPECT_TRUE(near(state(mirror).position, {0, 2, 0}, 1e-5f));
    desc.nodes = {"MirrorRight"};
    must(world.set(mirror, {.part = desc}));
    EXPECT_LT(state(mirror).position.x, -0.8f);
}

TEST_F(Parts, every_phase_is_in_the_hash_and_comes_back_from_a_snapshot) {
    add_door();
    std::vector<std::uint64_t> hashes;
    std::vector<Snapshot> moments;
    for (const float speed : {0.0f, 4.0f, 4.0f, 12.0f}) {
        hit_door(speed);
        world.save(moments.emplace_back());
        run(0.5f);
        hashes.push_back(world.hash());
    }
    for (std::size_t i = 0; i < moments.size(); ++i) {
        Yard other;
        must(other.world.restore(moments[i]));
        other.run(0.5f);
        EXPECT_EQ(other.world.hash(), hashes[i]) << i;
    }
}

} // namespace
} // namespace crumple::test
