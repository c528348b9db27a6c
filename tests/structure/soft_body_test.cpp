#include "structure/lab.hpp"

namespace crumple::test {
namespace {

constexpr BoxShape cube;
const SoftBody metal{.mode = SoftMode::always};
const SoftBody rubber{.material = SoftMaterial::rubber};
const SoftBody jelly{.material = SoftMaterial::jelly};

float impulse_between(Lab& lab, Entity a, Entity b) {
    float sum = 0;
    for (const Contact& contact : lab.world.contacts()) {
        sum += std::minmax(a, b) == std::minmax(contact.a, contact.b) ? contact.impulse : 0;
    }
    return sum;
}

TEST(SoftBody, keeps_only_the_nodes_of_its_shape) {
    Lab lab;
    const SoftBody fine{.resolution = {{11, 11, 11}}};
    const CompoundShape ell{
        {{BoxShape{{0.5f, 0.1f, 0.5f}}, {0, -0.4f, 0}}, {BoxShape{{0.1f, 0.5f, 0.5f}}, {-0.4f, 0, 0}}}};
    EXPECT_EQ(lab.structure(lab.add_soft(cube, 100, {0, 1, 0}, fine)).nodes, 11U * 11 * 11);
    EXPECT_EQ(lab.structure(lab.add_soft(ell, 100, {3, 1, 0}, fine)).nodes, (11U * 3 + 8 * 3) * 11);
    const std::uint32_t ball = lab.structure(lab.add_soft(SphereShape{}, 100, {6, 1, 0}, fine)).nodes;
    EXPECT_GT(ball, 524U); // A ball fills π/6 of its box.
    EXPECT_LT(ball, 1100U);
}

TEST(SoftBody, rests_on_its_shape_and_not_on_its_grid) {
    for (const Shape& shape : {Shape(SphereShape{}), Shape(CylinderShape{}), Shape(cube)}) {
        Lab lab;
        const Entity body = lab.add_soft(shape, 100, {0, 0.5f, 0}, metal);
        lab.run(1);
        EXPECT_NEAR(lab.state(body).position.y, 0.5f, 0.01f) << shape.index();
    }
}

TEST(SoftBody, sheet_metal_keeps_its_dents_where_rubber_and_jelly_spring_back) {
    const auto dent_after_fall = [](const SoftBody& soft, float speed) {
        Lab lab(free_space);
        const Entity body = lab.add_soft(cube, 300, {0, 0.8f, 0}, soft);
        must(lab.world.set_velocity(body, {0, -speed, 0}));
        float deepest = 0;
        for (int step = 0; step < 360; ++step) {
            lab.step();
            deepest = std::max(deepest, lab.structure(body).crush);
        }
        EXPECT_GT(deepest, 0.02f);
        return lab.structure(body).crush / deepest;
    };
    EXPECT_GT(dent_after_fall({}, 12), 0.8f);
    EXPECT_LT(dent_after_fall(rubber, 8), 0.02f);
    EXPECT_LT(dent_after_fall(jelly, 4), 0.05f);
}

TEST(SoftBody, crushes_at_its_strength) {
    // A plastic bar stops when the work of its strength over the crush has used up its energy. The dampers add at most
    // a quarter to the force, and the nodes that are stopped dead take some more.
    constexpr float strength = 1e5f;
    constexpr float ideal_crush = 1000 * square(6) / 2 / strength;
    Lab lab(free_space);
    const Entity body = lab.add_soft(cube, 1000, {0, 0.8f, 0}, {.strength = strength, .hardening = 0});
    must(lab.world.set_velocity(body, {0, -6, 0}));
    lab.run(1);
    const float shortening = lab.offset_near(body, {0, -0.5f, 0}).y - lab.offset_near(body, {0, 0.5f, 0}).y;
    EXPECT_LT(shortening, ideal_crush);
    EXPECT_GT(shortening, 0.5f * ideal_crush);
}

TEST(SoftBody, sags_by_its_stiffness) {
    // A column under its own weight shortens by ρ g h² / 2E. Friction at its foot stiffens it a little.
    constexpr float stiffness = 2e5f;
    constexpr float expected = 1000 * standard_gravity / (2 * stiffness);
    Lab lab;
    const Entity body =
        lab.add_soft(cube, 1000, {0, 0.5f, 0}, {.material = SoftMaterial::jelly, .stiffness = stiffness, .damping = 1});
    lab.run(3);
    const float sag = lab.offset_near(body, {0, -0.5f, 0}).y - lab.offset_near(body, {0, 0.5f, 0}).y;
    EXPECT_NEAR(sag, expected, 0.1f * expected);
}

TEST(SoftBody, breaks_beams_that_are_drawn_too_far) {
    const auto broken = [](float break_strain) {
        Lab lab(free_space);
        lab.spawn({.transform = Transform3D{{0, 10, 1}},
                   .body = Body{.kind = BodyKind::fixed, .shape = BoxShape{{0.05f, 2, 0.5f}}}});
        const Entity bar = lab.add_soft(BoxShape{{1.5f, 0.2f, 0.2f}}, 300, {0, 10, 0}, {.break_strain = break_strain});
        must(lab.world.set_velocity(bar, {0, 0, 25}));
        lab.run(1);
        return lab.structure(bar).broken_beams;
    };
    EXPECT_GT(broken(0.1f), broken(1.4f) + 10);
}

TEST(SoftBody, idles_for_a_minute_without_yielding) {
    for (const float mass : {1500.0f, 15.0f}) {
        Lab lab;
        const Entity body =
            lab.add_soft(cube, mass, {0, 0.5f, 0}, {.mode = SoftMode::always, .resolution = {{4, 4, 4}}});
        lab.run(60);
        EXPECT_EQ(lab.structure(body).energy.plastic, 0);
        EXPECT_TRUE(near(lab.state(body).position, {0, 0.5f, 0}, 1e-3f));
    }
}

TEST(SoftBody, keeps_momentum_and_gains_no_energy_against_one_ten_times_as_heavy) {
    for (const SoftBody& soft : {SoftBody{}, rubber, jelly}) {
        Lab lab(free_space);
        const Entity light = lab.add_soft(cube, 500, {0.3f, 50.2f, -1.5f}, soft);
        const Entity heavy = lab.add_soft(BoxShape{{1, 0.6f, 0.8f}}, 5000, {0, 50, 0}, soft);
        must(lab.world.set_velocity(light, {0, 0, 10}));
        const auto mechanical = [&](Entity body) {
            return lab.structure(body).energy.kinetic + lab.structure(body).energy.elastic;
        };
        const float start = mechanical(light);
        for (int step = 0; step < 60; ++step) {
            lab.step();
            ASSERT_TRUE(near(lab.momentum(light) + lab.momentum(heavy), {0, 0, 5000}, 5));
            ASSERT_LE(mechanical(light) + mechanical(heavy), start * 1.001f);
        }
        EXPECT_GT(lab.state(heavy).linear_velocity.z, 0.8f);
        EXPECT_NEAR(total(lab.structure(light).energy) + total(lab.structure(heavy).energy), start, 0.05f * start);
    }
}

TEST(SoftBody, neither_jumps_nor_changes_momentum_when_it_wakes_or_settles) {
    Lab lab(free_space);
    const Entity body = lab.add_soft(BoxShape{{0.5f, 0.4f, 1}}, 500, {0, 50, 0}, {});
    const Entity ram = lab.spawn({.transform = Transform3D{{0.4f, 50, 3}}, .body = Body{.shape = cube, .mass = 800}});
    must(lab.world.set_velocity(body, {0, 0, 12}, {0, 0, 1}));
    int changes = 0;
    for (int step = 0; step < 90; ++step) {
        const EntityState before = lab.state(body);
        const StructureState was = lab.structure(body);
        lab.step();
        ASSERT_TRUE(near(lab.momentum(body) + lab.momentum(ram), {0, 0, 6000}, 6));
        if (lab.structure(body).awake != was.awake && impulse_between(lab, body, ram) == 0) {
            ++changes;
            const Vec3 arm = before.position - before.center_of_mass;
            const Vec3 velocity = before.linear_velocity + cross(before.angular_velocity, arm);
            EXPECT_TRUE(near(lab.state(body).position, before.position + velocity / 60, 0.003f));
            EXPECT_TRUE(near(lab.state(body).linear_velocity, before.linear_velocity, 1e-3f));
            EXPECT_NEAR(lab.structure(body).energy.kinetic, was.energy.kinetic, 0.002f * was.energy.kinetic);
        }
    }
    EXPECT_GE(changes, 1);
    EXPECT_GT(lab.structure(body).crush, 0.03f);
    EXPECT_FALSE(lab.structure(body).awake);
}

TEST(SoftBody, holds_and_slides_by_friction) {
    const auto slide = [](float friction) {
        constexpr float slope = radians(20);
        Lab lab({.gravity = Vec3{0, -std::cos(slope), std::sin(slope)} * standard_gravity, .sleeping = false});
        const Entity body = lab.spawn({.transform = Transform3D{{0, 0.25f, 0}},
                                       .body = Body{.shape = BoxShape{{0.5f, 0.25f, 0.5f}}, .friction = friction},
                                       .soft_body = rubber});
        lab.run(2);
        return lab.state(body).linear_velocity.z;
    };
    EXPECT_NEAR(slide(0.6f), 0, 0.005f);
    EXPECT_NEAR(slide(0.2f), 2 * standard_gravity * (std::sin(radians(20)) - 0.2f * std::cos(radians(20))), 0.06f);
}

TEST(SoftBody, carries_and_is_carried_by_rigid_and_soft_bodies) {
    Lab lab;
    const Entity plank =
        lab.spawn({.transform = Transform3D{{0, 0.1f, 0}}, .body = Body{.shape = BoxShape{{1, 0.1f, 1}}, .mass = 100}});
    const Entity lower = lab.add_soft(cube, 400, {0, 0.7f, 0}, rubber);
    const Entity upper = lab.add_soft(cube, 200, {0, 1.7f, 0}, rubber);
    const Entity crate =
        lab.spawn({.transform = Transform3D{{0, 2.45f, 0}}, .body = Body{.shape = BoxShape{splat(0.25f)}, .mass = 50}});
    lab.run(4);
    EXPECT_TRUE(near(lab.state(crate).position, {0, 2.44f, 0}, 0.03f));
    constexpr float per_kg = standard_gravity / 60;
    EXPECT_NEAR(impulse_between(lab, upper, crate), 50 * per_kg, 5 * per_kg);
    EXPECT_NEAR(impulse_between(lab, lower, upper), 250 * per_kg, 25 * per_kg);
    EXPECT_NEAR(impulse_between(lab, plank, lower), 650 * per_kg, 65 * per_kg);
}

TEST(SoftBody, rides_a_kinematic_deck) {
    Lab lab;
    const Entity deck = lab.spawn({.transform = Transform3D{{0, 1, 0}},
                                   .body = Body{.kind = BodyKind::kinematic, .shape = BoxShape{{3, 0.1f, 3}}}});
    const Entity body = lab.add_soft(BoxShape{{0.5f, 0.2f, 0.5f}}, 100, {0, 1.3f, 0}, rubber);
    must(lab.world.set_velocity(deck, {1, 0.5f, 0}));
    lab.run(3);
    EXPECT_TRUE(near(lab.state(body).linear_velocity, {1, 0.5f, 0}, 0.03f));
}

TEST(SoftBody, does_not_push_a_crate_through_a_wall) {
    Lab lab;
    lab.add_wall();
    const Entity crate = lab.spawn(
        {.transform = Transform3D{{0, 0.4f, -0.45f}}, .body = Body{.shape = BoxShape{splat(0.4f)}, .mass = 60}});
    const Entity body = lab.add_soft(BoxShape{{0.8f, 0.4f, 1}}, 1000, {0, 0.4f, -2.5f}, metal);
    must(lab.world.set_velocity(body, {0, 0, 12}));
    lab.run(1);
    EXPECT_NEAR(lab.state(crate).position.z, -0.4f, 0.1f);
    EXPECT_LT(lab.foremost(body), -0.3f);
    EXPECT_GT(lab.structure(body).crush, 0.05f);
}

TEST(SoftBody, hangs_from_a_joint_and_obeys_its_layers) {
    Lab lab;
    const Entity hanging = lab.add_soft(cube, 100, {0, 5, 0}, rubber);
    must(lab.world.set(hanging, {.joint = Joint{.kind = JointKind::ball, .anchor = {0, 1, 0}}}));
    const Entity falling =
        lab.spawn({.transform = Transform3D{{5, 0.6f, 0}}, .body = Body{.collides_with = 0}, .soft_body = rubber});
    lab.run(2);
    EXPECT_TRUE(near(lab.state(hanging).position, {0, 5, 0}, 0.01f));
    EXPECT_NEAR(lab.state(falling).linear_velocity.y, -2 * standard_gravity, 0.01f);
}

TEST(SoftBody, a_push_between_steps_shows_in_the_pulse_as_a_steady_force) {
    Lab lab(free_space);
    const Entity body = lab.add_soft(cube, 100, {0, 50, 0}, jelly);
    lab.step();
    must(lab.world.apply_impulse(body, {0, 0, 200}));
    lab.step();
    const std::vector<PulseSample> pulse = lab.structure(body).pulse;
    ASSERT_GT(pulse.size(), 3);
    for (std::size_t i = 0; i < pulse.size(); ++i) {
        EXPECT_NEAR(pulse[i].velocity.z, 2 * static_cast<float>(i + 1) / static_cast<float>(pulse.size()), 1e-3f);
    }
}

TEST(SoftBody, follows_calls_that_move_it) {
    Lab lab(free_space);
    const Entity body = lab.add_soft(cube, 100, {0, 50, 0}, jelly);
    lab.step();
    must(lab.world.set(body, {.transform = Transform3D{{9, 20, 0}, about_face}}));
    must(lab.world.apply_impulse(body, {0, 0, 200}));
    lab.run(1);
    EXPECT_TRUE(near(lab.state(body).position, {9, 20, 2}, 1e-3f));
    EXPECT_TRUE(near(lab.state(body).rotation * Vec3{0, 0, 1}, {0, 0, -1}, 1e-3f));
    EXPECT_EQ(must(lab.world.raycast({{9, 30, 2}})).entity, body);
}

} // namespace
} // namespace crumple::test
