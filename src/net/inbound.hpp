// The receiver's side: all that one peer has said about the bodies that it owns.
#pragma once

#include "net/playback.hpp"
#include "net/replica.hpp"
#include "net/transfer.hpp"

#include <set>

namespace crumple::net {

class Inbound {
public:
    /// The payload's poses and fragments are sound, and about bodies that the peer owns. It leaves the world alone.
    void take(const Payload& payload, const ReplicationConfig& config);

    /// Uses the revisions that are whole, and then moves the replicas.
    void show(world::Simulation& sim, const ReplicationConfig& config, float seconds, std::vector<Notice>& notices);
    void add_receipts(std::vector<std::string>& messages);
    void check_after_restore(const world::Simulation& sim);
    void remove_all(world::Simulation& sim);

    Entity replica(const world::Simulation& sim, SharedId id) const;
    std::size_t unfinished_bytes() const { return unfinished_; }

private:
    struct Body {
        Replica replica;
        std::string document; ///< Of the last revision, which the next is compressed against.
        std::optional<Receiving> next;
        std::map<Piece, Track> tracks;
    };

    void take(const Fragment& fragment, const ReplicationConfig& config);
    static Result<NoticeKind> revise(world::Simulation& sim, const ReplicationConfig& config, Body& body);
    void renew(world::Simulation& sim, const ReplicationConfig& config, SharedId id, std::vector<Notice>& notices);
    void move(world::Simulation& sim, Body& body) const;

    std::map<SharedId, Body> bodies_;
    std::map<SharedId, Receipt> verdicts_; ///< On the last revision of each. They outlast the bodies.
    Playhead playhead_;
    std::set<std::string> receipts_;
    std::size_t unfinished_ = 0;
};

} // namespace crumple::net
