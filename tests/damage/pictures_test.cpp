// Dents as a renderer gets them from the world.
#include "core/hash.hpp"
#include "damage/yard.hpp"
#include "deform/models.hpp"
#include "models/damage/impact_record.hpp"
#include "support/files.hpp"

namespace crumple::test {
namespace {

struct Pictures : YardTest {
    Pictures() : YardTest(weightless) {}

    /// How deep the middle of a crate's front is drawn.
    float dent_in(Entity box) { return to_picture(box, {state(box).position + Vec3{0, 0, 1.6f}, {0, 0, -1}}) - 1; }

    /// As it is drawn, in the chassis frame.
    Vec3 wheel_center(Entity car, std::size_t wheel) {
        const std::vector<Drawable> drawn = drawables_of(car);
        return inverse(drawn.at(0).transform) * drawn.at(1 + wheel).transform.origin;
    }

    std::string saved(const Model& model) const {
        must(save_glb(model, folder / "model.glb"));
        return to_utf8(folder / "model.glb");
    }

    TempFolder folder;
};

/// Of a smooth dent, at its middle.
float shown_depth(float speed, float limit = 0.25f) { return limit * std::tanh(0.06f * (speed - 2) / limit); }

const DamageDesc smooth{.deform{.max_deform = 0.25f, .crinkle = 0, .smoothing = 0}, .impact_radius = 1};

TEST_F(Pictures, coarse_cube_shows_a_dent_that_forms_in_35_steps) {
    const Entity box = spawn(crate({0, 2, 0}, smooth));
    hit(box, 6);
    EXPECT_LT(dent_in(box), 0.3f * shown_depth(6));
    step(35);
    EXPECT_NEAR(dent_in(box), shown_depth(6), 0.01f);
    const std::uint64_t version = drawables_of(box)[0].deformed[0].version;
    step(10);
    EXPECT_EQ(drawables_of(box)[0].deformed[0].version, version);
    EXPECT_EQ(open_edges(picture(box)), 0U);
    EXPECT_NEAR(to_collider(box, {{0, 2, 1.6f}, {0, 0, -1}}), 1, 1e-5f);
}

TEST_F(Pictures, model_of_any_origin_and_scale_is_dented_alike) {
    // In millimetres, and ten metres from its origin.
    const std::string path = saved(model_of({box_mesh(box_around({10000, 0, 0}, splat(600)))}));
    Components placed = crate({0, 2, 0}, smooth);
    placed.transform->scale = splat(1);
    placed.mesh_renderer = {.model = path, .placement{.position{-10, 0, 0}, .scale = splat(1e-3f)}};
    Components off_centre = crate({-10, 5, 0}, smooth);
    off_centre.transform->scale = splat(1e-3f);
    off_centre.mesh_renderer->model = path;
    off_centre.body->shape = ModelShape{path};

    for (const auto& [built, height] : {std::pair(placed, 2.0f), std::pair(off_centre, 5.0f)}) {
        const Entity box = spawn(built);
        hit(box, 6);
        run(1);
        EXPECT_NEAR(to_picture(box, {{0, height, 1.6f}, {0, 0, -1}}), 1 + shown_depth(6), 0.01f);
        EXPECT_NEAR(to_picture(box, {{0, height, -1.6f}, {0, 0, 1}}), 1, 1e-3f);
    }
}

TEST_F(Pictures, mesh_has_its_own_source_and_overrides_which_change_no_state) {
    Components built = crate({0, 2, 0}, smooth);
    built.mesh_renderer->model = "builtin:wheel";
    const Entity box = spawn(built);
    hit(box, 6);
    run(1);
    const std::uint64_t hash = world.hash();
    must(world.set(box,
                   {.deformable_mesh = DeformableMesh{"builtin:cube", DeformDesc{.max_deform = 0.1f, .crinkle = 0}}}));
    EXPECT_NEAR(dent_in(box), shown_depth(6, 0.1f), 0.005f);
    EXPECT_EQ(world.hash(), hash);
}

TEST_F(Pictures, deform_nodes_takes_in_descendants_and_an_empty_list_keeps_all_rigid) {
    Model model = model_of({box_mesh({{-0.5f, -0.5f, -0.5f}, {-0.1f, 0.5f, 0.5f}}),
                            box_mesh({{-0.1f, -0.5f, -0.5f}, {0.1f, 0.5f, 0.5f}}),
                            box_mesh({{0.1f, -0.5f, -0.5f}, {0.5f, 0.5f, 0.5f}})});
    model.nodes[1].parent = 0;
    Components built = crate({0, 2, 0});
    built.mesh_renderer->model = saved(model);
    built.deformable_mesh->deform_nodes = {{"part0"}};
    const Entity box = spawn(built);
    hit(box, 8);
    EXPECT_THAT(drawables_of(box)[0].deformed,
                testing::ElementsAre(testing::Field(&DeformedMesh::mesh, 0), testing::Field(&DeformedMesh::mesh, 1)));
    must(world.set(box, {.deformable_mesh = DeformableMesh{.deform_nodes = std::vector<std::string>()}}));
    EXPECT_TRUE(drawables_of(box)[0].deformed.empty());
}

TEST_F(Pictures, empty_degenerate_and_non_manifold_meshes_are_drawn) {
    Mesh odd = box_mesh(box_around({}, splat(0.5f)));
    odd.indices.insert(odd.indices.end(), {0, 0, 0, 0, 1, 1, 0, 1, 23, 1, 0, 12, 0, 1, 2});
    Mesh point = box_mesh({{0, 0, 0.5f}, {0, 0, 0.5f}});
    for (const Model& model : {model_of({odd}), model_of({point}), model_of({})}) {
        Components built = crate({0, 2, 0});
        built.mesh_renderer->model = saved(model);
        const Entity box = spawn(built);
        hit(box, 10);
        run(1);
        const Model shown = picture(box);
        EXPECT_EQ(shown.meshes.size(), model.meshes.size());
        for (const Mesh& mesh : shown.meshes) {
            EXPECT_TRUE(std::ranges::all_of(mesh.positions, is_finite) && std::ranges::all_of(mesh.normals, is_finite));
        }
        must(world.despawn(box));
    }
}

TEST_F(Pictures, cars_share_a_model_and_only_the_meshes_that_were_hit_are_copied) {
    const Entity struck = spawn(sedan());
    const Entity spared = spawn(scenes::sedan({{5, 2, 0}}));
    hit(struck, 8);
    const Drawable wreck = drawables_of(struck)[0];
    EXPECT_GT(wreck.deformed.size(), 0U);
    EXPECT_LT(wreck.deformed.size(), wreck.model->meshes.size());
    const Drawable sound = drawables_of(spared)[0];
    EXPECT_EQ(sound.model, wreck.model);
    EXPECT_TRUE(sound.deformed.empty());
}

TEST_F(Pictures, repair_gives_back_the_exact_arrays) {
    const Entity box = spawn(crate({0, 2, 0}));
    const Model original = picture(box);
    hit(box, 12);
    run(0.2f);
    EXPECT_FALSE(same_bits(picture(box), original));
    must(world.repair(box));
    EXPECT_TRUE(same_bits(picture(box), original));
}

TEST_F(Pictures, mesh_drawn_at_every_step_equals_one_drawn_once_even_past_the_cap_of_the_record) {
    Yard unseen(weightless);
    const Entity box = spawn(crate({0, 2, 0}));
    ASSERT_EQ(unseen.spawn(crate({0, 2, 0})), box);
    for (std::uint64_t i = 0; i < damage::max_impacts + 10; ++i) {
        const Hit impact{.speed = 4, .direction = Vec3{noise(3 * i), noise(3 * i + 1), noise(3 * i + 2)}};
        for (Yard* yard : {static_cast<Yard*>(this), &unseen}) {
            must(yard->world.hit(box, impact));
            yard->step(2);
        }
        world.drawables();
    }
    EXPECT_EQ(damage(box).impacts.size(), damage::max_impacts);
    EXPECT_EQ(world.hash(), unseen.world.hash());
    EXPECT_TRUE(same_bits(picture(box), unseen.picture(box)));
}

TEST_F(Pictures, part_is_dented_as_it_was_when_it_was_of_a_piece_with_the_body) {
    const Entity whole = spawn(scenes::sedan({{0, 5, 0}}));
    const Entity car = spawn(scenes::sedan({{5, 5, 0}}));
    // A part folds in its own way.
    for (const Entity each : {whole, car}) {
        must(world.set(each, {.damage = VehicleDamage{{.deform{.crinkle = 0}, .loose_tilt = 0}}}));
    }
    const Entity hood =
        spawn({.part = DetachablePart{.vehicle = car, .nodes{"Hood"}, .break_force = 1e9f, .break_impulse = 1e9f}});
    hit(whole, 12);
    hit(car, 12);
    run(1);
    const auto expect_alike = [&](Vec3 moved) {
        for (const Vec3 above : {Vec3{0.05f, 7, 1.3f}, Vec3{0.3f, 7, 1.4f}, Vec3{-0.5f, 7, 1.3f}}) {
            EXPECT_NEAR(to_picture(hood, {above + moved}), to_picture(whole, {above}), 0.02f) << above;
        }
    };
    expect_alike({5, 0, 0});

    // It keeps its dents when it leaves, and takes no more of the car's.
    must(world.detach(hood));
    hit(car, 20);
    expect_alike({5, 0, 0});
}

TEST_F(Pictures, wheels_move_back_with_the_dents_that_are_shown) {
    for (const bool lattice : {false, true}) {
        SCOPED_TRACE(lattice);
        Components built = scenes::sedan({{0, 5, 0}});
        built.deformation = lattice ? std::optional(Deformation{.max_step = 0.55f}) : std::nullopt;
        const Entity car = spawn(built);
        run(1);
        const Vec3 front = wheel_center(car, 0);
        const Vec3 rear = wheel_center(car, 2);
        const Entity wall = add_wall(nose + 0.1f);
        crash(car, 15);
        must(world.despawn(wall));
        EXPECT_GT(front.z - wheel_center(car, 0).z, 0.03f);
        EXPECT_NEAR(wheel_center(car, 0).y, front.y, 1e-4f);
        EXPECT_TRUE(near(wheel_center(car, 2), rear, 1e-4f));

        const DeformableMesh rigid = lattice ? DeformableMesh{.deform_nodes = std::vector<std::string>()}
                                             : DeformableMesh{.overrides = DeformDesc{.max_deform = 0}};
        must(world.set(car, {.deformable_mesh = rigid}));
        EXPECT_TRUE(near(wheel_center(car, 0), front, 1e-4f));
        must(world.despawn(car));
    }
}

TEST(PicturesRealData, skinned_model_is_drawn_as_it_is) {
    REQUIRE_REAL_DATA();
    Yard yard(weightless);
    Components built = crate({0, 2, 0});
    built.mesh_renderer->model = to_utf8(data_path("gltf-edge/RiggedSimple.glb"));
    const Entity box = yard.spawn(built);
    const Model before = yard.picture(box);
    yard.hit(box, 20);
    yard.run(1);
    EXPECT_TRUE(same_bits(yard.picture(box), before));
}

} // namespace
} // namespace crumple::test
