#include "apps/effects/scenery.hpp"
#include "play/handling.hpp"
#include "play/player.hpp"

#include <set>

namespace crumple::test {
namespace {

using namespace play;

TEST(PlayStage, the_playground_has_every_surface) {
    Player player;
    std::set<Surface> surfaces;
    for (int x = -58; x < 60; x += 5) {
        for (const float z : {0.0f, 130.0f}) {
            surfaces.insert(effects::first_fixed(player->world(), {{static_cast<float>(x), 9, z}})->surface);
        }
    }
    EXPECT_EQ(surfaces.size(), 9);
}

TEST(PlayStage, left_alone_the_traffic_goes_round_and_nothing_else_moves) {
    Player player;
    const auto place_of = [&](const char* name) {
        return must(player->world().state(must(player->world().find(name)))).position;
    };
    const Vec3 crate = place_of("Playground.Crate14");
    const Vec3 car = place_of("Playground.Traffic1");
    player.hold({}, 20);
    EXPECT_TRUE(near(place_of("Playground.Crate14"), crate, 0.05f));
    EXPECT_TRUE(near(player.position(), {0, 0.8f, 0}, 0.05f));
    // It has turned the corner, and is still on the road.
    EXPECT_LT(place_of("Playground.Traffic1").x, car.x - 30);
    EXPECT_EQ(effects::first_fixed(player->world(), {place_of("Playground.Traffic1")})->surface, Surface::asphalt);
}

TEST(PlayStage, the_speedboat_can_be_taken_and_gets_on_the_plane) {
    Player player;
    for (int tries = 0; tries < 12 && player.told("switched") != "Playground.Speedboat1"; ++tries) {
        player->next_vehicle();
    }
    ASSERT_EQ(player.told("switched"), "Playground.Speedboat1");
    for (int step = 0; step < 480; ++step) {
        player->step({.forward = 1});
    }
    EXPECT_GT(player->readings().state.linear_velocity.z, 14);
    EXPECT_EQ(player.health(), 1);
}

struct Ride {
    std::string name;
    std::size_t front_wheels = 0;
    float half_length = 0; ///< m
};

class PlayStageVehicle : public testing::TestWithParam<Ride> {};

INSTANTIATE_TEST_SUITE_P(, PlayStageVehicle,
                         testing::Values(Ride{"Motorcycle", 1, 1}, Ride{"Tank", 8, 2.4f}, Ride{"Drift", 2, 2.1f},
                                         Ride{"Offroad", 2, 2.3f}, Ride{"Truck", 2, 8.15f}),
                         [](const auto& each) { return each.param.name; });

TEST_P(PlayStageVehicle, can_be_taken_driven_hurt_and_put_back_on_its_wheels) {
    Player player;
    const std::string name = "Playground." + GetParam().name + "1";
    for (int tries = 0; tries < 5 && player.told("switched") != name; ++tries) {
        player->next_vehicle();
    }
    ASSERT_EQ(player.told("switched"), name);
    EXPECT_NEAR(half_extents(player->subject().bounds).z, GetParam().half_length, 0.2f);
    const Vec3 start = player.position();
    player.hold({.forward = 1}, 1.5f);
    EXPECT_GT(player.position().z, start.z + 0.5f);
    EXPECT_EQ(wheels_at(*player->readings().car, End::front).size(), GetParam().front_wheels);
    EXPECT_EQ(wheels_at(*player->readings().car, End::rear).size(), GetParam().front_wheels);

    must(player->world().hit(player->player(), {8}));
    must(player->world().reset(player->player(), {start + Vec3{0, 1, 0}, rotation_about({0, 0, 1}, pi / 2)}));
    player->reset();
    player.hold({}, 0.3f);
    EXPECT_LT(player.health(), 1);
    EXPECT_TRUE(near(player.position(), start, 0.15f));
    EXPECT_GT((player->readings().state.rotation * Vec3{0, 1, 0}).y, 0.99f);
    EXPECT_FALSE(player.told("error"));
}

TEST(PlayStage, a_scene_without_ground_gets_the_playground_and_a_bare_floor_gets_a_hint) {
    const TempFolder folder;
    const std::string car = R"("Car": {"components": {"Transform3D": {"position": [0, 1, 0]}, "Vehicle": {}}})";
    Player floating({.file = folder.write("car.json", "{" + car + "}").string()});
    floating.hold({}, 1);
    EXPECT_TRUE(floating->world().find("Playground.Wall1"));
    EXPECT_TRUE(near(floating.position(), {0, 0.8f, 0}, 0.05f));

    Options options{.file = folder
                                .write("floor.json", "{" + car + R"(, "Floor": {"components":
        {"Body": {"kind": "Fixed", "shape": {"Box": {"half_extents": [99, 0.1, 99]}}}}}})")
                                .string()};
    EXPECT_TRUE(Player(options).told("hint"));
    options.map = "playground";
    EXPECT_FALSE(Player(options)->world().find("Floor"));
}

