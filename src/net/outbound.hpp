// The owner's side: its shared bodies, and what each peer has of them.
#pragma once

#include "net/revision.hpp"
#include "net/transfer.hpp"

namespace crumple::net {

/// Empty for a body that is gone.
using Document = std::shared_ptr<const std::string>;

class SharedBody {
public:
    /// None once it has been despawned or unshared.
    Entity entity;

    /// Checks whether the body has changed. If it cannot be serialised, the last document stays until it changes again.
    Status refresh(const world::Simulation& sim, const ReplicationConfig& config);
    /// Counts up with each change.
    std::uint64_t version() const { return version_; }
    bool is_refused() const { return is_refused_; }
    /// The body as it is now, or as it last could be sent.
    const Document& document(const world::Simulation& sim, const ReplicationConfig& config);

    /// Adds the poses of its pieces. One that lies still is sent only now and then.
    void add_poses(const world::Simulation& sim, SharedId id, std::vector<std::string>& messages);

private:
    struct LastPose {
        std::string message;
        std::uint32_t repeats = 0;
    };

    Status write(const world::Simulation& sim, const ReplicationConfig& config);

    Fingerprint fingerprint_;
    std::uint64_t version_ = 0;
    bool is_refused_ = false;
    Document document_ = std::make_shared<const std::string>();
    std::uint64_t written_at_ = 0; ///< The world's frame.
    std::map<PieceId, LastPose> poses_;
};

/// Sends one body's revisions to one peer. Each waits until the last is confirmed, and is delta-compressed against it,
/// so a slow link skips the versions in between.
class Feed {
public:
    bool has(std::uint64_t version) const { return !transfer_ && version_ == version; }
    bool is_busy() const { return transfer_.has_value(); }
    bool was_refused() const { return !transfer_ && !last_; }

    /// `revision` is higher than any before it on this link.
    Status start(SharedId body, std::uint32_t revision, std::uint64_t version, const Document& document,
                 std::size_t fragment_size);
    std::optional<Fragment> next(double now, double timeout);
    void receive(const Receipt& receipt);

private:
    std::uint64_t version_ = 0;
    std::uint32_t revision_ = 0;
    Document last_;
    std::optional<OutgoingTransfer> transfer_;
};

} // namespace crumple::net
