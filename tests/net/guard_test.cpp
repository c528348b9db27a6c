// What a peer does with packets and bodies that it should not take.
#include "io/bytes.hpp"
#include "io/compression.hpp"
#include "net/inbound.hpp"
#include "net/network.hpp"
#include "support/files.hpp"

namespace crumple::test {
namespace {

using Bytes = std::vector<std::byte>;

/// Player 2, with the test at the other ends of its links to 0 and 1.
struct Guards : testing::Test {
    Player player{{.self = 2}};
    std::array<Link, 2> links{must(Link::create(0, 2, Network::key(0, 2))),
                              must(Link::create(1, 2, Network::key(1, 2)))};
    Track owner;
    Entity car = owner.spawn(scenes::sedan({{0, 1, 0}}), "Car");
    std::string document;

    Guards() {
        must(player.replicator.add_peer({0, Network::key(0, 2), 0, 10}));
        must(player.replicator.add_peer({1, Network::key(1, 2), 10, 10}));
        must(player.replicator.receive(0, revision(0, 1, written())));
        must(player.replicator.update(Network::dt));
    }

    std::string written() {
        return must(net::write_revision(world::Access::of(owner.world), car.index, {}, 1'000'000));
    }

    Bytes sealed(PeerId from, const net::Message& message) {
        return must(links[from].seal(to_bytes(net::bundle(std::array{encode(message)}, 0, 60'000)[0])));
    }

    Bytes revision(PeerId from, std::uint32_t number, const std::string& next) {
        const std::string bytes = must(compress(next, document));
        document = number == 1 ? next : document;
        return sealed(from, net::Fragment{0, number, static_cast<std::uint32_t>(bytes.size()), 0, bytes});
    }

    Bytes dented(PeerId from) {
        must(owner.world.hit(car, {.speed = 10}));
        return revision(from, 2, written());
    }

    float health() {
        const std::vector<Notice> notices = must(player.replicator.update(Network::dt)).notices;
        player.notices.insert(player.notices.end(), notices.begin(), notices.end());
        return player.damage(player.replicator.replica(0)).body;
    }
};

TEST_F(Guards, forged_and_truncated_packets_change_nothing_and_do_not_spoil_the_true_one) {
    const Bytes good = dented(0);
    for (std::size_t at = 0; at < good.size(); ++at) {
        Bytes forged = good;
        forged[at] ^= std::byte{2};
        EXPECT_TRUE(refused(player.replicator.receive(0, forged), at == 0 ? ErrorCode::version : ErrorCode::rejected,
                            at == 0 ? "version 3" : "forged"));
        EXPECT_FALSE(player.replicator.receive(0, std::span(good).first(at)));
    }
    EXPECT_TRUE(refused(player.replicator.receive(1, good), ErrorCode::rejected, "not from peer 1"));
    EXPECT_TRUE(refused(player.replicator.receive(5, good), ErrorCode::unknown_name, "no peer 5"));
    EXPECT_TRUE(refused(links[0].open(good), ErrorCode::rejected, "forged")) << "turned back on its sender";
    EXPECT_EQ(health(), 1);
    must(player.replicator.receive(0, good));
    EXPECT_LT(health(), 1);
}

TEST_F(Guards, a_peer_that_does_not_own_a_body_can_neither_dent_nor_move_it) {
    const std::uint64_t hash = player.world.hash();
    EXPECT_TRUE(refused(player.replicator.receive(1, dented(1)), ErrorCode::rejected, "does not own body 0"));
    EXPECT_TRUE(refused(player.replicator.receive(1, sealed(1, net::PoseMessage{0, 0, {{{9, 9, 9}}}})),
                        ErrorCode::rejected, "does not own"));
    EXPECT_EQ(health(), 1);
    EXPECT_EQ(player.world.hash(), hash);
    EXPECT_TRUE(refused(player.replicator.share(12, player.add_car()), ErrorCode::range, "belongs to peer 1"));
    EXPECT_TRUE(refused(player.replicator.add_peer({3, Network::key(3, 2), 15, 10}), ErrorCode::range, "peer 1 owns"));
}

TEST_F(Guards, replayed_and_stale_packets_and_old_revisions_change_nothing) {
    const std::string unharmed = must(compress(document));
    const Bytes held_back = sealed(0, net::Receipt{});
    const Bytes dent = dented(0);
    must(player.replicator.receive(0, dent));
    const float after = health();
    EXPECT_TRUE(refused(player.replicator.receive(0, dent), ErrorCode::rejected, "replay"));
    for (int i = 0; i < 1024; ++i) {
        must(player.replicator.receive(
            0, sealed(0, net::Fragment{0, 1, static_cast<std::uint32_t>(unharmed.size()), 0, unharmed})));
    }
    EXPECT_TRUE(refused(player.replicator.receive(0, held_back), ErrorCode::rejected, "stale"));
    EXPECT_EQ(health(), after);
    EXPECT_EQ(player.count(NoticeKind::damaged), 1U);
}

TEST_F(Guards, nonsense_from_the_owner_itself_is_refused) {
    const auto receive = [&](const net::Message& message) { return player.replicator.receive(0, sealed(0, message)); };
    EXPECT_TRUE(refused(receive(net::PoseMessage{0, 0, {{{std::nanf(""), 0, 0}}}}), ErrorCode::corrupt, "pose"));
    EXPECT_TRUE(refused(receive(net::Fragment{0, 2, 10, 8, "abc"}), ErrorCode::corrupt, "outside"));
    EXPECT_TRUE(refused(receive(net::Fragment{0, 2, 2'000'000, 0, "abc"}), ErrorCode::capacity, "max_revision"));

    const std::uint64_t hash = player.world.hash();
    const std::string good = document;
    std::uint32_t number = 1;
    for (const auto& [path, cause] : {std::pair("../../../car.glb", "outside"),
                                      {"/somewhere/c.glb", "outside"},
                                      {"not/here/car.glb", "cannot read"}}) {
        std::string next = good;
        next.replace(next.find("builtin:car_body"), 16, path);
        must(player.replicator.receive(0, revision(0, ++number, next)));
        document.clear();
        health();
        EXPECT_THAT(to_string(player.notices.back().error.value()), testing::HasSubstr(cause));
        EXPECT_EQ(player.world.hash(), hash);
    }
    must(owner.world.hit(car, {.speed = 10}));
    must(player.replicator.receive(0, revision(0, ++number, written())));
    EXPECT_LT(health(), 1);
}

TEST(Inbound, holds_no_more_unfinished_bytes_than_it_may) {
    net::Inbound inbound;
    for (SharedId body = 0; body < 1000; ++body) {
        for (std::uint32_t revision = 1; revision < 4; ++revision) {
            inbound.receive({0, {net::Fragment{body, revision, 900'000, 0, "abc"}}}, {});
        }
    }
    EXPECT_EQ(inbound.unfinished_bytes(), 4 * 900'000U);
}

TEST(Sharing, gets_every_body_across_when_there_is_room_for_only_one_at_a_time) {
    Network network;
    network.weather = {.loss = 0.2f};
    Player& owner = network.join({.packet_size = 400});
    const Player& other = network.join({.max_revision = 20'000, .max_unfinished = 21'000});
    for (SharedId id = 0; id < 10; ++id) {
        ConvexShape rock;
        for (std::uint64_t i = 0; i < 1000; ++i) {
            rock.points.push_back({noise(3 * i), noise(3 * i + 1), noise(3 * i + 2)});
        }
        must(owner.replicator.share(id, owner.spawn({.transform = Transform3D{{4.0f * static_cast<float>(id), 2, 0}},
                                                     .body = Body{.shape = rock}})));
    }
    network.run(20);
    EXPECT_EQ(other.count(NoticeKind::spawned), 10U);
}

TEST(Sharing, refuses_a_body_that_is_too_large_and_says_when_one_has_become_so) {
    Network network;
    Player& owner = network.join({.max_revision = 30'000});
    const Player& other = network.join();
    const Entity hills = owner.spawn({.body = Body{BodyKind::fixed, scenes::hills(60)}}, "Hills");
    EXPECT_TRUE(refused(owner.replicator.share(0, hills), ErrorCode::capacity, "'Hills' takes"));

    Components car = scenes::sedan({{0, 9, 0}});
    car.deformation = Deformation{};
    const Entity shared = owner.spawn(car);
    must(owner.replicator.share(0, shared));
    network.run(0.2f);
    must(owner.world.hit(shared, {.speed = 12}));
    network.run(0.2f);
    EXPECT_EQ(owner.count(NoticeKind::refused), 1U);
    EXPECT_EQ(other.damage(other.replicator.replica(0)).body, 1);
    EXPECT_FALSE(owner.replicator.is_up_to_date(1));
}

TEST(Sharing, names_models_from_each_peers_own_folder) {
    const TempFolder folder;
    for (const char* const file : {"a/rock.glb", "b/rock.glb", "rock.glb"}) {
        must(save_glb(must(load_model("builtin:cube")), folder / file));
    }
    Network network;
    Player& owner = network.join({.folder = to_utf8(folder / "a")});
    const Player& other = network.join({.folder = to_utf8(folder / "b")});
    const auto rock = [&](const char* file) {
        return owner.spawn({.body = Body{.shape = ModelShape{to_utf8(folder / file)}}});
    };
    EXPECT_TRUE(refused(owner.replicator.share(0, rock("rock.glb")), ErrorCode::file, "outside"));
    must(owner.replicator.share(0, rock("a/rock.glb")));
    network.run(0.2f);
    EXPECT_TRUE(owner.replicator.is_up_to_date(1));
    EXPECT_THAT(std::get<ModelShape>(must(other.world.components(other.replicator.replica(0))).body->shape).path,
                testing::EndsWith("b/rock.glb"));

    // One that the other lacks is refused there, and the next revision comes whole.
    must(save_glb(must(load_model("builtin:cube")), folder / "a/own.glb"));
    const Entity own = rock("a/own.glb");
    must(owner.replicator.share(1, own));
    network.run(0.2f);
    EXPECT_EQ(other.count(NoticeKind::refused), 1U);
    EXPECT_FALSE(owner.replicator.is_up_to_date(1));
    must(owner.world.set(own, {.body = Body{}}));
    network.run(0.2f);
    EXPECT_TRUE(other.replicator.replica(1) && owner.replicator.is_up_to_date(1));
}

} // namespace
} // namespace crumple::test
