// Cars whose chassis the host moves.
#include "host/host.hpp"

namespace crumple::test {
namespace {

Bounds hull_of(const BodyBuild& build) {
    Bounds hull;
    for (const Vec3 vertex : build.colliders[0].vertices) {
        hull = merged(hull, vertex);
    }
    return hull;
}

/// The host's side is semi-implicit Euler, with no contacts but those that a test makes.
struct Host : Guest {
    BodyMotion motion{{{0, scenes::ride_height, 0}}};
    BodyBuild build = must(bridge.build(car));
    Bounds hull = hull_of(build);
    std::vector<Event> events;
    bool was_rebuilt = false;

    /// A wall ahead takes `speed_lost` from the car, at the four corners of its nose.
    void step(float speed_lost = 0) {
        const HostedImpulse impulse = must(bridge.step(road(), std::array{car})).on_hosted[0];
        events.insert(events.end(), world.events().begin(), world.events().end());
        const auto [xx, yy, zz] = build.inertia;
        const auto [xy, xz, yz] = build.inertia_products;
        const Quat axes = motion.pose.rotation;
        const Mat3 inertia{{xx, xy, xz}, {xy, yy, yz}, {xz, yz, zz}};
        motion.linear_velocity += impulse.linear / build.mass + world.config().gravity * dt - Vec3{0, 0, speed_lost};
        motion.angular_velocity += axes * (inverse(inertia) * (inverse(axes) * impulse.angular));

        std::vector<HostContact> contacts;
        for (int corner = 0; corner < 4 && speed_lost > 0; ++corner) {
            const Vec3 point{corner % 2 == 0 ? hull.min.x : hull.max.x, corner < 2 ? hull.min.y : hull.max.y,
                             hull.max.z};
            contacts.push_back({car, {}, motion.pose * point, {0, 0, -1}, build.mass * speed_lost / 4});
        }
        const Vec3 center = motion.pose * build.center_of_mass + motion.linear_velocity * dt;
        const Vec3 turn = motion.angular_velocity * dt;
        motion.pose.rotation = normalized(rotation_about(normalized(turn), length(turn)) * axes);
        motion.pose.position = center - motion.pose.rotation * build.center_of_mass;
        must(bridge.follow(std::array{car}, std::array{motion}, contacts));
        was_rebuilt |= impulse.rebuilt;
        build = must(bridge.build(car));
    }

    void drive(int steps) {
        while (steps-- > 0) {
            step();
        }
    }

    void crash(float speed, int steps) {
        must(world.set_velocity(car, motion.linear_velocity = {0, 0, speed}));
        for (int i = 0; i < steps; ++i) {
            step(speed / static_cast<float>(steps));
        }
        drive(20);
    }

