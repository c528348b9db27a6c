// The game of examples/demolition.
#include "examples/demolition/race.hpp"
#include "support/track.hpp"

#include <map>

namespace crumple::test {
namespace {

using demolition::Race;

struct Demolition : testing::Test {
    World world = must(World::create());
    Race race = must(Race::start(world, must(demolition::load_cars({})), 12, true));
    std::map<EventKind, int> events;

    void play(float seconds) {
        for (int frame = 0; frame < static_cast<int>(60 * seconds); ++frame) {
            must(world.step());
            must(race.referee(world));
            std::ranges::for_each(world.events(), [&](const Event& event) { ++events[event.kind]; });
        }
    }

    void send_player(Vec3 position, Vec3 velocity) {
        must(world.reset(race.player(), {.position = position, .rotation = vec::facing(velocity)}));
        must(world.set_velocity(race.player(), velocity));
    }
};

TEST_F(Demolition, every_driver_gets_round_and_they_smash_the_fences_and_each_other) {
    play(60);
    for (const Entity car : race.cars()) {
        EXPECT_GE(Race::laps_of(world, car), car == race.player() ? 0 : 1) << must(world.name(car));
    }
    EXPECT_GT(events[EventKind::joint_broken], 5);
    EXPECT_GT(events[EventKind::vehicle_impact], 2);
}

TEST_F(Demolition, the_rope_drags_its_tyre_along) {
    const Entity tyre = must(world.find("Tyre"));
    const Vec3 start = must(world.state(tyre)).position;
    const float rope = must(world.joint_state(tyre)).distance;
    play(7);
    EXPECT_GT(length(must(world.state(tyre)).position - start), 10);
    EXPECT_LT(must(world.joint_state(tyre)).distance, rope + 0.05f);
}

TEST_F(Demolition, a_guardrail_bends_and_stays_bent) {
    const Entity rail = must(world.find("Rail48"));
    const Vec3 place = must(world.state(rail)).position;
    const Vec3 outwards{std::copysign(1.0f, place.x), 0, 0};
    send_player(place - outwards * 5 + Vec3{0, 0.3f, 0}, outwards * 9);
    play(2);
    EXPECT_GT(must(world.joint_state(rail)).bend_distance, 0.1f);
    EXPECT_LT(length(must(world.state(race.player())).linear_velocity), 3);
}

TEST_F(Demolition, an_overturned_car_comes_back_as_a_ghost_and_then_turns_solid) {
    const auto layer = [&] { return must(world.components(race.player())).vehicle->overrides->layer; };
    const std::uint32_t solid = layer();
    must(world.reset(race.player(), {.position = Vec3{0, 1.5f, 30}, .rotation = Quat{0, 0, 1, 0}}));
    play(5.5f);
    EXPECT_NE(layer(), solid);
    EXPECT_GT((must(world.state(race.player())).rotation * Vec3{0, 1, 0}).y, 0.9f);
    play(10);
    EXPECT_EQ(layer(), solid);
}

TEST_F(Demolition, the_camera_stays_on_this_side_of_a_wall) {
    send_player({0, 1, 44}, {0, 0, -1});
    EXPECT_THAT(demolition::chase_camera(world, race.player()).position.z,
                testing::AllOf(testing::Gt(47), testing::Lt(47.3f)));
    send_player({0, 1, 30}, {0, 0, -1});
    EXPECT_GT(demolition::chase_camera(world, race.player()).position.z, 37);
}

TEST_F(Demolition, goes_the_same_way_after_a_rollback) {
    play(8);
    Snapshot early;
    world.save(early);
    play(8);
    const std::uint64_t hash = world.hash();
    must(world.restore(early));
    play(8);
    EXPECT_EQ(world.hash(), hash);
}

} // namespace
} // namespace crumple::test
