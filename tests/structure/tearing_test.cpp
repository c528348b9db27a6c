// Cars that tear in two.
#include "lab.hpp"
#include "scenes/derby.hpp"
#include "support/files.hpp"
#include "support/picture.hpp"
#include "world/simulation.hpp"

#include <crumple/recorder.hpp>

namespace crumple::test {
namespace {

const float sedan_mass = VehicleDesc{}.mass;

rig::Assembly sedan_with_structure() {
    rig::Assembly car = scenes::sedan_with_three_parts();
    car.body.soft_body = SoftBody{};
    return car;
}

/// A car that slides along +Z at a pole 254 mm thick, which stands at z = 0.
struct PoleCrash : Lab {
    static constexpr float pole_radius = 0.127f;
    Entity car, pole;

    explicit PoleCrash(float speed, const rig::Assembly& model = sedan_with_structure(), float yaw = pi / 2,
                       float x = 0, const WorldConfig& config = {}, const Execution& execution = {})
        : Lab(config, execution), pole(add_post(pole_radius)) {
        const Pose start{{x, -model.ground, -3}, rotation_about({0, 1, 0}, yaw)};
        car = must(rig::spawn(world, "Car", model, start)).body;
        must(world.set_velocity(car, {0, 0, speed}));
    }

    bool is_torn() { return !events_of(EventKind::body_torn).empty(); }

    /// Steps until it tears, and gives the new piece.
    Entity tear() {
        for (int frame = 0; frame < 30 && !is_torn(); ++frame) {
            step();
        }
        return events_of(EventKind::body_torn).at(0).entity;
    }

    /// Whether the car has metal on all four sides of the pole, at the height of its origin.
    bool surrounds_pole(Entity piece) {
        const physics::Scene& scene = *world::Access::of(world).scene;
        const Vec3 axis{state(pole).position.x, state(piece).position.y - 0.15f, state(pole).position.z};
        return std::ranges::all_of(std::array<Vec3, 4>{{{1, 0, 0}, {-1, 0, 0}, {0, 0, 1}, {0, 0, -1}}}, [&](Vec3 way) {
            const auto hit = scene.cast_ray_at(piece.index, {axis + way * 5, -way, 5 - pole_radius});
            return hit.has_value();
        });
    }

    /// Of the entities that have rigid bodies, about the world's origin.
    struct Totals {
        float mass = 0, energy = 0;
        Vec3 momentum, angular_momentum;
    };

    Totals totals() {
        const physics::Scene& scene = *world::Access::of(world).scene;
        Totals sum;
        for (const physics::BodyId id : scene.moving_bodies()) {
            const auto [pose, velocity, spin] = scene.motion(id);
            const MassProperties mass = placed(scene.def(id).mass, pose);
            sum.mass += mass.mass;
            sum.momentum += velocity * mass.mass;
            sum.angular_momentum += cross(mass.center, velocity) * mass.mass + mass.inertia * spin;
            sum.energy += (mass.mass * length_squared(velocity) + dot(spin, mass.inertia * spin)) / 2 -
                          mass.mass * dot(world.config().gravity, mass.center);
        }
        return sum;
    }

    /// The area of the body's own model, in m².
    float drawn_area(Entity piece) {
        float area = 0;
        for (const Mesh& mesh : std::ranges::find(world.drawables(), piece, &Drawable::entity)->model->meshes) {
            for (std::size_t i = 0; i < mesh.indices.size(); i += 3) {
                const auto corner = [&](std::size_t n) { return mesh.positions[mesh.indices[i + n]]; };
                area += length(cross(corner(1) - corner(0), corner(2) - corner(0))) / 2;
            }
        }
        return area;
    }

