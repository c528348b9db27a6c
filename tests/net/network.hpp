// Peers in one process, with a network between them that tests can make as bad as they like.
#pragma once

#include "support/track.hpp"

#include <crumple/replication.hpp>

#include <deque>
#include <functional>
#include <map>
#include <random>

namespace crumple::test {

struct Player : Track {
    explicit Player(const ReplicationConfig& config);

    Replicator replicator;
    std::vector<Notice> notices;

    std::size_t count(NoticeKind kind) const;
};

struct Weather {
    float loss = 0, repeats = 0;
    std::uint32_t least_delay = 1, most_delay = 1; ///< Frames
};

/// Player n owns the ten ids from 10 n on.
class Network {
public:
    static constexpr float dt = 1.0f / 60;
    static LinkKey key(PeerId a, PeerId b);

    /// It meets all who are there.
    Player& join(ReplicationConfig config = {});
    void run(float seconds);

    Weather weather;
    /// Sees each packet that is sent, and may drop it.
    std::function<bool(PeerId from, const Packet& packet)> lets_pass;
    std::size_t bytes_from_0 = 0, longest_packet = 0;

private:
    void post(PeerId from, const Packet& packet);

    std::deque<Player> players_;
    std::multimap<std::uint64_t, std::pair<PeerId, Packet>> on_the_way_;
    std::uint64_t frame_ = 0;
    std::mt19937 random_{static_cast<std::uint32_t>(std::mt19937::default_seed + frame_)};
};

/// A hash of a body's health, dents, nodes, collider, parts and loose wheels.
std::uint64_t damage_of(const World& world, Entity body);

} // namespace crumple::test
