// What a host can ask of `World::drawables`, and what that costs in memory.
#include "damage/yard.hpp"
#include "deform/models.hpp"
#include "models/vehicle/telemetry.hpp"
#include "support/allocations.hpp"
#include "support/heap.hpp"
#include "support/picture.hpp"

namespace crumple::test {
namespace {

struct Drawing : YardTest {
    Drawing() : YardTest(weightless) {}

    Entity bending_crate(float x) {
        Components built = crate({x, 2, 0});
        built.deformation = Deformation{};
        return spawn(built);
    }

    /// The sum of the versions of an entity's meshes, as they were last brought up to date.
    std::uint64_t versions(Entity entity) {
        std::uint64_t sum = 0;
        for (const DeformedMesh& mesh : must(world.drawables({&entity, 1}, {.max_vertices = 0}))[0].deformed) {
            sum += mesh.version;
        }
        return sum;
    }
};

TEST_F(Drawing, only_the_chosen_entities_are_listed_and_deformed) {
    const std::array boxes{bending_crate(0), bending_crate(3), bending_crate(6)};
    for (const Entity box : boxes) {
        hit(box, 8);
    }
    const std::array seen{boxes[2], boxes[0]};
    const std::span<const Drawable> drawn = must(world.drawables(seen));
    ASSERT_EQ(drawn.size(), 2U);
    EXPECT_EQ(std::pair(drawn[0].entity, drawn[1].entity), std::pair(boxes[2], boxes[0]));
    const std::uint64_t id = drawn[0].deformed_id;
    EXPECT_EQ(std::tuple(versions(boxes[0]), versions(boxes[1]), versions(boxes[2])), std::tuple(1U, 0U, 1U));
    EXPECT_EQ(drawables_of(boxes[2])[0].deformed_id, id) << "it keeps its buffers while it is out of sight";

    must(world.despawn(boxes[0]));
    EXPECT_TRUE(refused(world.drawables(seen), ErrorCode::unknown_entity, "entities[1]"));
}

TEST_F(Drawing, a_limit_gives_each_body_its_turn_and_ends_in_the_same_meshes) {
    Yard at_once(weightless);
    const std::array boxes{bending_crate(0), bending_crate(3), bending_crate(6)};
    for (const Entity box : boxes) {
        ASSERT_EQ(at_once.spawn(must(world.components(box))), box);
    }
    // The first is hit again before every picture, and must not keep the others waiting.
    for (std::size_t frame = 0; frame < 3; ++frame) {
        for (const Entity box : std::span(boxes).first(frame == 0 ? 3 : 1)) {
            hit(box, 4);
            at_once.hit(box, 4);
        }
        run(0.2f);
        at_once.run(0.2f);
        world.drawables({.max_vertices = 1});
        for (std::size_t i = 0; i < 3; ++i) {
            EXPECT_EQ(versions(boxes[i]), i <= frame ? 1U : 0U) << frame << ' ' << i;
        }
    }
    for (const Entity box : boxes) {
        EXPECT_TRUE(same_bits(picture(box), at_once.picture(box)));
    }
}

TEST_F(Drawing, a_part_has_its_turn_together_with_its_car) {
    const Entity car = spawn(scenes::sedan({{0, 5, 0}}));
    const Entity box = bending_crate(5);
    const Entity hood =
        spawn({.part = DetachablePart{.vehicle = car, .nodes{"Hood"}, .break_force = 1e9f, .break_impulse = 1e9f}});
    hit(car, 12);
    hit(box, 8);
    world.drawables({.max_vertices = 1});
    EXPECT_GT(versions(car), 0U);
    EXPECT_GT(versions(hood), 0U);
    EXPECT_EQ(versions(box), 0U);
}

TEST_F(Drawing, a_lattice_for_the_gpu_bends_no_vertex_and_leads_to_the_same_ones) {
    for (const Entity box : {bending_crate(0), spawn(crate({3, 2, 0}))}) {
        const auto drawn = [&] { return must(world.drawables({&box, 1}, {.gpu_lattices = true}))[0]; };
        EXPECT_TRUE(drawn().lattice.offsets.empty());
        hit(box, 8);
        const LatticeView lattice = drawn().lattice;
        EXPECT_TRUE(drawn().deformed.empty());
        EXPECT_EQ(versions(box), 0U);

        const auto last = [&](std::size_t axis) { return static_cast<float>(lattice.resolution[axis] - 1); };
        const deform::Grid cells{{{}, {last(0), last(1), last(2)}}, lattice.resolution};
        const std::vector offsets(lattice.offsets.begin(), lattice.offsets.end());
        const Drawable bent = must(world.drawables({&box, 1}))[0];
        EXPECT_TRUE(bent.lattice.offsets.empty());
        const Mesh& rest = bent.model->meshes[0];
        for (std::size_t i = 0; i < rest.positions.size(); ++i) {
            ASSERT_TRUE(near(rest.positions[i] + cells.interpolate(cells.weights_at(rest.lattice_places[i]), offsets),
                             bent.deformed[0].positions[i], 1e-5f));
        }
    }
}

TEST_F(Drawing, a_structure_has_its_model_before_its_first_picture_and_its_copies_before_its_first_dent) {
    Components built = scenes::sedan({{0, 5, 0}});
    built.soft_body = SoftBody{};
    built.damage->overrides.panes = {{"Glass", PaneKind::none}, {"Headlamp", PaneKind::none}}; // Cracks are new meshes.
    const Entity car = spawn(built);
    spawn({.part = DetachablePart{.vehicle = car, .nodes{"Hood"}, .break_force = 1e9f, .break_impulse = 1e9f}});
    const auto bytes_to_draw = [&](const DrawOptions& options) {
        const std::size_t before = allocated_bytes();
        world.drawables(options);
        return allocated_bytes() - before;
    };
    const std::size_t first = bytes_to_draw({.gpu_lattices = true});
    const std::size_t positions = model_info(*drawables_of(car)[0].model).vertices * sizeof(Vec3);
    EXPECT_LT(first, positions / 10);
    world.drawables(); // Its 70,000 vertices take two quiet calls, and this is the second.
    hit(car, 12);
    const std::size_t before_the_dent = heap_in_use();
    world.drawables();
    EXPECT_LT(heap_in_use(), before_the_dent + positions / 2);
    EXPECT_FALSE(drawables_of(car)[0].deformed.empty());

    const std::size_t calls = allocations();
    world.drawables();
    EXPECT_EQ(allocations(), calls);
}

TEST_F(Drawing, the_picture_follows_parts_that_come_and_go_with_a_rollback) {
    const Entity car = spawn(scenes::sedan({{0, 5, 0}}));
    const auto meshes = [&] { return drawables_of(car)[0].model->meshes.size(); };
    const std::size_t whole = meshes();
    Snapshot before;
    world.save(before);
    spawn({.part = DetachablePart{.vehicle = car, .nodes{"Hood"}}});
    EXPECT_LT(meshes(), whole);
    must(world.restore(before));
    EXPECT_EQ(meshes(), whole);
}

TEST_F(Drawing, a_model_is_kept_for_the_next_of_its_kind_until_64_others_have_gone) {
    const auto model_of_a_passing = [&](float x) {
        const Entity box = spawn({.mesh_renderer = MeshRenderer{"builtin:cube"},
                                  .deformable_mesh = DeformableMesh{.deform_nodes = std::vector<std::string>()}});
        must(world.set(box, {.transform = Transform3D{.scale{x, 1, 1}}}));
        const std::weak_ptr<const Model> model = drawables_of(box).at(0).model;
        must(world.despawn(box));
        world.drawables();
        return model;
    };
    const std::weak_ptr<const Model> first = model_of_a_passing(1);
    for (int i = 0; i < 65; ++i) {
        ASSERT_FALSE(first.expired());
        model_of_a_passing(2 + static_cast<float>(i));
    }
    EXPECT_TRUE(first.expired());
}

TEST(DrawnWheels, are_where_the_telemetry_says_on_a_motorcycle_that_leans_and_steers) {
    Yard yard;
    const Entity bike = yard.spawn(scenes::standing(VehiclePreset::motorcycle, {}, {}));
    must(yard.world.set_velocity(bike, {0, 0, 8}));
    must(yard.world.set_input(bike, {.steer = 0.6f}));
    yard.run(1);
    const Telemetry telemetry = must(yard.world.telemetry(bike));
    ASSERT_GT(std::abs(telemetry.wheels[0].steer_angle), 0.02f);
    const EntityState state = yard.state(bike);
    const Pose wheel = Pose{state.position, state.rotation} * vehicle::wheel_pose(telemetry.wheels[0]);
    const std::vector<Drawable> drawn = solid_drawables(yard.world, bike);
    const Affine front = drawn[drawn.size() - 2].transform;
    EXPECT_TRUE(near(front.origin, wheel.position, 1e-5f));
    EXPECT_TRUE(near(normalized(front.y), wheel.rotation * Vec3{0, 1, 0}, 1e-5f));
    EXPECT_TRUE(near(normalized(front.z), wheel.rotation * Vec3{0, 0, 1}, 1e-5f));
}

} // namespace
} // namespace crumple::test
