// What contacts say of sliding, and how it wears a body.
#include "damage/yard.hpp"
#include "models/damage/scrapes.hpp"
#include "support/files.hpp"

#include <random>

namespace crumple::test {
namespace {

constexpr float flank = 0.9f; // m

/// The sedan, which a cable holds at 140 km/h and presses against a wall on its left.
struct WallRide : Yard {
    static constexpr float speed = 140 / 3.6f;
    static constexpr float pressure = 3; // m/s²
    Entity car, wall;

    explicit WallRide(float tick_rate = 60, std::optional<SoftBody> structure = {}) : Yard({.tick_rate = tick_rate}) {
        Components made = sedan();
        made.soft_body = std::move(structure);
        made.vehicle->overrides = VehicleDesc{.tire_friction = 0.05f};
        car = spawn(made);
        Components concrete = scenes::block({flank + 0.505f, 1.35f, 200}, {0.5f, 1, 210});
        concrete.body->surface = Surface::concrete;
        wall = spawn(concrete);
        must(world.set_velocity(car, {0, 0, speed}));
    }

    void ride(float metres) {
        const float rate = world.config().tick_rate;
        for (auto left = std::lround(metres / speed * rate); left > 0; --left) {
            const EntityState now = state(car);
            must(world.apply_impulse(car, Vec3{pressure / rate, 0, speed - now.linear_velocity.z} * now.mass));
            step();
        }
    }
};

float severity_at(const DamageState& state, Vec3 point) {
    float severity = 0;
    for (const Scrape& scrape : state.scrapes) {
        severity = std::max(severity, distance(scrape.patch, point) < 0.15f ? scrape.severity : 0);
    }
    return severity;
}

TEST(Sliding, friction_has_the_power_that_a_crate_loses_and_leaves_its_health_alone) {
    Yard yard;
    Components slippery = crate();
    slippery.body->friction = 0.3f;
    const Entity box = yard.spawn(slippery);
    must(yard.world.set_velocity(box, {0, 0, 20}));
    float work = 0;
    while (yard.state(box).linear_velocity.z > 0.01f) {
        yard.step();
        for (const Contact& contact : yard.world.contacts()) {
            work += contact.power / 60;
            EXPECT_NEAR(contact.sliding_velocity.z, yard.state(box).linear_velocity.z, 0.1f);
        }
    }
    EXPECT_NEAR(work, 300 * 20 * 20 / 2.0f, 600);
    EXPECT_EQ(yard.damage(box).body, 1);
    EXPECT_EQ(severity_at(yard.damage(box), {0, -0.6f, 0}), 1);
    EXPECT_EQ(severity_at(yard.damage(box), {0, 0.6f, 0}), 0);
}

TEST(Sliding, rigid_bodies_and_awake_structures_give_the_same_speed_power_and_surfaces) {
    for (const std::optional<SoftBody>& structure : {std::optional<SoftBody>(), {SoftBody{.mode = SoftMode::always}}}) {
        SCOPED_TRACE(structure.has_value());
        WallRide ride(60, structure);
        ride.ride(12);
        float power = 0;
        for (int i = 0; i < 20; ++i) {
            ride.ride(WallRide::speed / 60);
            for (const Contact& contact : ride.world.contacts()) {
                ASSERT_EQ(contact.b, ride.wall);
                EXPECT_NEAR(contact.sliding_velocity.z, -WallRide::speed, 0.5f);
                EXPECT_EQ(contact.surface_a, Surface::metal);
                EXPECT_EQ(contact.surface_b, Surface::concrete);
                power += contact.power / 20;
            }
        }
        // The tyres bear a little of the pressure.
        const float expected = 0.4f * 1200 * (WallRide::pressure - 0.05f * standard_gravity) * WallRide::speed;
        EXPECT_NEAR(power, expected, 0.2f * expected);
        const Event event = ride.events_of(EventKind::body_scraped).back();
        EXPECT_EQ(event.other, ride.wall);
        EXPECT_EQ(event.other_surface, Surface::concrete);
        EXPECT_NEAR(event.sliding_speed, WallRide::speed, 0.5f);
    }
}

TEST(Sliding, a_slanting_crash_names_the_part_and_the_collider_that_it_met_and_marks_the_paint) {
    for (const std::optional<SoftBody>& structure : {std::optional<SoftBody>(), {SoftBody{}}}) {
        SCOPED_TRACE(structure.has_value());
        Yard yard;
        Components made = sedan();
        made.soft_body = structure;
        const Entity car = yard.spawn(made);
        const Entity part = yard.spawn({.transform = Transform3D{{0, 0.55f, nose}},
                                        .part = DetachablePart{.vehicle = car, .half_extents{0.95f, 0.4f, 0.2f}}});
        Components wall = scenes::block({0, 20, 0}, splat(1));
        wall.body->extra_colliders = {
            {.shape = BoxShape{{10, 2, 0.5f}}, .position{0, -19, nose + 1}, .surface = Surface::ice}};
        yard.spawn(wall);
        must(yard.world.set_velocity(car, {6, 0, 10}));
        while (yard.world.contacts().empty()) {
            yard.step();
        }
        EXPECT_EQ(yard.world.contacts()[0].part_a, part);
        EXPECT_EQ(yard.world.contacts()[0].surface_b, Surface::ice);
        yard.run(0.3f);

        const Event event = yard.events_of(EventKind::vehicle_impact).at(0);
        EXPECT_EQ(event.part, part);
        EXPECT_EQ(event.surface, Surface::metal);
        EXPECT_EQ(event.other_surface, Surface::ice);
        EXPECT_GT(event.sliding_speed, 1);
        EXPECT_LT(event.sliding_speed, 6);
        EXPECT_GT(event.power, 0);
        EXPECT_LT(event.power / 60, 1300 * 6 * 6 / 2.0f);
        EXPECT_GT(severity_at(yard.damage(car), {0, -0.25f, nose + 0.1f}), 0.2f);
        EXPECT_EQ(severity_at(yard.damage(car), {0, -0.25f, -nose}), 0);
    }
}

TEST(Sliding, a_tyre_along_a_kerb_is_rubber_and_wears_nothing) {
    Yard yard;
    const Entity car = yard.spawn(sedan());
    yard.spawn(scenes::block({1.5f, 0.09f, 0}, {0.5f, 0.09f, 100}));
    must(yard.world.set_velocity(car, {1.5f, 0, 20}));
    must(yard.world.set_input(car, {.steer = -0.05f, .analog = true}));
    int touches = 0;
    for (int i = 0; i < 60; ++i) {
        yard.step();
        for (const Contact& contact : yard.world.contacts()) {
            if (contact.impulse > 0) { // The sill passes close over the kerb.
                EXPECT_EQ(contact.surface_a, Surface::rubber);
                ++touches;
            }
        }
    }
    EXPECT_GT(touches, 0);
    EXPECT_TRUE(yard.damage(car).scrapes.empty());
}

TEST(Scrapes, three_hundred_metres_along_a_wall_bare_the_flank_and_cost_health_at_any_tick_rate) {
    // The first 40 m are a graze. After them, 40 J/kg do the harm of 1 m/s.
    const float loss = 0.04f * 0.4f * WallRide::pressure * (300 - 40) / 40;
    for (const float tick_rate : {30.0f, 60.0f, 240.0f}) {
        SCOPED_TRACE(tick_rate);
        WallRide ride(tick_rate);
        ride.ride(30);
        EXPECT_EQ(ride.damage(ride.car).body, 1);
        EXPECT_FALSE(ride.damage(ride.car).scrapes.empty());
        ride.ride(270);
        const DamageState state = ride.damage(ride.car);
        EXPECT_NEAR(1 - state.body, loss, 0.05f * loss);
        for (const float z : {-2.0f, 0.0f, 2.0f}) {
            EXPECT_EQ(severity_at(state, {flank, -0.1f, z}), 1);
            EXPECT_EQ(severity_at(state, {-flank, -0.1f, z}), 0);
        }
        EXPECT_LT(ride.count(EventKind::body_scraped), 120U);
    }
}

TEST(Scrapes, a_slide_on_the_roof_marks_the_roof) {
    Yard yard;
    Components upturned = sedan();
    upturned.transform = Transform3D{{0, 0.15f, 0}, {0, 0, 1, 0}};
    const Entity car = yard.spawn(upturned);
    yard.crash(car, 15, 4);
    EXPECT_EQ(severity_at(yard.damage(car), {0, 0.63f, -0.3f}), 1);
    EXPECT_EQ(severity_at(yard.damage(car), {0, -0.6f, 0}), 0);
}

TEST(Scrapes, are_saved_and_rolled_back_in_the_middle_of_a_slide_and_a_repair_takes_them_away) {
    WallRide ride;
    ride.ride(50);
    const TempFolder folder;
    Snapshot snapshot;
    ride.world.save(snapshot);
    must(ride.world.save_file(folder / "slide.crumple"));
    ride.ride(50);
    const std::uint64_t hash = ride.world.hash();
    const DamageState state = ride.damage(ride.car);

    must(ride.world.restore(snapshot));
    EXPECT_GT(ride.damage(ride.car).body, state.body);
    ride.ride(50);
    EXPECT_EQ(ride.world.hash(), hash);
    must(ride.world.restore_file(folder / "slide.crumple"));
    ride.ride(50);
    EXPECT_EQ(ride.world.hash(), hash);
    EXPECT_EQ(ride.damage(ride.car).scrapes, state.scrapes);

    must(ride.world.repair(ride.car));
    EXPECT_TRUE(ride.damage(ride.car).scrapes.empty());
    ride.ride(30);
    EXPECT_EQ(ride.damage(ride.car).body, 1);
}

TEST(Scrapes, a_full_record_stays_small_and_forgets_no_mark) {
    std::mt19937 random(5);
    const auto share = [&] { return static_cast<float>(random() % 1000) / 1000; };
    DamageState state;
    std::vector<Scrape> all;
    for (int i = 0; i < 200; ++i) {
        const Vec3 middle{i % 2 == 0 ? flank : -flank, share(), 4 * share() - 2};
        damage::record_scrape(state.scrapes, all.emplace_back(Scrape{box_around(middle, {0, 0.05f, 0.1f}), share()}));
        ASSERT_TRUE(damage::is_valid(state.scrapes));
    }
    for (const Scrape& scrape : all) {
        EXPECT_GE(severity_at(state, center(scrape.patch)), scrape.severity - 0.125f);
    }
    EXPECT_EQ(severity_at(state, {0, 0.5f, 0}), 0);
    EXPECT_FALSE(damage::is_valid(all));
    EXPECT_FALSE(damage::is_valid(std::vector<Scrape>{{Bounds{}, 0.5f}}));
}

} // namespace
} // namespace crumple::test
