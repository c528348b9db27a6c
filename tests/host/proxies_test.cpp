#include "host/host.hpp"

namespace crumple::test {
namespace {

const Body crate{.shape = BoxShape{{0.5f, 0.5f, 0.5f}}, .mass = 200};
const Body wall{.kind = BodyKind::fixed, .shape = BoxShape{{5, 2, 0.5f}}};
const Body slab{.kind = BodyKind::fixed, .shape = BoxShape{{50, 0.5f, 50}}};

Vec3 total_on(HostId body, const StepImpulses& impulses) {
    Vec3 sum;
    for (const HostImpulse& impulse : impulses.on_host) {
        sum += impulse.body == body ? impulse.linear : Vec3{};
    }
    return sum;
}

/// In empty space, where nothing else takes momentum. The host moves its proxies by their impulses.
struct Space : Guest {
    std::vector<Proxy> proxies;
    std::vector<Vec3> received;

    explicit Space(std::vector<Proxy> given, const Execution& execution = {})
        : Guest(execution), proxies(std::move(given)), received(proxies.size()) {
        must(world.configure({.gravity{}, .sleeping = false}));
        must(world.set(car, {.vehicle = Vehicle{.overrides = VehicleDesc{.drag = 0}}}));
        must(world.set_velocity(car, {0, 0, 10}));
    }

    void fly(int steps) {
        while (steps-- > 0) {
            must(bridge.set_proxies(proxies));
            const StepImpulses impulses = must(bridge.step({}));
            for (std::size_t i = 0; i < proxies.size(); ++i) {
                const Vec3 impulse = total_on(proxies[i].id, impulses);
                received[i] += impulse;
                proxies[i].motion.linear_velocity += impulse / proxies[i].body->mass.value_or(INFINITY);
                proxies[i].motion.pose.position += proxies[i].motion.linear_velocity * dt;
            }
        }
    }

