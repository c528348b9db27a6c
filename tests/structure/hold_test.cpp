// A structure against bodies on joints.
#include "structure/lab.hpp"

namespace crumple::test {
namespace {

const SoftBody always_awake{.mode = SoftMode::always};
constexpr Vec3 gate_place{0, 1, 0.1f};

Entity hang_gate(Lab& lab, float mass, const Joint& joint) {
    return lab.spawn({.transform = Transform3D{gate_place},
                      .body = Body{.shape = BoxShape{{2, 0.9f, 0.1f}}, .mass = mass},
                      .joint = joint});
}

/// On the car's right. The car turns it by a negative angle.
Joint gate_hinge(std::optional<Vec2> limits = {}) {
    return {.kind = JointKind::hinge, .anchor = {-2, 0, 0}, .limits = limits};
}

TEST(StructureHold, a_free_hinge_costs_the_car_only_the_gates_share_of_its_momentum) {
    Lab lab;
    const Entity gate = hang_gate(lab, 50, gate_hinge());
    const Entity car = lab.send_car(15, always_awake);
    lab.run(0.15f);
    // The gate's moment of 267 kg m² is 212 kg at the car's nearer corner, and 32 kg at its farther one.
    EXPECT_THAT(lab.state(car).linear_velocity.z,
                testing::AllOf(testing::Gt(15.0f * 1500 / 1712 - 0.5f), testing::Lt(14.7f)));
    EXPECT_LT(must(lab.world.joint_state(gate)).angle, -0.6f);
    EXPECT_LT(must(lab.world.joint_state(gate)).distance, 0.01f);
}

TEST(StructureHold, a_light_gate_that_is_hit_in_a_way_that_its_joint_forbids_is_a_wall) {
    const std::array joints{
        gate_hinge(Vec2{0, 1.5f}),
        gate_hinge(Vec2{-0.1f, 0}),
        Joint{.kind = JointKind::hinge, .anchor = {-2, 0, 0}, .friction_torque = 1e7f},
        Joint{.kind = JointKind::slider, .axis = {1, 0, 0}},
        Joint{.kind = JointKind::ball, .anchor = {0, 0.9f, 0}, .limits = Vec2{-0.01f, 0.01f}, .cone_limit = 0.01f},
        Joint{.kind = JointKind::slider, .axis = {0, 0, 1}, .limits = Vec2{-1, 0.2f}}};
    for (std::size_t i = 0; i < joints.size(); ++i) {
        SCOPED_TRACE(i);
        Lab lab;
        const Entity gate = hang_gate(lab, 10, joints[i]);
        const Entity car = lab.send_car(15);
        lab.run(0.3f);
        EXPECT_LT(lab.foremost(car), 0.3f);
        EXPECT_LT(lab.state(car).linear_velocity.z, 0);
        EXPECT_GT(lab.structure(car).crush, 0.4f);
        EXPECT_LT(lab.state(gate).position.z, gate_place.z + 0.25f);
    }
}

TEST(StructureHold, a_ball_joint_swings_freely_inside_its_cone) {
    Lab lab;
    hang_gate(lab, 10, {.kind = JointKind::ball, .anchor = {0, 0.9f, 0}, .cone_limit = 2.5f});
    const Entity car = lab.send_car(15, always_awake);
    lab.run(0.06f);
    EXPECT_GT(lab.state(car).linear_velocity.z, 14);
}

TEST(StructureHold, a_buffer_on_a_spring_stops_a_car_within_the_stroke_that_its_energy_allows) {
    for (const float stiffness : {1e5f, 1e6f, 1e7f, 1e8f}) {
        Lab lab;
        const Entity buffer = hang_gate(lab, 50, {.kind = JointKind::slider, .axis = {0, 0, 1}});
        lab.spawn({.transform = Transform3D{gate_place + Vec3{0, 0, 8}},
                   .body = Body{.kind = BodyKind::fixed, .shape = SphereShape{0.1f}},
                   .joint = Joint{
                       .kind = JointKind::spring, .other = buffer, .other_anchor = Vec3{}, .stiffness = stiffness}});
        const Entity car = lab.send_car(15);
        float stroke = 0;
        for (int step = 0; step < 40; ++step) {
            lab.run(1.0f / 60);
            stroke = std::max(stroke, lab.state(buffer).position.z - gate_place.z);
            ASSERT_LT(lab.foremost(car), lab.state(buffer).position.z + 0.3f) << stiffness << " in step " << step;
        }
        EXPECT_LT(stroke, 15 * std::sqrt(1500 / stiffness)) << stiffness;
        EXPECT_THAT(lab.state(car).linear_velocity.z, testing::AllOf(testing::Lt(0), testing::Gt(-15))) << stiffness;
    }
}

TEST(StructureHold, a_spring_that_yields_stops_a_car_with_its_steady_force_and_one_that_breaks_does_not) {
    for (const bool breaks : {false, true}) {
        Lab lab;
        const Entity buffer = hang_gate(lab, 50, {.kind = JointKind::slider, .axis = {0, 0, 1}});
        Joint spring{.kind = JointKind::spring, .other = buffer, .other_anchor = Vec3{}, .stiffness = 1e6f};
        (breaks ? spring.break_force : spring.yield_force) = 6e4f;
        lab.spawn({.transform = Transform3D{gate_place + Vec3{0, 0, 18}},
                   .body = Body{.kind = BodyKind::fixed, .shape = SphereShape{0.1f}},
                   .joint = spring});
        const Entity car = lab.send_car(15, always_awake);
        lab.run(0.1f);
        const float speed = lab.state(car).linear_velocity.z;
        for (int step = 0; step < 12; ++step) {
            lab.run(1.0f / 60);
            ASSERT_LT(lab.foremost(car), lab.state(buffer).position.z + 0.3f) << breaks << " in step " << step;
        }
        EXPECT_EQ(lab.events_of(EventKind::joint_broken).size(), breaks ? 1U : 0U);
        EXPECT_NEAR(speed - lab.state(car).linear_velocity.z, breaks ? 0 : 6e4f * 0.2f / 1550, 0.5f);
    }
}

TEST(StructureHold, a_gate_at_its_stop_still_opens_the_other_way) {
    Lab lab;
    hang_gate(lab, 10, gate_hinge(Vec2{-1.5f, 0}));
    const Entity car = lab.send_car(15, always_awake);
    lab.run(0.1f);
    EXPECT_GT(lab.state(car).linear_velocity.z, 14);
}

TEST(StructureHold, a_hinge_breaks_at_its_stop_under_a_load_that_it_cannot_bear) {
    Lab lab;
    Joint hinge = gate_hinge(Vec2{0, 1.5f});
    hinge.break_force = 60'000;
    hang_gate(lab, 10, hinge);
    const Entity car = lab.send_car(15, always_awake);
    lab.run(0.3f);
    EXPECT_EQ(lab.events_of(EventKind::joint_broken).size(), 1U);
    EXPECT_GT(lab.state(car).linear_velocity.z, 12);
}

TEST(StructureHold, a_plate_on_a_loose_block_passes_the_blow_on_to_it) {
    Lab lab(free_space);
    const Entity block =
        lab.spawn({.transform = Transform3D{{0, 1, 5}}, .body = Body{.mass = 13'500, .inertia = splat(1e5f)}});
    hang_gate(lab, 10, {.other = block});
    const Entity car = lab.send_car(15, always_awake);
    lab.run(0.3f);
    EXPECT_GT(lab.structure(car).crush, 0.4f);
    // They would share 1.5 m/s, and a restitution of 0.2 adds a fifth.
    EXPECT_THAT(lab.state(block).linear_velocity.z, testing::AllOf(testing::Gt(1.45f), testing::Lt(1.9f)));
}

} // namespace
} // namespace crumple::test
