#include "play/handling.hpp"
#include "play/player.hpp"

namespace crumple::test {
namespace {

using namespace play;
using testing::HasSubstr;
using testing::Optional;

TEST(PlayGame, a_crash_is_undone_by_repair_and_by_starting_again) {
    Player player(sample("car-crash"));
    const std::uint64_t start = player->world().hash();
    player.crash();
    EXPECT_THAT(player.told("crashed"), Optional(HasSubstr("km/h")));
    EXPECT_LT(player.health(), 0.95f);
    EXPECT_FALSE(player->take_impacts().empty());

    player->repair();
    EXPECT_EQ(player.health(), 1);
    EXPECT_GT(player.position().z, 30);
    player->restart();
    EXPECT_EQ(player->world().hash(), start);
}

TEST(PlayGame, reset_rights_a_car_where_it_is_but_brings_one_home_from_the_sea) {
    Player player;
    const auto drop = [&](Vec3 place) {
        must(player->world().reset(player->player(), {place, rotation_about({0, 0, 1}, pi)}));
        player.hold({}, 1);
        player->reset();
        EXPECT_GT((player->readings().state.rotation * Vec3{0, 1, 0}).y, 0.99f);
        return player.position();
    };
    EXPECT_TRUE(near(drop({5, 1, 20}), {5, 0.8f, 20}, 0.5f));
    EXPECT_TRUE(near(drop({200, 0, 0}), {0, 0.8f, 0}, 0.1f));
    EXPECT_FALSE(player.told("error"));
}

TEST(PlayGame, reset_beside_a_wall_leaves_the_car_clear_of_it) {
    Player player;
    must(player->world().spawn("Cliff",
                               {.transform = Transform3D{.position = {5, 5, 20}},
                                .body = Body{.kind = BodyKind::fixed, .shape = BoxShape{.half_extents = {2, 5, 10}}}}));
    // On its side, it is nearer to the wall than half its width.
    must(player->world().reset(player->player(), {Vec3{2.55f, 1, 20}, rotation_about({0, 0, 1}, pi / 2)}));
    player->reset();
    EXPECT_LT(player.position().x, 3 - 0.85f);
    player.hold({}, 1);
    EXPECT_TRUE(near(player.position(), {2, 0.8f, 20}, 0.3f));
    EXPECT_EQ(player.health(), 1);
}

TEST(PlayGame, a_key_that_is_held_still_drives_after_a_reset) {
    Player player;
    player.hold({.forward = 1}, 1);
    player->reset();
    player.hold({.forward = 1}, 1);
    EXPECT_GT(player->readings().car->forward_speed, 2);
}

TEST(PlayGame, a_key_takes_a_truck_from_its_driver_and_the_camera_minds_its_trailer) {
    Player player(sample("semi-trailer"));
    EXPECT_LT(player->subject().bounds.min.z, -12);
    player.hold({}, 3);
    ASSERT_GT(player->readings().car->forward_speed, 1);
    player.hold({.backward = 1}, 4);
    EXPECT_LT(player->readings().car->forward_speed, 0);
}

TEST(PlayGame, a_car_that_falls_out_of_the_world_is_reported_and_reset_brings_it_back) {
    Player player(sample("car-crash"));
    must(
        player->world().reset(player->player(), {.position = Vec3{500, player->world().config().bounds_min.y + 1, 0}}));
    player.hold({}, 1);
    EXPECT_THAT(player.told("left_world"), Optional(HasSubstr("left the world")));
    player->reset();
    player.hold({.forward = 1}, 1);
    EXPECT_TRUE(near(player.position(), {0, 0.8f, 2}, 1.5f));
}

TEST(PlayGame, the_backward_key_brakes_and_then_reverses) {
    Player player(sample("car-crash"));
    player.hold({.forward = 1}, 2);
    player.hold({.backward = 1}, 0.4f);
    EXPECT_GT(player->readings().car->brake, 0.5f);
    player.hold({.backward = 1}, 3);
    EXPECT_LT(player->readings().car->forward_speed, -1);
}

TEST(PlayGame, a_scene_keeps_its_own_controls_until_a_key_is_pressed) {
    Player player(sample("vessels/ferry"));
    player->next_vehicle();
    ASSERT_EQ(player.told("switched"), "Car");
    player.hold({}, 0.2f);
    EXPECT_EQ(must(player->world().input(player->player())).handbrake, 1);
    player.hold({.forward = 1}, 0.1f);
    EXPECT_EQ(must(player->world().input(player->player())).handbrake, 0);
}

TEST(PlayGame, going_back_returns_to_the_vehicle_that_was_driven_then) {
    Player player(sample("vessels/ferry"));
    const Entity ferry = player->player();
    player.hold({}, 0.2f);
    player->next_vehicle();
    ASSERT_NE(player->player(), ferry);
    player->seek(0);
    EXPECT_EQ(player->player(), ferry);
}

/// By single steps, which make no picture of the waves.
void sail(const Player& player, const Controls& controls, int seconds) {
    for (int step = 0; step < 60 * seconds; ++step) {
        player->step(controls);
    }
}

TEST(PlayVessels, steering_right_turns_to_starboard) {
    for (const char* const name : {"vessels/motorboat", "vessels/speedboat", "vessels/submarine", "vessels/sailboat"}) {
        const auto turn_rate = [&](float steer) {
            const Player player(sample(name));
            sail(player, {.forward = 1}, 20);
            sail(player, {.forward = 1, .steer = steer}, 4);
            return player->readings().state.angular_velocity.y; // To port.
        };
        EXPECT_LT(turn_rate(1), -0.005f) << name;
        EXPECT_GT(turn_rate(-1), 0.005f) << name;
    }
}

TEST(PlayVessels, a_submarine_dives_and_a_balloon_rises) {
    const Player submarine(sample("vessels/submarine"));
    sail(submarine, {.rise = -1}, 40);
    EXPECT_EQ(submarine->readings().vessel->wet_share, 1);

    const Player balloon(sample("vessels/balloon"));
    sail(balloon, {.rise = 1}, 60);
    EXPECT_GT(balloon.position().y, 2);
}

TEST(PlayHandling, names_what_the_tyres_are_doing) {
    const auto verdicts = [](float speed, const Controls& controls) {
        Player player(sample("car-crash"));
        must(player->world().reset(player->player(), {.position = Vec3{50, 0.8f, -100}}));
        must(player->world().set_velocity(player->player(), {0, 0, speed}));
        std::string all;
        for (int i = 0; i < 15; ++i) {
            player.hold(controls, 0.1f);
            all += explain(*player->readings().car).name;
        }
        return all;
    };
    EXPECT_EQ(verdicts(15, {.forward = 0.2f}), "");
    EXPECT_THAT(verdicts(25, {.backward = 1}), HasSubstr("ABS"));
    EXPECT_THAT(verdicts(18, {.steer = 1}), HasSubstr("Understeer"));
    EXPECT_THAT(verdicts(20, {.steer = 1, .handbrake = 1}), HasSubstr("Oversteer"));
}

Options with_script(const std::filesystem::path& script) {
    Options options = sample("car-crash");
    options.script = script.string();
    return options;
}

TEST(PlayScript, a_mod_hears_of_a_crash_and_changes_the_world) {
    Player player(with_script(source_path("examples/lua/referee.lua")));
    player.crash();
    player.hold({}, 0.5f);
    EXPECT_THAT(player.told("printed"), Optional(HasSubstr("Car is repaired")));
    EXPECT_EQ(player.health(), 1);
}

TEST(PlayScript, an_endless_loop_is_reported_with_its_line_and_starting_again_reads_the_mended_file) {
    const TempFolder folder;
    Player player(with_script(folder.write("mod.lua", "sdk.on_step(function()\n while true do end\nend)")));
    player.hold({.forward = 1}, 1);
    EXPECT_THAT(player.told("error"), Optional(HasSubstr("mod.lua:2:")));
    EXPECT_GT(player.position().z, 0.5f);

    folder.write("mod.lua", "sdk.on_step(function(frame) print(frame) end)");
    player->restart();
    player.hold({}, 0.5f);
    EXPECT_EQ(player->script_failure(), "");
    EXPECT_EQ(player.told("printed"), "30");

    player->seek(0);
    player->step({});
    EXPECT_EQ(player.told("printed"), "30") << "playing back calls no callback";
}

TEST(PlayScript, the_game_goes_on_when_a_mod_takes_the_car_away) {
    const TempFolder folder;
    Player player(with_script(folder.write("mod.lua", R"(sdk.on_step(function(frame)
        if frame == 5 then space3d.despawn { entity = "Car" } end
        if frame == 20 then space3d.spawn { name = "Spare", components = { Transform3D = { position = { 9, 1, 0 } },
                                                                           Vehicle = {} } } end
    end))")));
    player.hold({.forward = 1}, 0.2f);
    EXPECT_FALSE(player->readings().car);
    player.hold({.forward = 1}, 3);
    EXPECT_EQ(must(player->world().name(player->player())), "Spare");
    EXPECT_GT(player.position().z, 1);
    EXPECT_FALSE(player.told("error"));
}

TEST(PlayScript, a_missing_file_is_refused_at_the_start) {
    EXPECT_TRUE(refused(Game::open(with_script("no-such-mod.lua")), ErrorCode::file, "--script"));
}

} // namespace
} // namespace crumple::test
