// Prefabs, from each source and through the commands.
#include "checks.hpp"
#include "garage.hpp"
#include "support/allocations.hpp"
#include "support/heap.hpp"
#include "support/picture.hpp"

#include <crumple/control.hpp>
#include <crumple/prefab.hpp>

#include <future>

namespace crumple::test {
namespace {

using testing::HasSubstr;

const Pose elsewhere{{30, 0, -12}, rotation_about({0, 1, 0}, 2)};

/// One mesh with no normals, as a host may hold it. Rigging has to cut it.
Model bare_saloon() {
    const Model whole_car = model_of(whole(saloon()));
    Mesh all;
    for (const Mesh& mesh : assets::baked(whole_car, std::vector(whole_car.nodes.size(), true)).meshes) {
        for (const std::uint32_t index : mesh.indices) {
            all.indices.push_back(index + static_cast<std::uint32_t>(all.positions.size()));
        }
        all.positions.insert(all.positions.end(), mesh.positions.begin(), mesh.positions.end());
    }
    return {.meshes{all}};
}

constexpr std::string_view convoy = R"({
  "Ground": {"components": {"Transform3D": {"position": [0, -0.5, 0]},
                            "Body": {"kind": "Fixed", "shape": {"Box": {"half_extents": [50, 0.5, 50]}}}}},
  "Gate": {"components": {"Transform3D": {"position": [6, 2, 0]}, "Body": {"mass": 30},
                          "Joint": {"kind": "rope", "other_anchor": [6, 4, 0]}}, "tags": ["prop"], "user_data": 7},
  "Load": {"components": {"Transform3D": {"position": [0, 0.5, -6]}, "Body": {"mass": 50},
                          "Joint": {"kind": "rope", "other": "Tug", "other_anchor": [0, 0, -2]}}},
  "Tug": {"components": {"Transform3D": {"position": [0, 0.8, 0]}, "Vehicle": {}, "VehicleDamage": {},
                         "MeshRenderer": {"model": "builtin:car_body"},
                         "PathDriver": {"points": [[0, 0, 0], [0, 0, 40]], "speed": 8}}, "linear_velocity": [0, 0, 3]},
  "Tug.Hood": {"components": {"DetachablePart": {"vehicle": "Tug", "nodes": ["Hood"]}}}})";

TEST(Prefabs, an_instance_stands_on_the_ground_and_drives_as_the_same_car_spawned_piece_by_piece) {
    const rig::Assembly car = must(rig::rig_meshes(bare_saloon())).vehicle;
    Track placed;
    Track spawned;
    const Instance instance = must(placed.world.instantiate(must(Prefab::from_assembly(car)), "Car", elsewhere));
    const Entity twin = must(rig::spawn(spawned.world, "Car", car, elsewhere * Pose{{0, -car.ground, 0}})).body;
    ASSERT_EQ(instance.entities.size(), car.parts.size() + 1);
    EXPECT_EQ(must(placed.world.components(must(placed.world.find("Car.Hood")))).part->vehicle, instance.entity);
    placed.drive(instance.entity, {.throttle = 1, .steer = 0.3f}, 3);
    spawned.drive(twin, {.throttle = 1, .steer = 0.3f}, 3);
    EXPECT_GT(placed.telemetry(instance.entity).speed, 5);
    EXPECT_TRUE(near(placed.state(instance.entity).position, spawned.state(twin).position, 0.02f));
}