    std::vector<Event> events_of(EventKind kind) const {
        std::vector<Event> found;
        std::ranges::copy_if(events, std::back_inserter(found), [&](const Event& each) { return each.kind == kind; });
        return found;
    }
};

TEST(Hosted, a_standing_car_gets_its_weight_from_its_wheels) {
    Host host;
    host.drive(180);
    const HostedImpulse impulse = must(host.bridge.step(road(), std::array{host.car})).on_hosted[0];
    EXPECT_TRUE(near(impulse.linear, {0, host.build.mass * standard_gravity * Guest::dt, 0}, 0.2f));
    EXPECT_TRUE(near(impulse.angular, {}, 0.2f));
}

TEST(Hosted, a_car_takes_the_same_curve_whoever_moves_it) {
    const VehicleInput input{.throttle = 0.6f, .steer = 0.1f, .analog = true};
    Guest guest;
    must(guest.world.set_input(guest.car, input));
    guest.run(300);
    Host host;
    must(host.world.set_input(host.car, input));
    host.drive(300);
    EXPECT_GT(std::abs(host.motion.pose.position.x), 2);
    EXPECT_TRUE(near(host.motion.pose.position, guest.state().position, 0.02f));
    EXPECT_TRUE(near(host.state().position, host.motion.pose.position, 1e-5f));
}

TEST(Hosted, a_stop_from_9_m_s_is_one_hit_in_however_many_steps_the_host_solves_it) {
    const DamageDesc desc;
    for (const int steps : {1, 3}) {
        Host host;
        host.crash(9, steps);
        const std::vector<Event> hits = host.events_of(EventKind::vehicle_impact);
        ASSERT_EQ(hits.size(), 1);
        EXPECT_NEAR(hits[0].depth, desc.depth_per_speed * (9 - desc.speed_threshold), 0.005f);
        const Impact dent = must(host.world.damage(host.car)).impacts.at(0);
        EXPECT_TRUE(near(dent.point, {0, center(host.hull).y, host.hull.max.z}, 0.01f));
        EXPECT_GT(dent.spread.x, 0.5f);
        EXPECT_FALSE(host.world.drawables()[0].deformed.empty());
    }
}

TEST(Hosted, a_steady_load_does_no_damage) {
    Host host;
    for (int i = 0; i < 60; ++i) {
        must(host.bridge.step(road(), std::array{host.car}));
        const std::array<HostContact, 2> vice{
            {{host.car, {}, {1, 0.8f, 0}, {-1, 0, 0}, 9000}, {host.car, {}, {-1, 0.8f, 0}, {1, 0, 0}, 9000}}};
        must(host.bridge.follow(std::array{host.car}, std::array{host.motion}, vice));
    }
    EXPECT_EQ(must(host.world.damage(host.car)).body, 1);
}

TEST(Hosted, a_car_that_shoves_a_wall_at_1_g_takes_no_damage) {
    Host host;
    for (int i = 0; i < 120; ++i) {
        const float shove = standard_gravity * Guest::dt * (1 + static_cast<float>(i) / 1000);
        must(host.world.set_velocity(host.car, host.motion.linear_velocity = {0, 0, shove}));
        host.step(shove);
    }
    host.drive(5);
    EXPECT_EQ(must(host.world.damage(host.car)).body, 1);
}

TEST(Hosted, a_lost_part_and_a_bent_collider_are_reported_and_show_in_the_build) {
    for (const Components& softness : {Components{.deformation = Deformation{}}, Components{.soft_body = SoftBody{}}}) {
        Host host;
        must(host.world.set(host.car, softness));
        const Entity bumper = must(host.world.spawn(
            "Bumper", {.transform = Transform3D{{0, 0.6f, 1.8f}}, .part = DetachablePart{.vehicle = host.car}}));
        const BodyBuild before = host.build = must(host.bridge.build(host.car));
        EXPECT_TRUE(refused(host.bridge.build(bumper), ErrorCode::component, "'Bumper' has no dynamic body"));
        host.crash(14, 1);
        EXPECT_TRUE(host.was_rebuilt);
        EXPECT_NEAR(host.build.mass, before.mass - DetachablePart{}.mass, 0.01f);
        EXPECT_EQ(host.build.colliders.size(), before.colliders.size() - 1);
        EXPECT_LT(hull_of(host.build).max.z, host.hull.max.z - 0.1f);
        EXPECT_EQ(must(host.bridge.build(bumper)).mass, DetachablePart{}.mass);
    }
}

TEST(Hosted, the_world_leaves_its_contacts_to_the_host) {
    Host host;
    must(host.world.spawn("Wall", scenes::block({0, 1.5f, 4}, {5, 1, 0.1f})));
    must(host.world.set_velocity(host.car, host.motion.linear_velocity = {0, 0, 20}));
    host.drive(30);
    EXPECT_GT(host.motion.linear_velocity.z, 19);
    EXPECT_TRUE(host.events.empty());
}

TEST(Hosted, a_hit_that_is_still_open_is_in_the_hash_and_the_snapshot) {
    Host host;
    must(host.world.set_velocity(host.car, host.motion.linear_velocity = {0, 0, 9}));
    host.step(9);
    Snapshot middle;
    host.world.save(middle);
    const BodyMotion then = host.motion;
    host.drive(10);
    const std::uint64_t end = host.world.hash();
    must(host.world.restore(middle));
    ASSERT_EQ(must(host.world.damage(host.car)).body, 1);
    host.motion = then;
    host.drive(10);
    EXPECT_LT(must(host.world.damage(host.car)).body, 1);
    EXPECT_EQ(host.world.hash(), end);
}

TEST(Hosted, bad_calls_are_refused_and_change_nothing) {
    Host host;
    const Entity floor = must(host.world.spawn("Floor", scenes::floor()));
    const std::uint64_t before = host.world.hash();
    const std::array cars{host.car};
    const std::array moved{BodyMotion{{{5, 1, 0}}}};
    const auto touch = [&](const HostContact& contact) { return host.bridge.follow(cars, moved, std::array{contact}); };
    EXPECT_TRUE(refused(host.bridge.step({}, std::array{host.car, floor}), ErrorCode::component, "hosted[1]"));
    EXPECT_TRUE(refused(host.bridge.step({}, std::array{host.car, host.car}), ErrorCode::duplicate_name, "twice"));
    EXPECT_TRUE(refused(host.bridge.step({}, std::array{Entity{7, 1}}), ErrorCode::unknown_entity, "hosted[0]"));
    EXPECT_TRUE(refused(host.bridge.follow(cars, {}), ErrorCode::range, "0 entries for 1"));
    EXPECT_TRUE(refused(host.bridge.follow(cars, std::array{BodyMotion{{{}, {0, 0, 0, 0}}}}), ErrorCode::range,
                        "motions[0].pose.rotation"));
    EXPECT_TRUE(refused(touch({floor}), ErrorCode::unknown_entity, "contacts[0].entity"));
    EXPECT_TRUE(refused(touch({host.car, {7, 1}}), ErrorCode::unknown_entity, "contacts[0].other"));
    EXPECT_TRUE(refused(touch({.entity = host.car, .impulse = NAN}), ErrorCode::range, "contacts[0].impulse"));
    EXPECT_EQ(host.world.hash(), before);
}

} // namespace
} // namespace crumple::test
