// The example in which Bullet owns the level.
#include "support/expect.hpp"
#include "support/process.hpp"

#include <crumple/damage.hpp>

namespace crumple::test {
namespace {

class BulletExample : public testing::TestWithParam<std::string> {};

TEST_P(BulletExample, the_car_scatters_the_crates_and_is_stopped_and_dented_by_the_wall) {
    const Finished run = run_process({{CRUMPLE_BULLET, GetParam()}});
    ASSERT_EQ(run.status, 0) << run.err;
    const auto figure = [&](const std::string& name) {
        return std::stof(run.out.substr(run.out.find(name) + name.size()));
    };
    const DamageDesc desc;
    const float speed = figure("top speed");
    EXPECT_GT(speed, 12);
    EXPECT_GT(figure("crates pushed"), 3);
    EXPECT_THAT(figure("short of wall"), testing::AllOf(testing::Gt(1.8f), testing::Lt(4)));
    EXPECT_NEAR(figure("body health"), 1 - desc.damage_per_speed * (speed - desc.speed_threshold), 0.05f);
    EXPECT_GT(figure("mesh dented"), 0.3f);
    EXPECT_EQ(figure("parts lost"), 1);
    EXPECT_THAT(figure("bumper height"), testing::AllOf(testing::Gt(0), testing::Lt(1.5f)));
}

INSTANTIATE_TEST_SUITE_P(Host, BulletExample, testing::Values("proxies", "hosted"));

} // namespace
} // namespace crumple::test
