// Shows one peer's bodies, and their damage, in the worlds of the others. It takes and gives bytes, so the game keeps
// its own transport, which may lose, repeat and reorder them. docs/multiplayer.md has the whole picture.
#pragma once

#include <crumple/export.hpp>
#include <crumple/link.hpp>
#include <crumple/world.hpp>

#include <memory>
#include <optional>
#include <string>

namespace crumple {

namespace net {
struct Node;
} // namespace net

/// What all peers call a body. The game hands these out, and so decides who owns what.
using SharedId = std::uint32_t;

struct ReplicationConfig {
    PeerId self = 0;
    std::uint32_t packet_size = 1200;         ///< Bytes. No packet is longer.
    float pose_rate = 20;                     ///< Hz
    float delay = 0.12f;                      ///< s. Replicas are shown this far behind the newest pose.
    float resend_after = 0.3f;                ///< s. Somewhat more than the round trip.
    std::uint32_t revision_rate = 250'000;    ///< Bytes a second to each peer, beside poses.
    std::uint32_t max_revision = 1'000'000;   ///< Bytes of one body before compression. The same on all peers.
    std::uint32_t max_unfinished = 4'000'000; ///< Bytes of revisions that are not whole yet, from each peer.
    std::string folder; ///< Models and tyre files have to be under it, on every peer. Empty for the working folder.
};

struct Peer {
    PeerId id = 0;
    LinkKey key{};
    /// It owns `body_count` ids from this one on. Whatever it says about any other is rejected.
    SharedId first_body = 0;
    std::uint32_t body_count = 0;
};

struct Packet {
    PeerId to = 0;
    std::vector<std::byte> bytes;
};

enum class NoticeKind {
    spawned,
    redefined, ///< It keeps its handle, and its parts are new.
    damaged,   ///< Or repaired.
    removed,
    refused, ///< A revision could not be sent or used, and the replica stays as it was.
};

struct Notice {
    NoticeKind kind = NoticeKind::spawned;
    SharedId body = 0;
    Entity entity;
    std::optional<Error> error; ///< Why it was refused.
};

struct Outgoing {
    std::vector<Packet> packets;
    std::vector<Notice> notices;
};

class CRUMPLE_API Replicator {
public:
    /// The world must stay where it is for as long as the replicator lives.
    static Result<Replicator> create(World& world, const ReplicationConfig& config = {});
    Replicator(Replicator&& other) noexcept;
    Replicator& operator=(Replicator&& other) noexcept;
    ~Replicator();

    /// At any time. It gets every shared body as that is now.
    Status add_peer(const Peer& peer);
    /// Its replicas go with it.
    Status remove_peer(PeerId id);

    /// Shows a body or an arcade car, with its parts, to all peers, until it is despawned or unshared.
    Status share(SharedId id, Entity entity);
    Status unshare(SharedId id);

    /// A packet that is refused changes nothing. The world changes only in `update`.
    Status receive(PeerId from, std::span<const std::byte> packet);
    /// Call it after each step of the world. It brings the replicas up to date, and gives what is to be sent.
    Result<Outgoing> update(float seconds);

    /// None until its first revision is whole.
    Entity replica(SharedId id) const;
    /// Whether, at the last update, the peer showed every shared body as it was then.
    bool is_up_to_date(PeerId id) const;

private:
    explicit Replicator(std::unique_ptr<net::Node> node);
    std::unique_ptr<net::Node> node_;
};

} // namespace crumple
