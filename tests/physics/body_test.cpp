#include "physics/stage.hpp"

namespace crumple::physics {
namespace {

Vec3 angular_momentum(const Stage& stage, BodyId id) {
    const Motion motion = stage->motion(id);
    return motion.pose.rotation *
           (stage->def(id).mass.inertia * (inverse(motion.pose.rotation) * motion.angular_velocity));
}

TEST(Body, nothing_damps_or_limits_free_motion) {
    Stage stage;
    const BodyId id = stage.add(box(cube, 1), at({}, {900, 0, 0}, {0, 500, 0}));
    stage.run(120);
    EXPECT_TRUE(near(stage.velocity(id), {900, -2 * standard_gravity, 0}, 1e-3f));
    EXPECT_TRUE(near(stage.spin(id), {0, 500, 0}, 1e-3f));
    EXPECT_NEAR(stage.position(id).y, -standard_gravity * 2 * (2 + dt) / 2, 1e-3f);
}

TEST(Body, a_spin_about_the_middle_axis_flips_over_and_keeps_its_energy_and_momentum) {
    Stage stage(weightless);
    const BodyId id = stage.add(box({0.1f, 0.3f, 0.6f}, 2), at({}, {}, {0.05f, 3, 0}));
    const Vec3 momentum = angular_momentum(stage, id);
    const float energy = dot(momentum, stage.spin(id)) / 2;
    float lowest_up = 1;
    for (int i = 0; i < 3600; ++i) {
        stage.run(1);
        lowest_up = std::min(lowest_up, (stage->motion(id).pose.rotation * Vec3{0, 1, 0}).y);
        ASSERT_NEAR(dot(angular_momentum(stage, id), stage.spin(id)) / 2, energy, 0.005f * energy);
        ASSERT_TRUE(near(angular_momentum(stage, id), momentum, 0.05f * length(momentum)));
    }
    EXPECT_LT(lowest_up, -0.95f);
}

TEST(Body, a_thin_rod_that_tumbles_very_fast_gains_no_energy) {
    Stage stage(weightless);
    const BodyId id = stage.add(box({0.01f, 0.02f, 1}, 1), at({}, {}, {100, 60, 300}));
    const float energy = dot(angular_momentum(stage, id), stage.spin(id));
    stage.run(600);
    EXPECT_NEAR(dot(angular_momentum(stage, id), stage.spin(id)) / energy, 1, 0.05f);
}

TEST(Body, an_impulse_meets_the_given_mass_inertia_and_centre) {
    for (const float mass : {1e-3f, 1500.0f, 1e8f}) {
        Stage stage(weightless);
        BodyDef def = car();
        def.mass = placed(solid_box(mass, {0.01f, 0.02f, 0.04f}),
                          {{0.2f, -0.3f, 0.5f}, rotation_about(normalized(Vec3{1, 2, 3}), 1)});
        const Pose pose{{5, 6, 7}, rotation_about({0, 0, 1}, 0.7f)};
        const BodyId id = stage.add(def, {pose});
        const Vec3 impulse = Vec3{1, 2, -1} * mass;
        const Vec3 arm{0.5f, 0, 0.25f};
        stage->apply_impulse(id, impulse, pose * def.mass.center + arm);
        EXPECT_TRUE(near(stage.velocity(id), {1, 2, -1}, 1e-5f));
        EXPECT_TRUE(near(angular_momentum(stage, id) / mass, cross(arm, impulse) / mass, 1e-4f));
    }
}

TEST(Body, it_turns_about_its_centre_of_mass_and_collides_where_its_collider_is) {
    for (const Vec3 center : {Vec3{0, -0.3f, 0}, Vec3{0.1f, -0.5f, 0.4f}}) {
        BodyDef def = car();
        def.colliders[0].pose.position = {0, -0.3f, 0};
        def.mass.center = center;
        Stage stage;
        stage.add_ground();
        const BodyId resting = stage.add(def, at({0, 1, 0}));
        const BodyId flying = stage.add(def, at({0, 100, 0}, {}, {0, 0, 2}));
        stage.run(90);
        EXPECT_TRUE(near(stage.position(resting), {0, 0.8f, 0}, 0.005f));
        EXPECT_TRUE(near(stage->bounds(resting).max, {0.9f, 1, 2.2f}, 0.01f));
        EXPECT_NEAR((stage->motion(flying).pose * center).x, center.x, 1e-4f);
    }
}

TEST(Body, a_new_centre_of_mass_leaves_the_pose_and_every_points_velocity) {
    Stage stage(weightless);
    const Motion before{{{1, 2, 3}, rotation_about({0, 1, 0}, 1)}, {4, 0, 0}, {0, 2, 1}};
    const BodyId id = stage.add(car(), before);
    BodyDef def = car();
    def.mass.center = {0, 0, 1};
    stage->change_body(id, def);
    EXPECT_TRUE(near(stage.position(id), before.pose.position, 1e-6f));
    const Vec3 arm = before.pose.rotation * def.mass.center;
    EXPECT_TRUE(near(stage.velocity(id), before.linear_velocity + cross(before.angular_velocity, arm), 1e-6f));
}

TEST(Body, a_new_shape_takes_effect_on_a_body_at_rest) {
    Stage stage({.sleeping = false});
    stage.add_ground();
    const BodyId id = stage.add(box(cube, 10), at({0, 0.5f, 0}));
    stage.run(30);
    stage->change_body(id, box({0.5f, 0.2f, 0.5f}, 10));
    stage.run(60);
    EXPECT_NEAR(stage.position(id).y, 0.2f, 0.005f);
}

TEST(Body, friction_is_the_product_of_the_two_sides) {
    Stage stage;
    stage.add_ground({.friction = 0.8f});
    const BodyId id = stage.add(car({.friction = 0.5f}), at({0, 0.5f, 0}, {0, 0, 10}));
    stage.run(60);
    EXPECT_NEAR(stage.velocity(id).z, 10 - 0.4f * standard_gravity, 0.02f);
}

TEST(Body, restitution_is_the_greater_of_the_two_sides) {
    Stage stage(weightless);
    stage.add_wall(3, {.restitution = 0.6f});
    const BodyId id = stage.add(body_of(SphereShape{}, 1, {.restitution = 0.2f}), at({}, {0, 0, 10}));
    stage.run(30);
    EXPECT_TRUE(near(stage.velocity(id), {0, 0, -6}, 0.01f));
}

TEST(Body, a_frictionless_box_slides_over_a_dense_mesh_without_loss_or_hop) {
    for (const bool fast_collisions : {true, false}) {
        Stage stage({.fast_collisions = fast_collisions});
        stage.add(body_of(flat_mesh(24, 280, 0.25f)));
        const BodyId id = stage.add(car({.friction = 0}), at({-1, 0.5f, -31}, {1, 0, 30}));
        for (int i = 0; i < 120; ++i) {
            stage.run(1);
            ASSERT_NEAR(stage.position(id).y, 0.5f, 0.005f);
        }
        EXPECT_TRUE(near(stage.velocity(id), {1, 0, 30}, 0.1f));
        EXPECT_NEAR(stage.position(id).z, 29, 0.1f);
    }
}

TEST(Body, layers_and_ignoring_let_a_body_through) {
    Stage stage;
    BodyDef floor = box({20, 1, 20});
    floor.layer = 3;
    floor.collides_with = ~(1U << 5);
    const BodyId ground = stage.add(floor, at({0, -1, 0}));
    std::vector<BodyDef> defs(4, box(cube, 1));
    defs[1].layer = 5;
    defs[2].collides_with = ~(1U << 3);
    defs[3].ignored = ground;
    float x = 0;
    for (const BodyDef& def : defs) {
        stage.add(def, at({x += 2, 1, 0}));
    }
    stage.run(90);
    EXPECT_NEAR(stage.position(1).y, 0.5f, 0.005f);
    for (const BodyId id : {2, 3, 4}) {
        EXPECT_NEAR(stage.velocity(id).y, -1.5f * standard_gravity, 1e-3f) << id;
    }
}

TEST(Body, a_kinematic_platform_carries_its_load_however_slowly) {
    for (const float speed : {0.002f, 1.0f}) {
        Stage stage;
        BodyDef deck = body_of(flat_mesh(2, 2, 2));
        deck.kind = BodyKind::kinematic;
        const BodyId platform = stage.add(deck, at({}, {speed, 0, 0}));
        const BodyId load = stage.add(box(cube, 10), at({0, 0.5f, 0}, {speed, 0, 0}));
        stage.run(300);
        EXPECT_NEAR(stage.position(platform).x, 5 * speed, 1e-4f);
        EXPECT_NEAR(stage.position(load).x, 5 * speed, 2e-3f);
    }
}

TEST(Sleep, a_stack_falls_asleep_and_wakes_when_its_support_goes) {
    Stage stage;
    const BodyId ground = stage.add_ground();
    BodyId top = 0;
    for (int i = 0; i < 6; ++i) {
        top = stage.add(box(cube, 10), at({0, 0.5f + static_cast<float>(i), 0}));
    }
    stage.run(240);
    EXPECT_FALSE(stage->is_awake(top));
    EXPECT_TRUE(near(stage.position(top), {0, 5.5f, 0}, 0.03f));
    stage->remove_body(ground);
    stage.run(60);
    EXPECT_NEAR(stage.velocity(top).y, -standard_gravity, 0.2f);
}

TEST(Sleep, a_slow_drift_stays_awake_and_a_slower_one_sleeps) {
    Stage stage(weightless);
    const BodyId drifting = stage.add(car(), at({}, {0.007f, 0, 0}));
    const BodyId turning = stage.add(car(), at({10, 0, 0}, {}, {0, 0.005f, 0}));
    const BodyId still = stage.add(car(), at({20, 0, 0}, {0.003f, 0, 0}));
    stage.run(300);
    EXPECT_TRUE(stage->is_awake(drifting));
    EXPECT_TRUE(stage->is_awake(turning));
    EXPECT_FALSE(stage->is_awake(still));
    stage->configure({.gravity = {}, .sleeping = false});
    stage.run(60);
    EXPECT_TRUE(stage->is_awake(still));
}

TEST(Sleep, a_still_body_stays_awake_under_one_that_moves) {
    Stage stage;
    stage.add_ground();
    const BodyId below = stage.add(car(), at({0, 0.5f, 0}));
    stage.add(box(splat(0.2f), 10, {.friction = 0}), at({0, 1.2f, -1.5f}, {0, 0, 1}));
    for (int i = 0; i < 120; ++i) {
        stage.run(1);
        ASSERT_TRUE(stage->is_awake(below));
    }
}

TEST(Growth, a_scene_takes_a_hundred_thousand_bodies) {
    Stage stage;
    const BodyDef crate = box(cube, 1);
    for (int row = 0; row < 250; ++row) {
        for (int column = 0; column < 400; ++column) {
            stage.add(crate, at({2 * static_cast<float>(column), 0, 2 * static_cast<float>(row)}));
        }
    }
    EXPECT_EQ(stage->cast_ray({{798, 5, 498}}).value().body, 99'999U);
    stage.run(1);
    EXPECT_FLOAT_EQ(stage.velocity(99'999).y, -standard_gravity * dt);
}

TEST(Growth, bodies_can_come_and_go_for_ever_between_two_steps) {
    Stage stage;
    const BodyDef wall = box(cube);
    const BodyDef crate = box(cube, 1);
    for (int round = 0; round < 100; ++round) {
        for (BodyId id = 0; id < 250; ++id) {
            stage->add_body(id, round % 10 < 5 ? wall : crate, at({2 * static_cast<float>(id), 0, 0}));
        }
        ASSERT_EQ(stage->cast_ray({{20, 5, 0}}).value().body, 10U);
        for (BodyId id = 0; id < 250; ++id) {
            stage->remove_body(id);
        }
    }
    EXPECT_FALSE(stage->cast_ray({{20, 5, 0}}));
    EXPECT_TRUE(stage->moving_bodies().empty());
}

} // namespace
} // namespace crumple::physics
