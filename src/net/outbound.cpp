#include "net/outbound.hpp"

#include "core/error.hpp"
#include "io/compression.hpp"
#include "io/path_text.hpp"
#include "net/poses.hpp"

namespace crumple::net {
namespace {

/// A pose that has not changed is sent this many times, since some are lost, and then one time in this many.
constexpr std::uint32_t resting_repeats = 10;

} // namespace

Status SharedBody::write(const world::Simulation& sim, const ReplicationConfig& config) {
    written_at_ = sim.globals.frame;
    CRUMPLE_TRY_ASSIGN(std::string bytes,
                       entity ? write_revision(sim, entity.index, to_path(config.folder), config.max_revision)
                              : std::string());
    document_ = std::make_shared<const std::string>(std::move(bytes));
    return {};
}

Status SharedBody::refresh(const world::Simulation& sim, const ReplicationConfig& config) {
    if (!sim.entities.exists(entity) || !sim.entities.def(entity.index).is_solid()) {
        entity = {};
    }
    Fingerprint fingerprint = entity ? fingerprint_of(sim, entity.index) : Fingerprint{};
    if (fingerprint != fingerprint_) {
        fingerprint_ = std::move(fingerprint);
        const Status status = write(sim, config);
        is_refused_ = !status;
        version_ += status ? 1 : 0;
        return status;
    }
    return {};
}

// A late joiner needs the present frame in it, by which dents have formed and debris has aged.
const Document& SharedBody::document(const world::Simulation& sim, const ReplicationConfig& config) {
    if (written_at_ != sim.globals.frame && !is_refused_) {
        is_refused_ = !write(sim, config);
    }
    return document_;
}

void SharedBody::add_poses(const world::Simulation& sim, SharedId id, std::vector<std::string>& messages) {
    if (!entity) {
        return;
    }
    for (const auto& [piece, index] : moving_pieces(sim, entity.index)) {
        const PoseMessage pose = pose_of(sim, id, piece, index);
        // One that has left the world would have the peer refuse the whole packet.
        if (!validate(type_of<Vec3>(), &pose.motion.pose.position, coordinate) ||
            !validate(pose.motion.pose.rotation)) {
            continue;
        }
        std::string message = encode(pose);
        LastPose& last = poses_[piece];
        last = {message, message == last.message ? last.repeats + 1 : 0};
        if (last.repeats < resting_repeats || last.repeats % resting_repeats == 0) {
            messages.push_back(std::move(message));
        }
    }
}

Status Feed::start(SharedId body, std::uint32_t revision, std::uint64_t version, const Document& document,
                   std::size_t fragment_size) {
    CRUMPLE_TRY_ASSIGN(std::string bytes, compress(*document, last_ ? std::string_view(*last_) : ""));
    transfer_.emplace(body, revision, std::move(bytes), fragment_size);
    revision_ = revision;
    version_ = version;
    last_ = document;
    return {};
}

std::optional<Fragment> Feed::next(double now, double timeout) {
    return transfer_ ? transfer_->next(now, timeout) : std::nullopt;
}

void Feed::receive(const Receipt& receipt) {
    if (!transfer_ || receipt.revision != revision_) {
        return;
    }
    if (receipt.offset >= Receipt::refused) {
        transfer_.reset();
        last_ = receipt.offset == Receipt::all ? last_ : nullptr;
    } else {
        transfer_->confirm(receipt.offset);
    }
}

} // namespace crumple::net