TEST(Prefabs, a_scene_brings_its_parts_joints_paths_and_motion_and_leaves_its_ground) {
    const TempFolder folder;
    folder.write("convoy.json", convoy);
    const Prefab prefab = must(Prefab::load(folder / "convoy.json"));
    Track track;
    must(track.world.instantiate(prefab, "First", {}));
    const Instance made = must(track.world.instantiate(prefab, "Second", elsewhere));
    std::vector<std::string> names;
    std::ranges::transform(made.entities, std::back_inserter(names),
                           [&](Entity each) { return *track.world.name(each); });
    ASSERT_THAT(names, testing::ElementsAre("Second", "Second.Gate", "Second.Load", "Second.Hood"));
    EXPECT_TRUE(near(track.state(made.entity).linear_velocity, elsewhere.rotation * Vec3{0, 0, 3}, 1e-4f));
    EXPECT_EQ(track.world.tagged("prop").size(), 2U);
    EXPECT_EQ(track.state(made.entities[1]).user_data, 7);

    track.run(15);
    EXPECT_TRUE(near(track.state(made.entity).position, elsewhere * Vec3{0, 0.8f, 40}, 1.5f));
    EXPECT_TRUE(near(track.state(made.entities[1]).position, elsewhere * Vec3{6, 2, 0}, 0.05f));
    EXPECT_LT(length(track.state(made.entities[2]).position - track.state(made.entity).position), 6.2f);
}

TEST(Prefabs, a_wreck_of_a_model_in_memory_is_saved_whole_and_opens_after_all_else_is_gone) {
    std::vector<std::byte> saved;
    std::uint64_t hash = 0;
    std::uint64_t picture = 0;
    {
        Track track;
        const Entity car =
            must(track.world.instantiate(must(Prefab::from_model(bare_saloon())), "Car", elsewhere)).entity;
        track.world.unload_unused();
        must(track.world.hit(car, {.speed = 14}));
        track.step(5);
        saved = must(track.world.save_bytes());
        track.step(60);
        hash = track.world.hash();
        picture = picture_of(track.world, car);
    }
    World world = must(World::create());
    EXPECT_TRUE(must(world.restore_bytes(saved)).exact);
    must(world.step(60));
    EXPECT_EQ(world.hash(), hash);
    EXPECT_EQ(picture_of(world, must(world.find("Car"))), picture);
}

TEST(Prefabs, one_from_another_thread_serves_two_worlds_at_once_with_the_same_bits) {
    REQUIRE_THREADS();
    const Prefab prefab = std::async(std::launch::async, [] { return must(Prefab::load("builtin:car_body")); }).get();
    const auto crash = [&] {
        Track track;
        const Entity car = must(track.world.instantiate(prefab, "", elsewhere)).entity;
        must(track.world.hit(car, {.speed = 20}));
        track.step(10);
        return std::pair(track.world.hash(), picture_of(track.world, car));
    };
    auto other = std::async(std::launch::async, crash);
    EXPECT_EQ(crash(), other.get());
}

TEST(Prefabs, the_first_instance_and_its_first_picture_build_no_mesh_and_unloading_frees_them) {
    Track track;
    const std::size_t empty = heap_in_use();
    std::optional prefab = must(Prefab::from_model(bare_saloon()));
    const std::size_t prepared = heap_in_use() - empty;
    const std::size_t before = allocated_bytes();
    const Entity car = must(track.world.instantiate(*prefab, "Car", elsewhere)).entity;
    const std::weak_ptr<const Model> model = track.world.drawables({.gpu_lattices = true})[1].model;
    EXPECT_LT(allocated_bytes() - before, prepared / 4);

    prefab.reset();
    must(track.world.despawn(car));
    EXPECT_FALSE(model.expired());
    track.world.unload_unused();
    EXPECT_TRUE(model.expired());
    EXPECT_LT(heap_in_use(), empty + prepared / 10);
}

