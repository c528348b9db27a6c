// The typed calls that a game makes in a frame.
#include "c/scene.hpp"

#include <array>

namespace crumple::test {
namespace {

constexpr const char* yard = R"(
    {"command": "space3d.spawn", "params": {"name": "Floor", "components": {"Body": {"kind": "Fixed", "shape": {"Mesh": {
        "vertices": [[-99, 0, -99], [-99, 0, 99], [99, 0, -99], [99, 0, 99]], "indices": [0, 1, 3, 0, 3, 2], "surfaces": ["sand", "custom_2"]}}}}}}
    {"command": "space3d.spawn", "params": {"name": "Car", "components": {"Transform3D": {"position": [0, 0.8, 0]}, "Vehicle": {}}}}
    {"command": "space3d.spawn", "params": {"name": "Crate", "components": {"Transform3D": {"position": [9, 5, 0]}, "Body": {"mass": 10}}}}
    {"command": "space3d.spawn", "params": {"name": "Taxi", "components": {"MeshPrimitive": {"position": [-9, 0.5, 0]}, "CarDrive": {}}}}
    {"command": "space3d.set_tags", "params": {"entity": "Crate", "tags": ["loot"]}})";

TEST(CGame, instances_outlive_their_prefab) {
    const CScene scene(yard);
    CrumplePrefab prefab = 0;
    EXPECT_TRUE(
        refused(crumple_load_prefab("builtin:car_body", R"({"mass": -1})", &prefab), CRUMPLE_E_RANGE, "rig.mass"));
    ok(crumple_load_prefab("builtin:car_body", R"({"mass": 900})", &prefab));
    const CrumplePose place{{20, 0, 0}, {0, 0, 0, 1}};
    CrumpleEntity car = 0;
    ok(crumple_instantiate(scene.world, prefab, "Rival", &place, &car));
    EXPECT_TRUE(
        refused(crumple_instantiate(scene.world, prefab, "Rival", &place, &car), CRUMPLE_E_DUPLICATE_NAME, "name"));
    ok(crumple_destroy_prefab(prefab));
    ok(crumple_unload_unused(scene.world));
    EXPECT_TRUE(refused(crumple_instantiate(scene.world, prefab, nullptr, &place, &car), CRUMPLE_E_HANDLE, "prefab"));
    EXPECT_EQ(scene.find("Rival"), car);
    EXPECT_NE(scene.find("Rival.Hood"), car);
}

TEST(CGame, triangles_in_memory_become_a_car) {
    const Model model = must(load_model("builtin:car_body"));
    std::vector<CrumpleVec3> positions;
    std::vector<std::uint32_t> indices;
    for (const Mesh& mesh : model.meshes) {
        for (const std::uint32_t index : mesh.indices) {
            indices.push_back(index + static_cast<std::uint32_t>(positions.size()));
        }
        std::ranges::transform(mesh.positions, std::back_inserter(positions),
                               [](Vec3 p) { return CrumpleVec3{p.x, p.y, p.z}; });
    }
    CrumplePrefab prefab = 0;
    const auto rig = [&](std::size_t vertices) {
        return crumple_rig_triangles(positions.data(), static_cast<std::uint32_t>(vertices), indices.data(),
                                     static_cast<std::uint32_t>(indices.size()), R"({"craft": "car"})", &prefab);
    };
    EXPECT_EQ(rig(positions.size() / 2), CRUMPLE_E_MODEL);
    ok(rig(positions.size()));
    const CScene scene(yard);
    const CrumplePose place{{20, 0, 0}, {0, 0, 0, 1}};
    CrumpleEntity car = 0;
    ok(crumple_instantiate(scene.world, prefab, "Rival", &place, &car));
    ok(crumple_destroy_prefab(prefab));
    const CrumpleRay down{sizeof(CrumpleRay), {20, 9, 0}, {0, -1, 0}, 20};
    CrumpleHit hit{.size = sizeof hit};
    ok(crumple_raycasts(scene.world, &down, 1, nullptr, &hit));
    EXPECT_EQ(hit.entity, car);
    EXPECT_NEAR(hit.point.y, 1.4f, 0.2f);
}

TEST(CGame, queries_take_arrays_and_a_filter) {
    const CScene scene(yard);
    const CrumpleEntity crate = scene.find("Crate");
    const std::array rays{CrumpleRay{sizeof(CrumpleRay), {9, 9, 0}, {0, -1, 0}, 20},
                          CrumpleRay{0, {9, 9, 0}, {0, 1, 0}, 20}};
    std::array<CrumpleHit, 2> hits{{{.size = sizeof(CrumpleHit)}}};
    ok(crumple_raycasts(scene.world, rays.data(), 2, nullptr, hits.data()));
    EXPECT_EQ(std::tuple(hits[0].entity, hits[0].distance, hits[0].triangle, hits[1].entity),
              std::tuple(crate, 3.5f, -1, 0U));
    const CrumpleFilter filter{.size = sizeof filter, .ignore = &crate, .ignore_count = 1};
    ok(crumple_raycasts(scene.world, rays.data(), 2, &filter, hits.data()));
    EXPECT_EQ(std::pair(hits[0].triangle, hits[0].surface), std::pair(1, +CRUMPLE_SURFACE_CUSTOM_2));

    CrumpleShapeQuery ball{.size = sizeof ball,
                           .shape = CRUMPLE_SHAPE_SPHERE,
                           .radius = 1,
                           .pose{{-9, 9, 0}, {0, 0, 0, 1}},
                           .direction{0, -1, 0},
                           .max_distance = 20};
    ok(crumple_shape_casts(scene.world, &ball, 1, nullptr, hits.data()));
    EXPECT_EQ(hits[0].entity, scene.find("Taxi"));
    EXPECT_NEAR(hits[0].distance, 7, 2e-3f);
    ball.pose.position = {9, 4, 0};
    EXPECT_EQ(list_of<CrumpleOverlap>(crumple_overlaps, scene.world, &ball, 1, nullptr).at(0).entity, crate);
    ball.shape = 9;
    EXPECT_TRUE(
        refused(crumple_shape_casts(scene.world, &ball, 1, nullptr, hits.data()), CRUMPLE_E_RANGE, "casts[0].shape"));
    ok(crumple_despawn(scene.world, crate));
    EXPECT_TRUE(refused(crumple_raycasts(scene.world, rays.data(), 2, &filter, hits.data()), CRUMPLE_E_UNKNOWN_ENTITY,
                        "filter.ignore[0]"));
}

TEST(CGame, actions_do_what_they_say_and_the_log_replays_them) {
    const TempFolder folder;
    const CrumpleWorldOptions options{.size = sizeof options, .keep_log = 1};
    const CScene scene(yard, &options);
    const CrumpleEntity crate = scene.find("Crate");
    const CrumpleVec3 push{60, 0, 0};
    const CrumpleVec3 slow{1, 0, 0};
    const CrumplePose pose{{0, 1, 30}, {0, 1, 0, 0}};
    ok(crumple_set_velocity(scene.world, crate, &slow, nullptr));
    ok(crumple_apply_impulse(scene.world, crate, &push, nullptr));
    ok(crumple_apply_force(scene.world, crate, &push, nullptr));
    ok(crumple_apply_torque(scene.world, crate, &push));
    ok(crumple_set_user_data(scene.world, crate, -5));
    ok(crumple_set_layers(scene.world, scene.car, 2, 1));
    ok(crumple_reset_vehicle(scene.world, scene.car, &pose, 1));
    ok(crumple_nudge(scene.world, scene.find("Taxi"), &slow, nullptr));
    ok(crumple_step(scene.world, 2));
    ok(crumple_despawn(scene.world, scene.find("Floor")));

    CrumpleMotion motion{.size = sizeof motion};
    ok(crumple_get_motions(scene.world, &crate, 1, &motion));
    EXPECT_NEAR(motion.linear_velocity.x, 1 + 6 + 0.1f, 1e-5f);
    EXPECT_NEAR(motion.angular_velocity.x, 1 / (10.0f / 6), 1e-4f);
    CrumplePose lagged{};
    ok(crumple_get_lagged_poses(scene.world, &crate, 1, 0.5f, &lagged));
    EXPECT_NEAR(motion.pose.position.x - lagged.position.x, 7.1f / 120, 1e-5f);
    std::int64_t number = 0;
    ok(crumple_get_user_data(scene.world, &crate, 1, &number));
    EXPECT_EQ(number, -5);
    EXPECT_EQ(list_of<CrumpleEntity>(crumple_get_tagged, scene.world, "loot"), std::vector{crate});

    const std::string path = R"(", "params": {"path": ")" + (folder / "log.jsonl").string() + "\"}}";
    ok(crumple_command(scene.world, (R"({"command": "space3d.log)" + path).c_str(), nullptr));
    EXPECT_EQ(CScene(R"({"command": "space3d.replay)" + path).hash(), scene.hash());
}

TEST(CGame, a_stale_handle_or_a_value_that_is_not_finite_is_refused_by_name) {
    const CScene scene(yard);
    const CrumpleEntity gone = scene.find("Crate");
    ok(crumple_despawn(scene.world, gone));
    const std::uint64_t hash = scene.hash();
    const CrumpleVec3 bad{0, NAN, 0};
    const CrumpleVec3 good{};
    std::int64_t number = 0;
    EXPECT_TRUE(refused(crumple_apply_force(scene.world, gone, &good, nullptr), CRUMPLE_E_UNKNOWN_ENTITY, "entity"));
    EXPECT_TRUE(
        refused(crumple_get_user_data(scene.world, &gone, 1, &number), CRUMPLE_E_UNKNOWN_ENTITY, "entities[0]"));
    EXPECT_TRUE(refused(crumple_apply_impulse(scene.world, scene.car, &good, &bad), CRUMPLE_E_RANGE, "point"));
    EXPECT_TRUE(refused(crumple_apply_torque(scene.world, scene.car, &bad), CRUMPLE_E_RANGE, "torque"));
    EXPECT_TRUE(refused(crumple_apply_force(scene.world, scene.car, nullptr, nullptr), CRUMPLE_E_ARGUMENT, "force"));
    EXPECT_EQ(scene.hash(), hash);
}

TEST(CGame, lines_stages_and_the_ground_under_a_wheel_come_as_lists) {
    const CScene scene(yard);
    scene.drive(2);
    const CrumpleDebugOptions options{.size = sizeof options, .colliders = 1, .center{9, 5, 0}, .radius = 2};
    EXPECT_EQ(list_of<CrumpleDebugLine>(crumple_get_debug_lines, scene.world, &options).size(), 12);
    const CrumpleStage arcade = list_of<CrumpleStage>(crumple_get_profile, scene.world).at(2);
    EXPECT_STREQ(arcade.name, "arcade");
    EXPECT_EQ(arcade.count, 1);
    EXPECT_EQ(list_of<CrumpleWheel>(crumple_get_wheels, scene.world, &scene.car, 1).at(0).ground, scene.find("Floor"));
}

} // namespace
} // namespace crumple::test
