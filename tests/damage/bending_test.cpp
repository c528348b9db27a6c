// Colliders that bend, in a running world.
#include "damage/yard.hpp"
#include "deform/models.hpp"
#include "support/files.hpp"

namespace crumple::test {
namespace {

constexpr Vec3 block_half{0.9f, 0.35f, 2};
constexpr float block_height = 1;

Components bendable(const Shape& shape = BoxShape{block_half}, const Deformation& desc = {}) {
    return {.transform = Transform3D{{0, block_height, 0}},
            .mesh_renderer = MeshRenderer{.model = "builtin:cube", .placement{.scale = block_half * 2}},
            .body = Body{.shape = shape, .mass = 1000},
            .deformation = desc,
            .deformable_mesh = DeformableMesh{}};
}

struct Bending : YardTest {
    Bending() : YardTest(weightless) {}

    /// Leaves the body at rest where it started, with nothing in front of it.
    void ram(Entity body, Entity obstacle, float speed) {
        crash(body, speed, 0.5f);
        must(world.despawn(obstacle));
        must(world.set(body, {.transform = Transform3D{{0, block_height, 0}}}));
        must(world.set_velocity(body, {}));
    }

    static Ray at_nose(float x) { return {{x, block_height, block_half.z + 1}, {0, 0, -1}}; }
    float dent_at(Entity body, float x) const { return to_collider(body, at_nose(x)) - 1; }