/// A field with a dark road along X, 8 m wide and 200 m long, at z = 30 and a height of 5 m. A cloud hangs over it.
Model landscape() {
    Model model;
    const auto add = [&](const char* name, Vec3 middle, float half_x, float half_z, Color color) {
        const auto index = static_cast<std::uint32_t>(model.meshes.size());
        Mesh mesh{.normals = std::vector<Vec3>(4, {0, 1, 0}), .indices = {0, 1, 3, 0, 3, 2}, .material = index};
        for (const float x : {-half_x, half_x}) {
            for (const float z : {-half_z, half_z}) {
                mesh.positions.push_back(middle + Vec3{x, 0, z});
                mesh.bounds = merged(mesh.bounds, mesh.positions.back());
            }
        }
        model.meshes.push_back(mesh);
        model.materials.push_back({.base_color = color});
        model.nodes.push_back({.name = name, .meshes = {index}});
    };
    add("Field", {0, 4.95f, 0}, 300, 300, {0.1f, 0.4f, 0.05f});
    add("Strip", {0, 5, 30}, 100, 4, {0.05f, 0.05f, 0.05f});
    add("BigCloud.001", {0, 15, 0}, 300, 300, {1, 1, 1});
    return model;
}

TEST(PlayMap, the_car_starts_along_the_road_of_any_model) {
    const TempFolder folder;
    must(save_glb(landscape(), folder / "map.glb"));
    Player player({.map = (folder / "map.glb").string()});
    const Vec3 start = player.position();
    player.hold({.forward = 1}, 5);
    EXPECT_GT(std::abs(player.position().x - start.x), 25);
    EXPECT_NEAR(player.position().z, 30, 2);
    EXPECT_NEAR(player.position().y, 5.8f, 0.1f);
    EXPECT_EQ(player->readings().car->surface, Surface::asphalt);
    EXPECT_EQ(effects::first_fixed(player->world(), {{0, 50, 0}})->surface, Surface::grass);
}

TEST(PlayMap, a_model_with_no_room_for_a_car_is_refused) {
    EXPECT_TRUE(refused(Game::open({.map = "builtin:sphere"}), ErrorCode::model, "no open, level ground"));
}

TEST(PlayMap, a_model_that_is_no_vehicle_is_suggested_as_a_map) {
    EXPECT_TRUE(refused(Game::open({.file = "builtin:cube"}), ErrorCode::model, "give it as --map"));
}

TEST(PlayMapRealData, the_desert_track_has_a_straight_to_drive_down) {
    REQUIRE_REAL_DATA();
    Player player({.map = data_path("models/desert-track-draco.glb").string()});
    const Vec3 start = player.position();
    player.hold({}, 1);
    EXPECT_NEAR(player.position().y, start.y, 0.05f);
    player.hold({.forward = 1}, 6);
    EXPECT_GT(length(player.position() - start), 45);
    EXPECT_EQ(player->readings().car->surface, Surface::asphalt);
    EXPECT_EQ(player.health(), 1);
}

TEST(PlayOptions, reach_the_viewer_as_they_were_given) {
    const Call call{{"a car.glb", "map", "mod.lua", "draft", "640x360", {{"--mass", "900"}}},
                    {{.threads = 3, .simd = Simd::avx2}, true}};
    const Call read = must(from_arguments(to_arguments(call)));
    EXPECT_EQ(read.options.file + read.options.map + read.options.script + read.options.quality + read.options.size,
              "a car.glbmapmod.luadraft640x360");
    EXPECT_EQ(read.options.rig, call.options.rig);
    EXPECT_EQ(read.common.execution.threads, 3);
    EXPECT_EQ(read.common.execution.simd, Simd::avx2);
    EXPECT_TRUE(read.common.json);
}

} // namespace
} // namespace crumple::test