    Vec3 lost() const { return (Vec3{0, 0, 10} - state().linear_velocity) * state().mass; }
};

TEST(Proxies, a_row_of_crates_gets_the_momentum_that_the_car_loses) {
    Space space({{1, &crate, {{{0, 0.7f, 4}}}}, {2, &crate, {{{0, 0.7f, 5}}}}, {3, &crate, {{{20, 0, 0}}}}});
    space.fly(30);
    EXPECT_GT(space.received[1].z, 1000);
    EXPECT_TRUE(near(space.received[0] + space.received[1], space.lost(), 1));
    EXPECT_EQ(space.received[2], Vec3{});
}

TEST(Proxies, a_wall_is_told_its_impulse_and_the_event_names_it) {
    Space space({{9, &wall, {{{0, 1, 4}}}}});
    while (space.world.events().empty() && space.world.frame() < 60) {
        space.fly(1);
    }
    ASSERT_FALSE(space.world.events().empty());
    EXPECT_EQ(space.world.events()[0].kind, EventKind::vehicle_impact);
    EXPECT_EQ(space.bridge.host_id(space.world.events()[0].other), 9);
    EXPECT_EQ(space.bridge.host_id(space.car), std::nullopt);
    EXPECT_NEAR(space.received[0].z, space.state().mass * 10, 100);
}

TEST(Proxies, a_structure_crumples_against_a_proxy_and_pushes_it) {
    const Body lorry{.shape = BoxShape{{2, 2, 2}}, .mass = 20000};
    Space space({{1, &lorry, {{{0, 0.7f, 6}}}}});
    must(space.world.set(space.car, {.soft_body = SoftBody{}}));
    space.fly(40);
    EXPECT_GT(must(space.world.structure(space.car)).crush, 0.15f);
    EXPECT_TRUE(near(space.received[0], space.lost(), 0.01f * length(space.lost())));
}

TEST(Proxies, those_that_only_touch_each_other_get_nothing) {
    Guest guest;
    const std::array<Proxy, 3> stack{
        {{1, &slab, {{{0, -0.5f, 0}}}}, {2, &crate, {{{9, 0.5f, 0}}}}, {3, &crate, {{{9, 1.5f, 0}}}}}};
    for (int i = 0; i < 30; ++i) {
        must(guest.bridge.set_proxies(stack));
        EXPECT_TRUE(must(guest.bridge.step({})).on_host.empty());
    }
    EXPECT_TRUE(must(guest.world.telemetry(guest.car)).wheels[0].in_contact);
}

TEST(Proxies, a_raft_gets_the_weight_of_the_car_on_it) {
    const Body raft{.shape = BoxShape{{5, 0.5f, 5}}, .mass = 1e6f};
    Guest guest;
    Vec3 force;
    for (int i = 0; i < 180; ++i) {
        must(guest.bridge.set_proxies(std::array{Proxy{1, &raft, {{{0, -0.5f, 0}}}}}));
        force = total_on(1, must(guest.bridge.step({}))) / Guest::dt;
    }
    const float weight = guest.state().mass * standard_gravity;
    EXPECT_TRUE(near(force, {0, -weight, 0}, 0.01f * weight));
}

TEST(Proxies, the_list_adds_moves_and_removes) {
    Guest guest;
    must(guest.bridge.set_proxies(std::array{Proxy{1, &crate, {{{9, 0, 0}}}}, Proxy{2, &wall, {{{0, 0, 9}}}}}));
    const Entity second = must(guest.world.find("proxy:2"));
    must(guest.bridge.set_proxies(std::array{Proxy{2, nullptr, {{{0, 0, 20}}}}}));
    EXPECT_FALSE(guest.world.find("proxy:1"));
    EXPECT_EQ(must(guest.world.state(second)).position, (Vec3{0, 0, 20}));
    must(guest.bridge.set_proxies({}));
    EXPECT_THAT(guest.world.entities(), testing::ElementsAre(guest.car));
}

TEST(Proxies, the_reach_holds_the_wheels_and_the_next_step_and_no_proxy) {
    Guest guest;
    must(guest.bridge.set_proxies(std::array{Proxy{1, &crate, {{{90, 0, 0}}}}}));
    must(guest.world.set_velocity(guest.car, {0, 0, 120}));
    const std::span<const Bounds> reach = guest.bridge.reach();
    ASSERT_EQ(reach.size(), 1);
    const Vec3 half = VehicleDesc{}.chassis_half_extents;
    EXPECT_TRUE(contains(reach[0], {{-half.x, 0, -half.z}, {half.x, 1, half.z + 120 * Guest::dt}}));
    EXPECT_LT(reach[0].max.x, 3);
}

TEST(Proxies, a_bad_list_is_refused_whole) {
    Guest guest;
    must(guest.bridge.set_proxies(std::array{Proxy{1, &crate}}));
    must(guest.world.spawn("proxy:8", {}));
    const std::uint64_t before = guest.world.hash();
    const auto with = [&](const Proxy& bad) { return guest.bridge.set_proxies(std::array{Proxy{2, &crate}, bad}); };
    const Body flat{.shape = SphereShape{-1}};
    EXPECT_TRUE(refused(with({3}), ErrorCode::missing_field, "proxies[1].body"));
    EXPECT_TRUE(refused(with({3, &flat}), ErrorCode::range, "radius"));
    EXPECT_TRUE(refused(with({3, &crate, {{{NAN, 0, 0}}}}), ErrorCode::range, "proxies[1].motion.pose.position"));
    EXPECT_TRUE(refused(with({2, &crate}), ErrorCode::duplicate_name, "lists 2 twice"));
    EXPECT_TRUE(refused(with({8, &crate}), ErrorCode::duplicate_name, "'proxy:8'"));
    EXPECT_EQ(guest.world.hash(), before);
}

TEST(Proxies, a_crash_repeats_from_a_saved_world_on_other_threads_with_the_list_in_another_order) {
    Space first({{1, &crate, {{{0.3f, 0.7f, 4}}}}, {2, &crate, {{{0, 0.9f, 5}}}}});
    Space second({first.proxies[1], first.proxies[0]}, {.threads = 3});
    first.fly(10);
    second.fly(10);
    ASSERT_EQ(first.world.hash(), second.world.hash());
    const std::vector<std::byte> saved = must(first.world.save_bytes());
    second.world.clear();
    must(second.world.restore_bytes(saved));
    first.fly(20);
    second.fly(20);
    EXPECT_GT(first.received[1].z, 1000);
    EXPECT_EQ(first.world.hash(), second.world.hash());
}

} // namespace
} // namespace crumple::test
