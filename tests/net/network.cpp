#include "net/network.hpp"

#include "world/fields.hpp"
#include "world/simulation.hpp"

namespace crumple::test {

Player::Player(const ReplicationConfig& config) : replicator(must(Replicator::create(world, config))) {}

std::size_t Player::count(NoticeKind kind) const { return std::ranges::count(notices, kind, &Notice::kind); }

LinkKey Network::key(PeerId a, PeerId b) {
    return {std::byte{7}, static_cast<std::byte>(a + b), static_cast<std::byte>(a * b)};
}

Player& Network::join(ReplicationConfig config) {
    config.self = static_cast<PeerId>(players_.size());
    Player& player = players_.emplace_back(config);
    for (PeerId other = 0; other < config.self; ++other) {
        must(player.replicator.add_peer({other, key(other, config.self), 10 * other, 10}));
        must(players_[other].replicator.add_peer({config.self, key(other, config.self), 10 * config.self, 10}));
    }
    return player;
}

void Network::post(PeerId from, const Packet& packet) {
    const auto chance = [&](float share) { return static_cast<float>(random_() % 1000) < 1000 * share; };
    bytes_from_0 += from == 0 ? packet.bytes.size() : 0;
    longest_packet = std::max(longest_packet, packet.bytes.size());
    const bool passes = (!lets_pass || lets_pass(from, packet)) && !chance(weather.loss);
    for (int copy = chance(weather.repeats) ? 2 : 1; passes && copy > 0; --copy) {
        const std::uint64_t delay = weather.least_delay + random_() % (weather.most_delay - weather.least_delay + 1);
        on_the_way_.emplace(frame_ + delay, std::pair(from, packet));
    }
}

void Network::run(float seconds) {
    for (const std::uint64_t end = frame_ + std::lround(seconds / dt); frame_ < end; ++frame_) {
        while (!on_the_way_.empty() && on_the_way_.begin()->first <= frame_) {
            const auto [from, packet] = on_the_way_.extract(on_the_way_.begin()).mapped();
            const Status status = players_[packet.to].replicator.receive(from, packet.bytes);
            EXPECT_TRUE(status || refused(status, ErrorCode::rejected, "replay")) << to_string(status.error());
        }
        for (PeerId id = 0; id < players_.size(); ++id) {
            Player& player = players_[id];
            player.step();
            const Outgoing out = must(player.replicator.update(dt));
            player.notices.insert(player.notices.end(), out.notices.begin(), out.notices.end());
            for (const Packet& packet : out.packets) {
                post(id, packet);
            }
        }
    }
}

std::uint64_t damage_of(const World& world, Entity body) {
    Hasher hasher;
    hasher.add(hash_of(must(world.damage(body))));
    if (const Result<NodeGrid> grid = world.node_grid(body)) {
        hasher.add(hash_of(*grid));
    }
    Snapshot snapshot;
    world.save(snapshot);
    World copy = must(World::create());
    must(copy.restore(snapshot));
    const world::Simulation& sim = world::Access::of(copy);
    if (sim.scene->has_body(body.index)) {
        const physics::BodyDef& def = sim.scene->def(body.index);
        hasher.add(def.colliders.size());
        hasher.add_all(physics::triangles(*def.colliders[0].solid).vertices);
    }
    for (const world::Index part : sim.state.parts.carried[body.index]) {
        hasher.add(sim.state.parts.mounts[part]->phase);
        hash_fields(hasher, sim.state.damage.bodies[part]);
    }
    hasher.add(std::ranges::count_if(sim.state.debris.lost_wheels[body.index],
                                     [&](Entity wheel) { return sim.entities.exists(wheel); }));
    return hasher.value();
}

} // namespace crumple::test
