#include "play/player.hpp"

namespace crumple::test {
namespace {

using namespace play;

TEST(PlayDerby, the_player_is_one_of_twelve_and_the_others_race) {
    Player player({.derby = true});
    const demolition::Race& race = *player->level().race;
    ASSERT_EQ(race.cars().size(), 12);
    EXPECT_EQ(player->player(), race.cars().back());
    const Vec3 start = player.position();
    const auto laps = [&] { return demolition::Race::laps_of(player->world(), race.cars().front()); };
    const float at_the_start = laps();
    player.hold({}, 8);
    EXPECT_GT(laps(), at_the_start);
    player.hold({.forward = 1}, 2);
    EXPECT_GT(length(player.position() - start), 4);
    EXPECT_EQ(player.told("error"), std::nullopt);

    const std::uint64_t first_time = player->world().hash();
    player->seek(0);
    EXPECT_EQ(laps(), at_the_start);
    player->restart();
    player.hold({}, 8);
    player.hold({.forward = 1}, 2);
    EXPECT_EQ(player->world().hash(), first_time);
}

TEST(PlayDerby, a_model_and_its_flags_make_the_whole_field) {
    const Player player({.file = "builtin:car_body", .rig{{"--mass", "900"}}, .derby = true});
    for (const Entity car : player->level().race->cars()) {
        EXPECT_NEAR(must(player->world().state(car)).mass, 900, 1);
    }
}

TEST(PlayDerby, it_reaches_the_viewer_and_takes_no_map_and_no_scene) {
    EXPECT_TRUE(must(from_arguments(to_arguments({.options{.derby = true}}))).options.derby);
    EXPECT_FALSE(must(from_arguments(to_arguments({}))).options.derby);
    EXPECT_EQ(Game::open({.map = "playground", .derby = true}).error().path, "--map");
    EXPECT_EQ(Game::open({.file = "car.scene.json", .derby = true}).error().path, "--derby");
}

TEST(PlayDerby, a_car_that_is_taken_away_ends_the_refereeing_with_one_notice) {
    Player player({.derby = true});
    must(player->world().despawn(player->level().race->cars().front()));
    player.hold({}, 0.1f);
    EXPECT_TRUE(player.told("error"));
    EXPECT_EQ(std::ranges::count(player.notices, "error", &Notice::event), 1);
}

} // namespace
} // namespace crumple::test
