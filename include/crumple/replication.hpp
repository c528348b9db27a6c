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

/// The settings of one peer's Replicator.
struct ReplicationConfig {
    PeerId self = 0;                          ///< This peer's id.
    std::uint32_t packet_size = 1200;         ///< Size of the longest packet, in bytes.
    float pose_rate = 20;                     ///< How often poses are sent, in Hz.
    float delay = 0.12f;                      ///< How far behind the newest pose replicas are shown, in s.
    float resend_after = 0.3f;                ///< Wait for a receipt, in s. Make it longer than the round trip.
    std::uint32_t revision_rate = 250'000;    ///< Bytes a second to each peer, beside poses.
    std::uint32_t max_revision = 1'000'000;   ///< Bytes of one body before compression. The same on all peers.
    std::uint32_t max_unfinished = 4'000'000; ///< Bytes of revisions that are not whole yet, from each peer.
    std::string folder; ///< Models and tyre files have to be under it, on every peer. Empty for the working folder.
};

/// Another peer, and the bodies that it owns.
struct Peer {
    PeerId id = 0; ///< Its id.
    LinkKey key{}; ///< The secret that it shares with this peer.
    /// The first id that it owns. Whatever it says about a body that it does not own is rejected.
    SharedId first_body = 0;
    std::uint32_t body_count = 0; ///< The number of consecutive ids that it owns.
};

/// Bytes for the game to send.
struct Packet {
    PeerId to = 0;                ///< The peer to send them to.
    std::vector<std::byte> bytes; ///< For that peer's `Replicator::receive`.
};

/// What happened to a shared body.
enum class NoticeKind {
    spawned,
    redefined, ///< It keeps its handle, and its parts are new.
    damaged,   ///< Or repaired.
    removed,
    refused, ///< A revision could not be sent or used, and the replica stays as it was.
};

/// A change to a replica, or a refusal.
struct Notice {
    NoticeKind kind = NoticeKind::spawned; ///< What happened.
    SharedId body = 0;                     ///< The shared body.
    Entity entity;                         ///< Its entity in this world, if any.
    std::optional<Error> error;            ///< Why it was refused.
};

/// The result of one update.
struct Outgoing {
    std::vector<Packet> packets; ///< To be sent.
    std::vector<Notice> notices; ///< What happened in this update.
};

/// Sends this world's shared bodies to its peers, and keeps replicas of theirs.
class CRUMPLE_API Replicator {
public:
    /// Makes one with no peers. The world must stay where it is for as long as the replicator lives.
    static Result<Replicator> create(World& world, const ReplicationConfig& config = {});
    Replicator(Replicator&& other) noexcept;
    Replicator& operator=(Replicator&& other) noexcept;
    ~Replicator();

    /// Adds a peer, at any time. It is sent every shared body in its present state.
    Status add_peer(const Peer& peer);
    /// Removes a peer and its replicas.
    Status remove_peer(PeerId id);

    /// Shows a body or an arcade car, with its parts, to all peers, until it is despawned or unshared.
    Status share(SharedId id, Entity entity);
    /// Stops sharing a body. The peers remove their replicas of it.
    Status unshare(SharedId id);

    /// Takes a packet from a peer. One that is refused changes nothing. The world changes only in `update`.
    Status receive(PeerId from, std::span<const std::byte> packet);
    /// Call it after each step of the world. It brings the replicas up to date, and gives what is to be sent.
    Result<Outgoing> update(float seconds);

    /// The local entity for a peer's body. None until its first revision has arrived.
    Entity replica(SharedId id) const;
    /// Whether, at the last update, the peer showed every shared body as it was then.
    bool is_up_to_date(PeerId id) const;

private:
    explicit Replicator(std::unique_ptr<net::Node> node);
    std::unique_ptr<net::Node> node_;
};

} // namespace crumple
