// Cameras, trails and overlays: what is shown, before it becomes pixels.
#include "play/overlays.hpp"
#include "play/player.hpp"

namespace crumple::test {
namespace {

using namespace play;

const CameraTarget eastbound{
    {{10, 1, 20}, rotation_about({0, 1, 0}, pi / 2)}, {15, 0, 0}, box_around({}, {1, 0.7f, 2})};

float all_clear(Vec3, Vec3) { return 1; }

TEST(PlayCameras, the_chase_camera_is_behind_and_above_and_keeps_in_front_of_a_wall) {
    Cameras cameras;
    const Vec3 eye = cameras.update(eastbound, {}, 0.01f, all_clear).position;
    EXPECT_LT(eye.x, 5);
    EXPECT_GT(eye.y, 2);
    EXPECT_NEAR(eye.z, 20, 0.01f);

    const auto wall_at_6 = [](Vec3 from, Vec3 to) { return std::min((from.x - 6) / (from.x - to.x), 1.0f); };
    EXPECT_GT(cameras.update(eastbound, {}, 0.01f, wall_at_6).position.x, 6);
}

TEST(PlayCameras, dragging_orbits_at_one_distance_and_the_free_camera_stays_behind) {
    Cameras cameras;
    const Camera behind = cameras.update(eastbound, {}, 0.01f, all_clear);
    const Camera ahead = cameras.update(eastbound, {.turn = {pi, 0}}, 0.01f, all_clear);
    EXPECT_EQ(cameras.mode(), CameraMode::orbit);
    EXPECT_NEAR(ahead.position.x - 10, 10 - behind.position.x, 0.01f);

    cameras.set_mode(CameraMode::free);
    EXPECT_EQ(cameras.update({{{500, 0, 0}}}, {}, 1, all_clear).position, ahead.position);
    EXPECT_LT(cameras.update({}, {.fly = {0, 0, 1}}, 1, all_clear).position.x, ahead.position.x - 5);
}

TEST(PlayCameras, a_replay_is_seen_from_the_side) {
    Cameras cameras;
    cameras.update(eastbound, {}, 0.01f, all_clear);
    cameras.move_to_side();
    EXPECT_GT(std::abs(cameras.update(eastbound, {}, 0.01f, all_clear).position.z - 20), 5);
    cameras.move_behind();
    EXPECT_EQ(cameras.mode(), CameraMode::chase);
}

TEST(PlayTrails, only_a_sliding_tyre_marks_asphalt_and_smokes_and_going_back_takes_both_away) {
    Player player(sample("car-crash"));
    const Camera camera{{30, 10, 0}};
    const auto count_above = [&](float height) {
        return std::ranges::count_if(player->marks(camera), [&](const auto& mark) { return mark.position.y > height; });
    };
    must(player->world().set_velocity(player->player(), {0, 0, 15}));
    player.hold({}, 0.5f);
    EXPECT_EQ(count_above(-1), 0);

    player.hold({.handbrake = 1}, 1);
    EXPECT_GT(count_above(0.3f), 0);
    player.hold({.handbrake = 1}, 8);
    EXPECT_EQ(count_above(0.03f), 0);
    EXPECT_GT(count_above(0), 100);
    player->seek(25);
    EXPECT_EQ(count_above(-1), 0);
}

DebugDraw debug_draw_of(Overlay overlay, const Player& player) {
    DebugDraw debug_draw;
    draw_overlay(overlay, {&player->world(), player->lag(), player->player(), player->timeline().present().contacts},
                 debug_draw);
    return debug_draw;
}

TEST(PlayOverlays, the_arrows_of_load_add_up_to_the_weight) {
    Player player(sample("car-crash"));
    player.hold({}, 2);
    float total = 0;
    for (const Stroke& stroke : debug_draw_of(Overlay::tire_forces, player).strokes) {
        total += stroke.from.y < 0.05f ? stroke.to.y - stroke.from.y : 0;
    }
    EXPECT_NEAR(total, 4, 0.05f); // A metre for each wheel's share.
}

TEST(PlayOverlays, a_box_collider_is_its_twelve_edges) {
    const TempFolder folder;
    const Player player({.file = folder
                                     .write("box.json", R"({"Box": {"components":
        {"Body": {"shape": {"Box": {"half_extents": [1, 2, 3]}}}}}})")
                                     .string()});
    const DebugDraw debug_draw = debug_draw_of(Overlay::colliders, player);
    float total = 0;
    for (const Stroke& stroke : debug_draw.strokes) {
        total += length(stroke.to - stroke.from);
    }
    EXPECT_EQ(debug_draw.strokes.size(), 12);
    EXPECT_NEAR(total, 4 * (2 + 4 + 6), 1e-3f);
}

TEST(PlayOverlays, after_hitting_the_wall_the_strained_beams_are_in_the_nose) {
    Player player;
    const auto strained = [&] {
        std::vector<float> places;
        for (const Stroke& stroke : debug_draw_of(Overlay::beam_strain, player).strokes) {
            if (stroke.color.g < 0.5f) {
                places.push_back(stroke.from.z - player.position().z);
            }
        }
        return places;
    };
    EXPECT_GT(debug_draw_of(Overlay::beam_strain, player).strokes.size(), 100);
    EXPECT_THAT(strained(), testing::IsEmpty());
    player.crash();
    EXPECT_THAT(strained(), testing::AllOf(testing::Not(testing::IsEmpty()), testing::Each(testing::Gt(0))));
}

TEST(PlayOverlays, a_rammed_ship_shows_its_contacts_and_then_the_water_in_it) {
    Player player(sample("vessels/ramming"));
    EXPECT_THAT(debug_draw_of(Overlay::flooding, player).labels, testing::IsEmpty());
    bool touched = false;
    for (int step = 0; step < 600; ++step) {
        player->step({});
        touched = touched || !debug_draw_of(Overlay::contacts, player).labels.empty();
    }
    EXPECT_TRUE(touched);
    EXPECT_TRUE(player.told("breached"));
    EXPECT_FALSE(debug_draw_of(Overlay::flooding, player).labels.empty());
    player->repair();
    EXPECT_THAT(debug_draw_of(Overlay::flooding, player).labels, testing::IsEmpty());
}

} // namespace
} // namespace crumple::test