TEST(Prefabs, a_refusal_names_its_cause_and_changes_nothing) {
    constexpr float nan = std::numeric_limits<float>::quiet_NaN();
    const Prefab prefab = must(Prefab::load("builtin:car_body"));
    Track track;
    must(track.world.spawn("Car.Hood", {}));
    const std::uint64_t hash = track.world.hash();
    EXPECT_TRUE(refused(track.world.instantiate(prefab, "Car", {}), ErrorCode::duplicate_name, "name"));
    EXPECT_TRUE(refused(track.world.instantiate(prefab, std::string(250, 'a'), {}), ErrorCode::capacity, "name"));
    EXPECT_TRUE(refused(track.world.instantiate(prefab, "A", {{nan, 0, 0}}), ErrorCode::range, "position"));
    EXPECT_TRUE(refused(track.world.instantiate(prefab, "A", {{}, {0, 0, 0, 0}}), ErrorCode::range, "rotation"));
    EXPECT_EQ(track.world.hash(), hash);

    Model broken = bare_saloon();
    broken.meshes[0].positions[3].y = nan;
    EXPECT_TRUE(refused(Prefab::from_model(broken), ErrorCode::model, "meshes[0].positions[3]"));
    EXPECT_FALSE(Prefab::from_model({}));
    EXPECT_TRUE(refused(Prefab::from_model(bare_saloon(), {.mass = nan}), ErrorCode::range, "mass"));
    EXPECT_TRUE(refused(Prefab::from_model(bare_saloon(), {.axles{1}}), ErrorCode::range, "axles"));
    EXPECT_THAT(Prefab::load("no such car.glb").error().message, HasSubstr("no such car.glb"));
    track.step();
    EXPECT_FALSE(Prefab::from_world(std::move(track.world)));
}

TEST(Prefabs, the_command_keeps_a_prefab_until_its_file_changes_and_is_logged) {
    const TempFolder folder;
    World world = must(World::create());
    Controller controller(world, {.root = folder.path()});
    const auto run = [&](std::string_view command, std::string_view params) {
        return controller.run(fmt::format(R"({{"command": "space3d.{}", "params": {}}})", command, params));
    };
    must(save_glb(model_of(whole(saloon())), folder / "car.glb"));
    EXPECT_THAT(run("instantiate", R"({"path": "car.glb", "name": "A", "position": [3, 0, 0], "rig": {"mass": 1234}})"),
                HasSubstr(R"("entities": ["A", "A.)"));
    EXPECT_NEAR(must(world.state(must(world.find("A")))).mass, 1234, 0.1f);
    EXPECT_THAT(run("instantiate", R"({"path": "car.glb", "rig": {"scale": 1, "length": 4}})"),
                HasSubstr("rig.length"));
    EXPECT_THAT(run("instantiate", R"({"path": "../car.glb"})"), HasSubstr("E_FILE"));
    run("step", R"({"frames": 5})");
    run("log", R"({"path": "log.json"})");
    EXPECT_THAT(run("replay", R"({"path": "log.json"})"), HasSubstr(R"("matches": true)"));

    folder.write("box.json", R"({"Box": {"components": {"Body": {"mass": 1}}}})");
    EXPECT_THAT(run("prefab.load", R"({"path": "box.json"})"), HasSubstr(R"("ok": true)"));
    folder.write("box.json", R"({"Box": {"components": {"Body": {"mass": 2}}}})");
    std::filesystem::last_write_time(folder / "box.json",
                                     std::filesystem::file_time_type::clock::now() + std::chrono::hours(1));
    run("instantiate", R"({"path": "box.json", "name": "B"})");
    EXPECT_EQ(must(world.state(must(world.find("B")))).mass, 2);
    EXPECT_THAT(run("prefab.unload", "{}"), HasSubstr(R"("ok": true)"));
}

TEST(PrefabsRealData, rigged_models_go_into_a_running_world_and_drive) {
    REQUIRE_REAL_DATA();
    Track track;
    for (float x = 0; const char* file :
                      {"car-concept-meshopt.glb", "muscle-car-draco.glb", "kenney-racing/vehicle-truck-red.glb"}) {
        const Prefab prefab = must(Prefab::load(data_path("models") / file));
        const Entity car = must(track.world.instantiate(prefab, "", {{x += 10, 0, 0}})).entity;
        track.drive(car, {.throttle = 1}, 3);
        EXPECT_GT(track.telemetry(car).forward_speed, 5) << file;
        EXPECT_EQ(track.damage(car).body, 1) << file;
    }
}

} // namespace
} // namespace crumple::test
