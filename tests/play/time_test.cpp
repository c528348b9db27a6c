#include "play/player.hpp"

namespace crumple::test {
namespace {

using namespace play;

TEST(PlayClock, takes_the_same_steps_at_any_frame_rate) {
    for (const int pictures : {7, 30, 60, 144, 1000}) {
        Clock clock;
        int steps = 0;
        for (int i = 0; i < 10 * pictures; ++i) {
            steps += clock.advance(1.0 / pictures, 1, 60);
        }
        EXPECT_NEAR(static_cast<float>(steps) + clock.blend(), 600, 1e-3f) << pictures;
    }
}

TEST(PlayClock, slow_motion_keeps_the_step_and_takes_it_less_often) {
    Clock clock;
    EXPECT_EQ(clock.advance(1.0 / 64, 0.25, 64), 0);
    EXPECT_EQ(clock.blend(), 0.25f);
    EXPECT_EQ(clock.advance(3.0 / 64, 0.25, 64), 1);
    EXPECT_EQ(clock.blend(), 0);
}

TEST(PlayClock, does_not_catch_up_on_a_long_stall) { EXPECT_EQ(Clock().advance(100, 1, 60), 15); }

Timeline counted(std::size_t capacity, int count) {
    Timeline timeline(capacity);
    for (int i = 0; i < count; ++i) {
        timeline.append().time = 0.25 * i;
    }
    return timeline;
}

TEST(PlayTimeline, forgets_the_oldest_moment_when_it_is_full) {
    const Timeline timeline = counted(4, 6);
    EXPECT_EQ(timeline.moments().size(), 4);
    EXPECT_EQ(timeline.moments().front().time, 0.5);
    EXPECT_EQ(timeline.present().time, 1.25);
}

TEST(PlayTimeline, a_new_moment_in_the_past_replaces_the_future) {
    Timeline timeline = counted(10, 6);
    timeline.seek(-5);
    EXPECT_EQ(timeline.index(), 0);
    EXPECT_FALSE(timeline.is_live());
    timeline.append();
    EXPECT_EQ(timeline.moments().size(), 2);
    EXPECT_TRUE(timeline.is_live());
}

TEST(PlayTimeline, hits_within_a_second_are_one_crash) {
    Timeline timeline = counted(40, 40);
    EXPECT_FALSE(timeline.last_crash());
    for (const int index : {5, 20, 22, 25}) {
        timeline.seek(index);
        timeline.present().impacts.push_back({.is_crash = true});
    }
    EXPECT_EQ(timeline.last_crash(), 20);
}

TEST(PlayTween, a_replay_of_a_crash_passes_through_each_recorded_place_without_a_jump) {
    Player player;
    player.crash();
    player->replay_crash();
    // At an eighth of the speed, a picture of this length is a hundredth of a step.
    constexpr double picture = 8.0 / 60 / 100; // s
    float worst = 0;
    while (!player->is_paused()) {
        const Vec3 before = player->pose(player->player()).position;
        player->advance(picture, {});
        const float moved = length(player->pose(player->player()).position - before);
        worst = player->is_paused() ? worst : std::max(worst, moved);
    }
    EXPECT_GT(worst, 0);
    EXPECT_LT(worst, 0.01f); // At 30 m/s it moves by half of this.
}

TEST(PlayTween, between_steps_the_car_moves_evenly_and_its_wheels_stay_in_their_arches) {
    Player player(sample("car-crash"));
    player.hold({.forward = 1}, 2.5f);
    const float speed = player->readings().car->speed;
    ASSERT_GT(speed, 5);

    const auto along_the_car = [&] {
        std::vector<float> places;
        for (const Drawable& drawable : player->drawables()) {
            if (!drawable.scenery) {
                const ModelInfo info = model_info(*drawable.model);
                const Vec3 middle = drawable.transform * center(Bounds{info.min, info.max});
                places.push_back((inverse(player->pose(player->player())) * middle).z);
            }
        }
        return places;
    };
    const std::vector<float> at_a_step = along_the_car();
    ASSERT_GE(at_a_step.size(), 5);
    constexpr float picture = 1.0f / 250; // s
    for (int i = 0; i < 12; ++i) {
        const float before = player->pose(player->player()).position.z;
        player->advance(picture, {.forward = 1});
        EXPECT_NEAR(player->pose(player->player()).position.z - before, speed * picture, 0.05f * speed * picture);
        // A part that lagged by a step would be off by speed / 60, which is over 8 cm.
        EXPECT_THAT(along_the_car(), testing::Pointwise(testing::FloatNear(0.002f), at_a_step));
    }
}

TEST(PlayTime, a_paused_game_moves_only_by_single_steps) {
    Player player(sample("car-crash"));
    player->set_paused(true);
    player.hold({.forward = 1}, 1);
    EXPECT_EQ(player->world().frame(), 0);
    player->step({});
    player.hold({}, 1);
    EXPECT_EQ(player->world().frame(), 1);
}

TEST(PlayTime, scrubbing_shows_each_moment_of_a_crash_to_the_bit) {
    Player player(sample("car-crash"));
    std::vector hashes{player->world().hash()};
    while (hashes.size() < 420) {
        player->step({.forward = 1});
        hashes.push_back(player->world().hash());
    }
    ASSERT_LT(player.health(), 0.95f);
    for (std::ptrdiff_t index = 419; index >= 0; index -= 11) {
        player->seek(index);
        ASSERT_EQ(player->world().hash(), hashes[index]) << index;
    }
    EXPECT_EQ(player.health(), 1);
}

TEST(PlayTime, the_past_plays_back_until_a_control_starts_another_future) {
    Player player(sample("car-crash"));
    player.crash();
    const std::size_t end = player->timeline().index();
    const std::uint64_t wreck = player->world().hash();

    player->seek(120);
    player->set_paused(false);
    player.hold({}, static_cast<float>(end - 120) / 60);
    EXPECT_EQ(player->world().hash(), wreck);

    player->seek(120);
    player->set_paused(false);
    player.hold({.backward = 1}, static_cast<float>(end - 120) / 60);
    EXPECT_EQ(player.health(), 1);
    EXPECT_FALSE(player->timeline().last_crash());
}

TEST(PlayTime, a_replay_goes_slowly_through_the_crash_and_then_pauses) {
    Player player(sample("car-crash"));
    player->replay_crash();
    EXPECT_EQ(player.told("hint"), "There is no crash on the timeline yet");
    player.crash();
    player.hold({.forward = 1}, 0.1f);

    player->replay_crash();
    const std::uint64_t start = player->world().frame();
    player.hold({.forward = 1}, 2); // The key is still down.
    EXPECT_EQ(player->world().frame() - start, 15);
    EXPECT_EQ(player.health(), 1);
    player.hold({}, 9);
    EXPECT_TRUE(player->is_paused());
    EXPECT_LT(player.health(), 0.95f);
    EXPECT_EQ(player->speed(), 1);
    player.hold({.backward = 1}, 0.1f);
    EXPECT_FALSE(player->is_paused());
    EXPECT_TRUE(player->timeline().is_live());
}

} // namespace
} // namespace crumple::test