    TempFolder folder;
};

TEST_F(Bending, wall_flattens_every_kind_of_shape_by_compliance_times_the_excess) {
    const Mesh box = box_mesh(box_around({}, block_half));
    must(save_glb(model_of({box}), folder / "box.glb"));
    const Shape side = BoxShape{{block_half.x / 2, block_half.y, block_half.z}};
    const std::array<Shape, 4> shapes{
        BoxShape{block_half}, ConvexShape{box.positions}, ModelShape{to_utf8(folder / "box.glb")},
        CompoundShape{{{side, {block_half.x / 2, 0, 0}}, {side, {-block_half.x / 2, 0, 0}}}}};
    for (const Shape& shape : shapes) {
        SCOPED_TRACE(shape.index());
        const Entity body = spawn(bendable(shape));
        ram(body, add_wall(block_half.z + 0.2f), 6);
        for (const float x : {-0.8f, 0.1f, 0.8f}) {
            EXPECT_NEAR(dent_at(body, x), 0.045f * (6 - 2), 0.01f);
            EXPECT_NEAR(to_picture(body, at_nose(x)), to_collider(body, at_nose(x)), 0.01f);
        }
        EXPECT_NEAR(damage(body).deepest_dent, 0.18f, 0.01f);
        EXPECT_NEAR(events_of(EventKind::body_deformed).back().depth, 0.18f, 0.01f);
        must(world.despawn(body));
    }
}

TEST_F(Bending, post_leaves_a_notch_that_a_ray_finds_where_it_is_drawn) {
    const Entity body = spawn(bendable());
    ram(body, add_post(block_half.z + 0.2f), 10);
    EXPECT_THAT(dent_at(body, 0) / Deformation{}.max_step, testing::AllOf(testing::Gt(0.9f), testing::Le(1)));
    EXPECT_NEAR(dent_at(body, 0.6f), 0, 0.01f);
    for (int i = -16; i <= 16; ++i) {
        const Ray ray = at_nose(0.05f * static_cast<float>(i));
        EXPECT_NEAR(to_picture(body, ray), to_collider(body, ray), 0.06f) << ray.origin;
    }
}

TEST_F(Bending, crashes_add_up_to_the_limit_and_a_gentle_one_adds_nothing) {
    const Entity body = spawn(bendable());
    ram(body, add_wall(block_half.z + 0.2f), 1.9f);
    EXPECT_EQ(count(EventKind::body_deformed), 0U);
    for (const float depth : {0.22f, 0.44f, 0.55f, 0.55f}) {
        ram(body, add_wall(block_half.z + 0.2f), 20);
        EXPECT_NEAR(dent_at(body, 0), depth, 0.01f);
        EXPECT_LE(damage(body).deepest_dent, 0.55f + 1e-6f);
    }
}

TEST_F(Bending, second_crash_within_the_cooldown_leaves_no_dent) {
    const Entity body = spawn(bendable(BoxShape{block_half}, {.cooldown = 1.2f}));
    for (const std::size_t dents : {1U, 1U, 1U, 2U}) {
        ram(body, add_wall(block_half.z + 0.2f), 5);
        EXPECT_EQ(count(EventKind::body_deformed), dents);
    }
}

TEST_F(Bending, heavy_load_at_rest_leaves_no_dent) {
    must(world.configure({.sleeping = false}));
    Components built = bendable(BoxShape{block_half});
    built.transform->position.y = block_half.y;
    spawn(built);
    const Entity load = spawn({.transform = Transform3D{{0, 2 * block_half.y + 0.5f, 0}}, .body = Body{.mass = 20000}});
    run(3);
    EXPECT_EQ(count(EventKind::body_deformed), 0U);
    EXPECT_NEAR(state(load).position.y, 2 * block_half.y + 0.5f, 0.02f);
}

TEST_F(Bending, mass_inertia_velocity_joints_and_extra_colliders_survive) {
    Components built = bendable();
    built.body->extra_colliders = {{BoxShape{splat(0.1f)}, {0, 0.45f, block_half.z - 0.1f}}};
    const Entity body = spawn(built);
    const Entity follower = spawn(
        {.transform = Transform3D{{0, block_height, -3}}, .body = Body{.mass = 10}, .joint = Joint{.other = body}});
    must(world.set_velocity(body, {1, 2, 3}, {0, 0, 0.5f}));
    const auto spin_from_a_kick = [&] {
        Snapshot before;
        world.save(before);
        must(world.apply_impulse(body, {300, 500, 0}, Vec3{0.5f, block_height, 2}));
        const Vec3 spin = state(body).angular_velocity;
        must(world.restore(before));
        return spin;
    };
    const EntityState before = state(body);
    const Vec3 spin = spin_from_a_kick();

    must(world.hit(body, {10, Vec3{0, block_height + 0.3f, block_half.z}}));
    ASSERT_GT(to_collider(body, {{0, block_height + 0.3f, block_half.z + 1}, {0, 0, -1}}), 1.15f);
    EXPECT_NEAR(to_collider(body, {{0, block_height + 0.45f, block_half.z + 1}, {0, 0, -1}}), 1, 1e-5f);
    const EntityState after = state(body);
    EXPECT_EQ(after.mass, before.mass);
    EXPECT_EQ(after.center_of_mass, before.center_of_mass);
    EXPECT_EQ(after.linear_velocity, before.linear_velocity);
    EXPECT_EQ(after.angular_velocity, before.angular_velocity);
    EXPECT_EQ(spin_from_a_kick(), spin);
    run(2);
    EXPECT_NEAR(length(state(follower).position - state(body).position), 3, 0.01f);
}

TEST_F(Bending, repair_and_a_new_body_take_the_dent_out) {
    const Entity body = spawn(bendable());
    const Model original = picture(body);
    hit(body, 10);
    ASSERT_GT(dent_at(body, 0), 0.2f);
    must(world.repair(body));
    EXPECT_NEAR(dent_at(body, 0), 0, 1e-5f);
    EXPECT_TRUE(same_bits(picture(body), original));

    hit(body, 10);
    must(world.set(body, {.body = bendable().body}));
    EXPECT_NEAR(dent_at(body, 0), 0, 1e-5f);
}

TEST_F(Bending, dent_comes_and_goes_with_snapshots) {
    const Entity body = spawn(bendable());
    Snapshot sound;
    world.save(sound);
    const std::uint64_t sound_hash = world.hash();
    hit(body, 10);
    EXPECT_NE(world.hash(), sound_hash);
    Snapshot dented;
    world.save(dented);
    const float depth = dent_at(body, 0);

    must(world.restore(sound));
    EXPECT_NEAR(dent_at(body, 0), 0, 1e-5f);
    must(world.restore(dented));
    EXPECT_EQ(dent_at(body, 0), depth);
}

TEST(BendingCar, bumper_passes_the_crash_on_and_health_is_lost_as_without_a_lattice) {
    Yard yard;
    Components built = sedan();
    built.deformation.emplace();
    const Entity car = yard.spawn(built);
    yard.spawn(bumper(car));
    const Entity wall = yard.add_wall(nose + 0.5f);
    yard.crash(car, 9);
    must(yard.world.despawn(wall));
    EXPECT_NEAR(yard.damage(car).body, 0.72f, 0.02f);
    EXPECT_EQ(yard.damage(car).parts_detached, 1U);
    const Vec3 middle = yard.state(car).center_of_mass;
    EXPECT_NEAR(yard.to_collider(car, {middle + Vec3{0, 0.1f, nose}, {0, 0, -1}}), Deformation{}.max_step, 0.03f);
}

TEST(BendingRealData, concept_car_is_cut_at_spawn_and_a_ray_finds_its_notch_where_it_is_drawn) {
    REQUIRE_REAL_DATA();
    Yard yard(weightless);
    const std::string path = to_utf8(data_path("models/car-concept-meshopt.glb"));
    const Entity car = yard.spawn({.transform = Transform3D{{0, 0.5f, 0}},
                                   .mesh_renderer = MeshRenderer{path},
                                   .body = Body{.shape = ModelShape{path}, .mass = 1500},
                                   .deformation = Deformation{},
                                   .deformable_mesh = DeformableMesh{}});
    const Ray ray{{0, 1, 5}, {0, 0, -1}};
    const float before = yard.to_picture(car, ray);
    const Entity post = yard.add_post(5 - before + 0.5f);
    yard.crash(car, 10, 0.2f);
    must(yard.world.despawn(post));
    must(yard.world.set(car, {.transform = Transform3D{{0, 0.5f, 0}}}));
    EXPECT_GT(yard.to_picture(car, ray), before + 0.1f);
    EXPECT_NEAR(yard.to_collider(car, ray), yard.to_picture(car, ray), 0.06f);
}

} // namespace
} // namespace crumple::test