    std::size_t drawn_count(Entity piece) { return solid_drawables(world, piece).size(); }
};

void expect_to_tear_at_the_pole(const rig::Assembly& model, const WorldConfig& config = {}) {
    PoleCrash crash(140 * kmh, model, pi / 2, 0, config);
    const PoleCrash::Totals start = crash.totals();
    const Entity offcut = crash.tear();
    float energy = crash.totals().energy;
    EXPECT_LT(energy, start.energy);
    EXPECT_NEAR(crash.totals().mass, start.mass, 1e-4f * start.mass);
    for (int frame = 0; frame < 60; ++frame) {
        crash.step();
        // A structure that is awake has a ghost for a collider, and energy in its beams.
        if (!crash.structure(crash.car).awake && !crash.structure(offcut).awake) {
            EXPECT_FALSE(crash.surrounds_pole(crash.car) || crash.surrounds_pole(offcut)) << frame;
            EXPECT_LT(crash.totals().energy, energy + 0.01f * start.energy) << frame;
            energy = std::min(energy, crash.totals().energy);
        }
        EXPECT_LT(std::max(crash.state(crash.car).center_of_mass.y, crash.state(offcut).center_of_mass.y), 2.5f);
    }
    EXPECT_EQ(crash.events_of(EventKind::body_torn).size(), 1U);
}

TEST(Tearing, a_pole_from_the_side_at_140_kmh_tears_a_car_and_ends_inside_neither_piece) {
    expect_to_tear_at_the_pole(sedan_with_structure());
}

TEST(Tearing, a_car_that_is_crushed_as_a_rigid_body_tears_too) {
    expect_to_tear_at_the_pole(sedan_with_structure(), {.max_awake_structures = 0});
}

TEST(Tearing, a_car_needs_no_damage_model_to_tear) {
    rig::Assembly bare = sedan_with_structure();
    bare.body.damage.reset();
    expect_to_tear_at_the_pole(bare);
}

TEST(TearingRealData, rigged_cars_tear_too) {
    REQUIRE_REAL_DATA();
    for (const rig::Assembly& model : must(scenes::derby_models(data_path("")))) {
        SCOPED_TRACE(model.body.mesh_renderer->model);
        expect_to_tear_at_the_pole(model);
    }
}

TEST(Tearing, the_crashes_that_cars_are_tested_in_leave_them_in_one_piece) {
    for (const auto& [speed, yaw] : {std::pair(32.0f, pi / 2), {32.0f, radians(75)}, {64.0f, 0.0f}, {80.0f, pi}}) {
        PoleCrash crash(speed * kmh, sedan_with_structure(), yaw);
        crash.run(0.7f);
        EXPECT_GT(crash.structure(crash.car).crush, 0.1f);
        EXPECT_FALSE(crash.is_torn()) << speed;
    }
}

TEST(Tearing, a_wall_flattens_a_car_and_does_not_tear_it) {
    for (const float yaw : {0.0f, pi / 4, pi / 2}) {
        PoleCrash crash(140 * kmh, sedan_with_structure(), yaw);
        must(crash.world.despawn(crash.pole));
        crash.add_wall();
        crash.run(0.3f);
        EXPECT_GT(crash.structure(crash.car).crush, 0.3f);
        EXPECT_FALSE(crash.is_torn()) << yaw;
    }
}

TEST(Tearing, cars_that_meet_at_full_throttle_in_a_derby_stay_in_one_piece) {
    World world = must(World::create());
    scenes::Derby derby = must(scenes::Derby::spawn(world, std::array{sedan_with_structure()}, 4));
    for (int frame = 0; frame < 360; ++frame) {
        must(derby.drive(world));
        must(world.step());
        ASSERT_EQ(std::ranges::count(world.events(), EventKind::body_torn, &Event::kind), 0);
    }
    for (const Entity car : derby.cars()) {
        EXPECT_GT(must(world.structure(car)).crush, 0.05f);
    }
}

// The shape is given here, so that nothing but the tear acts.
TEST(Tearing, a_section_that_is_drawn_apart_parts_and_keeps_mass_momenta_and_energy) {
    PoleCrash crash(0, sedan_with_structure(), 1, 20, free_space);
    must(crash.world.set_velocity(crash.car, {3, 1, -7}, {0.5f, 2, -1}));
    world::Simulation& sim = world::Access::of(crash.world);
    const deform::Lattice straight = sim.state.damage.shape(crash.car.index, sim.entities.def(crash.car.index));
    std::vector<Vec3> offsets(straight.offsets().size());
    straight.grid().all_nodes().for_each([&](deform::Index3 node) {
        offsets[straight.grid().number(node)].z = node[2] <= 4 ? -1.2f * straight.grid().cell_size().z : 0;
    });
    sim.state.damage.bodies.edit(crash.car.index).lattice = straight.with_offsets(offsets);
    sim.state.structures.crushes = {{.a = crash.car.index, .b = crash.car.index, .normal = {1, 0, 0}, .depth = 1}};
    const PoleCrash::Totals before = crash.totals();
    sim.tearing.step();

    ASSERT_TRUE(crash.is_torn());
    const PoleCrash::Totals after = crash.totals();
    EXPECT_NEAR(after.mass, before.mass, 0.01f);
    EXPECT_TRUE(near(after.momentum, before.momentum, 1e-4f * length(before.momentum)));
    EXPECT_TRUE(near(after.angular_momentum, before.angular_momentum, 1e-4f * length(before.angular_momentum)));
    EXPECT_LE(after.energy, before.energy * 1.0001f);
}

TEST(Tearing, each_piece_has_its_share_of_the_mass_the_mesh_the_wheels_and_the_parts) {
    rig::Assembly model = sedan_with_structure();
    model.body.damage->overrides.wheel_break_speed = 1000;
    for (rig::Part& part : model.parts) {
        part.components.part->reach = 0.1f;
    }
    PoleCrash crash(140 * kmh, model);
    const float area = crash.drawn_area(crash.car);
    const Entity offcut = crash.tear();
    EXPECT_EQ(crash.events_of(EventKind::body_torn)[0].other, crash.car);
    EXPECT_NEAR(crash.state(crash.car).mass + crash.state(offcut).mass, sedan_mass, 0.01f);
    EXPECT_NEAR(crash.state(offcut).mass, sedan_mass / 2, sedan_mass / 8);
    EXPECT_NEAR(crash.drawn_area(crash.car) + crash.drawn_area(offcut), area, 1e-3f * area);
    EXPECT_NEAR(crash.drawn_area(offcut), area / 2, area / 5);
    EXPECT_EQ(crash.drawn_count(crash.car), 3U);
    EXPECT_EQ(crash.drawn_count(offcut), 3U);
    for (std::size_t wheel = 0; wheel < 4; ++wheel) {
        EXPECT_NE(crash.damage(crash.car).wheels[wheel].attached, crash.damage(offcut).wheels[wheel].attached);
    }

    const bool keeps_front = crash.damage(crash.car).wheels[0].attached;
    EXPECT_EQ(must(crash.world.name(offcut)), keeps_front ? "Car.rear" : "Car.front");
    must(crash.world.set(offcut, {.transform = Transform3D{{100, 1, 0}}}));
    const auto has_come_along = [&](std::string_view part) {
        return crash.state(must(crash.world.find(part))).position.x > 90;
    };
    EXPECT_EQ(has_come_along("Car.BumperRear"), keeps_front);
    EXPECT_NE(has_come_along("Car.BumperFront"), keeps_front);
}

TEST(Tearing, the_pieces_come_to_rest_and_each_can_be_crushed_again) {
    PoleCrash crash(140 * kmh);
    const std::array pieces{crash.tear(), crash.car};
    must(crash.world.despawn(crash.pole));
    crash.run(20);
    for (const Entity piece : pieces) {
        EXPECT_TRUE(crash.state(piece).sleeping);
    }
    crash.add_wall(90, 130);
    for (float x = 100; const Entity piece : pieces) {
        const float spent = crash.structure(piece).energy.plastic;
        const bool is_front = must(crash.world.name(pieces[0])) == (piece == crash.car ? "Car.rear" : "Car.front");
        must(crash.world.set(piece, {.transform = Transform3D{{x += 10, 0.9f, -3}, is_front ? Quat{} : about_face}}));
        must(crash.world.set_velocity(piece, {0, 0, 15}));
        crash.run(0.6f);
        EXPECT_GT(crash.structure(piece).energy.plastic - spent, 0.3f * crash.state(piece).mass * 15 * 15 / 2);
    }
}

TEST(Tearing, it_repeats_after_a_rollback_on_two_threads_and_from_a_saved_world) {
    PoleCrash crash(140 * kmh);
    Snapshot start;
    crash.world.save(start);
    crash.tear();
    World other = must(World::create({}, {2}));
    EXPECT_TRUE(must(other.restore_bytes(must(crash.world.save_bytes()))).exact);
    crash.step(3);
    must(other.step(3));
    EXPECT_TRUE(must(other.restore_bytes(must(other.save_bytes()))).exact);
    crash.step(20);
    must(other.step(20));
    EXPECT_EQ(other.hash(), crash.world.hash());

    const auto frames = static_cast<std::uint32_t>(crash.world.frame());
    must(crash.world.restore(start));
    EXPECT_EQ(crash.world.entities().size(), 6U);
    crash.step(frames);
    EXPECT_EQ(crash.world.hash(), other.hash());
}

TEST(Tearing, a_repair_makes_the_car_whole_also_once_its_offcut_is_removed) {
    for (const bool removed : {false, true}) {
        PoleCrash crash(140 * kmh);
        const float area = crash.drawn_area(crash.car);
        const Entity offcut = crash.tear();
        crash.step(5);
        EXPECT_TRUE(refused(crash.world.repair(offcut), ErrorCode::component, "has torn off 'Car'"));
        if (removed) {
            must(crash.world.despawn(offcut));
            EXPECT_TRUE(must(crash.world.restore_bytes(must(crash.world.save_bytes()))).exact);
        }
        must(crash.world.reset(crash.car, {.position = Vec3{50, 0.8f, 0}, .yaw = 0, .repair = true}));
        EXPECT_EQ(crash.world.entities().size(), 6U);
        EXPECT_NEAR(crash.state(crash.car).mass, sedan_mass, 0.01f);
        EXPECT_EQ(crash.drawn_area(crash.car), area);
        EXPECT_EQ(crash.drawn_count(crash.car), 5U);
        crash.drive(crash.car, {.throttle = 1}, 3);
        EXPECT_TRUE(near(crash.state(crash.car).rotation * Vec3{0, 0, 1}, {0, 0, 1}, 0.05f));
        EXPECT_GT(crash.telemetry(crash.car).speed, 7);
    }
}

TEST(Tearing, paint_and_tuning_leave_it_torn_and_a_new_structure_does_not) {
    PoleCrash crash(140 * kmh);
    const Entity offcut = crash.tear();
    const float mass = crash.state(crash.car).mass;
    Components components = must(crash.world.components(crash.car));
    components.mesh_renderer->base_color = Color{0, 0, 1};
    components.vehicle->overrides->brake_torque *= 2;
    must(crash.world.set(crash.car, {.mesh_renderer = components.mesh_renderer}));
    must(crash.world.tune(crash.car, *components.vehicle->overrides));
    EXPECT_EQ(crash.state(crash.car).mass, mass);
    EXPECT_TRUE(must(crash.world.restore_bytes(must(crash.world.save_bytes()))).exact);
    EXPECT_TRUE(refused(crash.world.set(offcut, {.soft_body = SoftBody{}}), ErrorCode::component, "has torn off"));

    must(crash.world.set(crash.car, {.soft_body = SoftBody{}}));
    EXPECT_FALSE(crash.world.state(offcut));
    EXPECT_NEAR(crash.state(crash.car).mass, sedan_mass, 0.01f);
}

TEST(Tearing, a_rope_to_the_offcut_breaks_and_one_to_the_other_end_holds) {
    PoleCrash crash(140 * kmh);
    for (const float end : {-2.0f, 2.0f}) {
        crash.spawn({.transform = Transform3D{{2 * end, 1, -3}},
                     .body = Body{.shape = SphereShape{0.1f}, .mass = 1},
                     .joint = Joint{.kind = JointKind::rope, .other = crash.car, .other_anchor = Vec3{0, 0, end}}},
                    end > 0 ? "Rope.Car.front" : "Rope.Car.rear");
    }
    const Entity offcut = crash.tear();
    const std::vector<Event> broken = crash.events_of(EventKind::joint_broken);
    ASSERT_EQ(broken.size(), 1U);
    EXPECT_EQ(must(crash.world.name(broken[0].entity)), "Rope." + must(crash.world.name(offcut)));
}

TEST(Tearing, removing_the_car_removes_both_pieces) {
    PoleCrash crash(140 * kmh);
    crash.tear();
    must(crash.world.despawn(crash.car));
    EXPECT_EQ(crash.world.entities().size(), 2U);
}

TEST(Tearing, a_recording_has_both_pieces) {
    REQUIRE_IMAGES();
    PoleCrash crash(140 * kmh);
    Recorder recorder = must(Recorder::create({.every = 4}));
    for (int frame = 0; frame < 14; ++frame) {
        crash.step();
        must(recorder.add(crash.world));
    }
    const TempFolder folder;
    must(recorder.save_glb(folder / "crash.glb"));
    EXPECT_THAT(model_info(must(load_model(folder / "crash.glb"))).nodes,
                testing::Contains(must(crash.world.name(crash.tear()))));
}

} // namespace
} // namespace crumple::test
