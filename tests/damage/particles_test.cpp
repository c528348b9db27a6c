// Sparks and glass.
#include "apps/effects/particles.hpp"
#include "damage/yard.hpp"

namespace crumple::test {
namespace {

std::vector<MarkVertex> marks_at(const effects::Particles& particles, double time) {
    std::vector<MarkVertex> marks;
    particles.draw(time, Camera{}, marks);
    return marks;
}

Bounds box_of(std::span<const MarkVertex> marks) {
    Bounds box;
    for (const MarkVertex& mark : marks) {
        box = merged(box, mark.position);
    }
    return box;
}

TEST(Particles, glass_falls_past_its_car_and_stays_on_the_ground_before_a_wall) {
    Yard yard;
    const Entity car = yard.spawn(sedan());
    yard.add_wall(3);
    must(yard.world.set_velocity(car, {0, 0, 10}));
    const std::array events{Event{.kind = EventKind::glass_broken, .entity = car, .point{0.7f, 1.2f, 0}}};
    effects::Particles particles;
    particles.add_step(yard.world, 1, events, {});

    EXPECT_TRUE(marks_at(particles, 0.9).empty());
    EXPECT_GT(box_of(marks_at(particles, 1.05)).min.y, 0.7f);
    const Bounds field = box_of(marks_at(particles, 4));
    EXPECT_GT(field.min.y, -0.02f);
    EXPECT_LT(field.max.y, 0.03f);
    EXPECT_GT(field.max.z, 2);
    EXPECT_LT(field.max.z, 3.03f);
    EXPECT_EQ(box_of(marks_at(particles, 600)), field);
    particles.cut(0.5);
    EXPECT_TRUE(marks_at(particles, 4).empty());
}

TEST(Particles, only_metal_on_something_hard_sparks_and_in_proportion_to_the_power) {
    Yard yard;
    const Entity car = yard.spawn(sedan());
    const auto sparks = [&](Surface own, Surface ground, float power, double time = 1) {
        const std::array contacts{Contact{.a = yard.floor,
                                          .b = car,
                                          .normal{0, 1, 0},
                                          .sliding_velocity{0, 0, 20},
                                          .power = power,
                                          .surface_a = ground,
                                          .surface_b = own}};
        effects::Particles particles;
        particles.add_step(yard.world, 1, {}, contacts);
        return static_cast<float>(marks_at(particles, time).size());
    };
    EXPECT_NEAR(sparks(Surface::metal, Surface::asphalt, 21e3f) / sparks(Surface::metal, Surface::asphalt, 7e3f), 3,
                0.4f);
    EXPECT_EQ(sparks(Surface::metal, Surface::asphalt, 30e3f, 2), 0);
    EXPECT_EQ(sparks(Surface::metal, Surface::grass, 30e3f), 0);
    EXPECT_EQ(sparks(Surface::rubber, Surface::asphalt, 30e3f), 0);
}

} // namespace
} // namespace crumple::test
