#include "game/props.hpp"
#include "support/files.hpp"

#include <crumple/model.hpp>

namespace crumple::test {
namespace {

/// A level rectangle of two triangles, as a node and a material of its own.
void add_patch(Model& model, const std::string& name, Vec3 middle, Vec2 half, Color color) {
    const auto index = static_cast<std::uint32_t>(model.meshes.size());
    Mesh mesh{.normals = std::vector<Vec3>(4, {0, 1, 0}), .indices = {0, 1, 3, 0, 3, 2}, .material = index};
    for (const float x : {-half.x, half.x}) {
        for (const float z : {-half.y, half.y}) {
            mesh.positions.push_back(middle + Vec3{x, 0, z});
            mesh.bounds = merged(mesh.bounds, mesh.positions.back());
        }
    }
    model.meshes.push_back(mesh);
    model.materials.push_back({.name = name, .base_color = color, .double_sided = index % 2 == 1});
    model.nodes.push_back({.name = name, .meshes = {index}});
}

/// A dark ring road 12 m wide and 60 m in radius on a green field, with a pit in its middle and a cloud above.
std::string write_circuit(const TempFolder& folder) {
    Model model;
    add_patch(model, "Field", {0, -0.05f, 0}, {150, 150}, {0.1f, 0.4f, 0.05f});
    add_patch(model, "Pit", {0, 0, 0}, {10, 10}, {0.5f, 0.3f, 0.1f});
    add_patch(model, "Cloud", {0, 15, 0}, {150, 150}, {1, 1, 1});
    add_patch(model, "Ring", {}, {1, 1}, {0.05f, 0.05f, 0.05f});
    Mesh& ring = model.meshes.back();
    ring = {.material = ring.material, .bounds = box_around({}, {66, 0, 66})};
    for (std::uint32_t i = 0; i < 72; ++i) {
        const Vec3 outwards = rotation_about({0, 1, 0}, radians(5 * static_cast<float>(i))) * Vec3{0, 0, 1};
        const std::uint32_t next = 2 * ((i + 1) % 72);
        ring.positions.insert(ring.positions.end(), {outwards * 54, outwards * 66});
        ring.indices.insert(ring.indices.end(), {2 * i, 2 * i + 1, next + 1, 2 * i, next + 1, next});
    }
    ring.normals.assign(ring.positions.size(), {0, 1, 0});
    must(save_glb(model, folder / "circuit.glb"));
    return (folder / "circuit.glb").string();
}

RayHit ground_at(const World& world, float x, float z) { return must(world.raycast({{x, 50, z}})); }

/// Of a car that starts at 15 m/s on `ground`, over a second in which it holds an input.
float deceleration_on(const Shape& ground, const WorldConfig& config, const VehicleInput& input) {
    Track track(config);
    must(track.world.set(track.floor,
                         {.transform = Transform3D{}, .body = Body{.kind = BodyKind::fixed, .shape = ground}}));
    const Entity car = track.add_car({}, {{0, scenes::ride_height, -30}});
    must(track.world.set_velocity(car, {0, 0, 15}));
    track.drive(car, input, 0.5f);
    const float before = track.telemetry(car).speed;
    track.run(1);
    return before - track.telemetry(car).speed;
}

MeshShape plane_of(Surface surface) {
    return {{{-99, 0, -99}, {-99, 0, 99}, {99, 0, -99}, {99, 0, 99}}, {0, 1, 3, 0, 3, 2}, false, {surface, surface}};
}

TEST(Surfaces, each_wheel_has_the_surface_of_the_triangle_or_the_cell_under_it) {
    const MeshShape mesh{
        {{-9, 0, -9}, {0, 0, 9}, {0, 0, -9}, {9, 0, -9}}, {0, 1, 2, 2, 1, 3}, false, {Surface::ice, Surface::custom_3}};
    const HeightFieldShape field{
        3, 9, std::vector<float>(9), {Surface::ice, Surface::custom_3, Surface::ice, Surface::custom_3}};
    for (const Shape& shape : {Shape(mesh), Shape(field)}) {
        for (const WheelShape cast : {WheelShape::ray, WheelShape::cylinder}) {
            World world = must(World::create());
            const Entity ground = must(world.spawn("", {.body = Body{.kind = BodyKind::fixed, .shape = shape}}));
            VehicleDesc desc;
            desc.wheel_shape = cast;
            const Entity car = must(world.spawn(
                "", {.transform = Transform3D{{0, scenes::ride_height, 0}}, .vehicle = Vehicle{.overrides = desc}}));
            must(world.step(10));
            for (const WheelTelemetry& wheel : must(world.telemetry(car)).wheels) {
                EXPECT_EQ(wheel.surface, wheel.local_center.x < 0 ? Surface::ice : Surface::custom_3);
                EXPECT_EQ(wheel.ground, ground);
            }
            EXPECT_EQ(ground_at(world, 3, -5).surface, Surface::custom_3);
            must(world.spawn("", crate_at({-3, 0.5f, -5})));
            must(world.step(2));
            const Contact contact = world.contacts().front();
            EXPECT_EQ(contact.a == ground ? contact.surface_a : contact.surface_b, Surface::ice);
        }
    }
}

TEST(Surfaces, a_track_leaves_out_its_backdrop_but_not_what_is_only_named_after_it) {
    const TempFolder folder;
    const std::array names{"BigClouds.001", "Water_Plane", "SkyBox", "WaterTower", "Waterfront_Road", "Birdhouse"};
    Model model;
    add_patch(model, "Road", {}, {150, 150}, {0.05f, 0.05f, 0.05f});
    for (float x = 0; const char* const name : names) {
        add_patch(model, name, {x += 10, 9, 0}, {2, 2}, {1, 1, 1});
    }
    must(save_glb(model, folder / "town.glb"));
    World world = must(World::create());
    must(world.spawn("", {.body = Body{.kind = BodyKind::fixed,
                                       .shape = ModelShape{.path = (folder / "town.glb").string(), .track = true}}}));
    for (std::size_t i = 0; i < names.size(); ++i) {
        EXPECT_NEAR(ground_at(world, 10 * static_cast<float>(i + 1), 1).point.y, i < 3 ? 0 : 9, 1e-3f) << names[i];
    }
}

TEST(Surfaces, a_game_s_own_kind_gives_its_grip_and_its_drag) {
    const WorldConfig config{
        .surfaces{{Surface::custom_1, 0.25f, 1}, {Surface::custom_2, 1, 11}, {Surface::ice, 1, 1}}};
    const float limit = 0.25f * VehicleDesc().tire_friction * standard_gravity;
    EXPECT_THAT(deceleration_on(plane_of(Surface::custom_1), config, {.brake = 1}),
                testing::AllOf(testing::Gt(0.75f * limit), testing::Lt(1.1f * limit)));
    EXPECT_EQ(deceleration_on(plane_of(Surface::ice), config, {.brake = 1}),
              deceleration_on(plane_of(Surface::asphalt), {}, {.brake = 1}));

    const VehicleInput coasting{.clutch = 1};
    const float added = deceleration_on(plane_of(Surface::custom_2), config, coasting) -
                        deceleration_on(plane_of(Surface::asphalt), config, coasting);
    const float expected = 10 * VehicleDesc().tires.rolling_resistance * standard_gravity;
    EXPECT_NEAR(added, expected, 0.1f * expected);
}

TEST(Surfaces, a_car_that_sleeps_on_a_slope_slides_when_its_surface_loses_its_grip) {
    WorldConfig config{.gravity{0, -9.5f, 2}};
    Track track(config);
    const Entity car = track.add_car();
    track.drive(car, {.brake = 1}, 8);
    ASSERT_TRUE(track.state(car).sleeping);
    config.surfaces = {{Surface::asphalt, 0.05f, 1}};
    EXPECT_TRUE(is_state(track.world, [&] { must(track.world.configure(config)); }));
    must(track.world.configure(config));
    track.run(2);
    EXPECT_GT(track.state(car).linear_velocity.z, 2);
}

TEST(Surfaces, a_wheel_names_the_body_that_it_stands_on_while_that_exists) {
    Track track;
    const Entity raft =
        track.spawn({.transform = Transform3D{{0, 0.1f, 0}}, .body = Body{.shape = BoxShape{{3, 0.1f, 4}}}});
    const Entity car = track.add_car({}, {{0, 3, 0}});
    const auto ground = [&] { return track.telemetry(car).wheels[0].ground; };
    track.step();
    EXPECT_FALSE(ground());
    track.run(3);
    EXPECT_EQ(ground(), raft);
    must(track.world.despawn(raft));
    track.spawn(crate_at({20, 0.5f, 0}));
    EXPECT_FALSE(ground());
    track.run(2);
    EXPECT_EQ(ground(), track.floor);
}

TEST(Surfaces, a_model_s_materials_give_them_and_its_triangles_keep_their_numbers) {
    const TempFolder folder;
    World world = must(World::create());
    const ModelShape shape{write_circuit(folder), {}, {{"Pit", Surface::custom_5}}};
    must(world.spawn("", {.body = Body{.kind = BodyKind::fixed, .shape = shape, .surface = Surface::snow}}));
    const RayHit pit = must(world.raycast({{-5, 1, 4}}));
    EXPECT_EQ(pit.surface, Surface::custom_5);
    EXPECT_EQ(pit.triangle, 2);
    EXPECT_EQ(must(world.raycast({{30, 1, 0}})).surface, Surface::snow);
    EXPECT_EQ(must(reopened(world).raycast({{-5, 1, 4}})).surface, Surface::custom_5);
}

TEST(Tracks, one_call_gives_the_surfaces_the_start_and_the_lap) {
    const TempFolder folder;
    World world = must(World::create());
    const SpawnedTrack track = must(world.spawn_track("Circuit", write_circuit(folder), {{"Pit", Surface::gravel}}));
    EXPECT_EQ(ground_at(world, 60, 0).surface, Surface::asphalt);
    EXPECT_EQ(ground_at(world, 100, 0).surface, Surface::grass);
    EXPECT_EQ(ground_at(world, 1, 2).surface, Surface::gravel);
    EXPECT_EQ(ground_at(world, 1, 2).entity, track.entity);
    EXPECT_EQ(world.drawables().size(), 1);

    EXPECT_NEAR(length(track.start.position), 60, 1.5f);
    EXPECT_NEAR(dot(track.start.rotation * Vec3{0, 0, 1}, normalized(track.start.position)), 0, 0.35f);
    float around = 0;
    for (std::size_t i = 0; i < track.lap.size(); ++i) {
        EXPECT_NEAR(length(track.lap[i]), 60, 1);
        around += length(track.lap[i] - track.lap[(i + 1) % track.lap.size()]);
    }
    EXPECT_NEAR(around, 2 * pi * 60, 6);
}

TEST(Tracks, a_road_with_two_ends_is_driven_out_and_back_on_the_right_as_far_as_it_is_clear) {
    const TempFolder folder;
    Model model;
    add_patch(model, "Street", {}, {9, 200}, {1, 1, 1});
    add_patch(model, "Barrier", {0, 1, 150}, {9, 1}, {1, 0, 0});
    must(save_glb(model, folder / "street.glb"));
    World world = must(World::create());
    const std::vector<Vec3> lap = must(world.spawn_track("", (folder / "street.glb").string())).lap;
    Bounds box;
    for (std::size_t i = 0; i < lap.size(); ++i) {
        box = merged(box, lap[i]);
        if (const float way = lap[(i + 1) % lap.size()].z - lap[i].z; std::abs(lap[i].z) < 80) {
            EXPECT_NEAR(lap[i].x, -std::copysign(4.5f, way), 1);
        }
    }
    EXPECT_TRUE(near(box.min, {-7, 0, -188}, 8));
    EXPECT_TRUE(near(box.max, {7, 0, 137}, 8));
}

TEST(Tracks, bad_models_and_surfaces_are_refused_by_name_and_change_nothing) {
    const TempFolder folder;
    const std::string path = write_circuit(folder);
    World world = must(World::create());
    const std::uint64_t hash = world.hash();
    EXPECT_TRUE(refused(world.spawn_track("", "none.glb"), ErrorCode::file, "none.glb"));
    EXPECT_TRUE(
        refused(world.spawn_track("", folder.write("broken.glb", "glTF?").string()), ErrorCode::model, "broken.glb"));
    EXPECT_TRUE(refused(world.spawn_track("", "builtin:sphere"), ErrorCode::model, "no open, level ground"));
    EXPECT_TRUE(refused(world.spawn_track("", path, {{"Pitt", Surface::sand}}), ErrorCode::unknown_name,
                        "did you mean 'Pit'?"));
    MeshShape mesh = plane_of(Surface::ice);
    mesh.surfaces.pop_back();
    EXPECT_TRUE(refused(world.spawn("", {.body = Body{.kind = BodyKind::fixed, .shape = mesh}}), ErrorCode::shape,
                        "1 entries for 2 triangles"));
    EXPECT_TRUE(refused(world.configure({.surfaces{{Surface::ice, NAN}}}), ErrorCode::range, "surfaces[0].grip"));
    EXPECT_TRUE(refused(world.configure({.surfaces{{Surface::ice}, {Surface::ice}}}), ErrorCode::duplicate_name,
                        "surfaces[1]"));
    EXPECT_EQ(world.hash(), hash);
}

} // namespace
} // namespace crumple::test
