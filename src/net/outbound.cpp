#include "net/outbound.hpp"

#include "core/compression.hpp"
#include "core/error.hpp"
#include "net/poses.hpp"

namespace crumple::net {
namespace {

/// A pose that has not changed is sent this many times, since some are lost, and then one time in this many.
constexpr std::uint32_t resting_repeats = 10;

} // namespace

Status Shared::write(const world::Simulation& sim, const ReplicationConfig& config) {
    written_at_ = sim.globals.frame;
    CRUMPLE_TRY_ASSIGN(std::string bytes,
                       entity ? write_revision(sim, entity.index, config.folder, config.max_revision) : std::string());
    document_ = std::make_shared<const std::string>(std::move(bytes));
    return {};
}

Status Shared::refresh(const world::Simulation& sim, const ReplicationConfig& config) {
    if (!sim.entities.exists(entity) || !sim.entities.def(entity.index).is_solid()) {
        entity = {};
    }
    Fingerprint print = entity ? fingerprint_of(sim, entity.index) : Fingerprint{};
    if (print != print_) {
        print_ = std::move(print);
        const Status status = write(sim, config);
        is_refused_ = !status;
        edition_ += status ? 1 : 0;
        return status;
    }
    return {};
}

// A late joiner needs the present frame in it, by which dents have formed and debris has aged.
const Document& Shared::document(const world::Simulation& sim, const ReplicationConfig& config) {
    if (written_at_ != sim.globals.frame && !is_refused_) {
        is_refused_ = !write(sim, config);
    }
    return document_;
}

void Shared::add_poses(const world::Simulation& sim, SharedId id, std::vector<std::string>& messages) {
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

Status Feed::start(SharedId body, std::uint32_t revision, std::uint64_t edition, const Document& document,
                   std::size_t fragment_size) {
    CRUMPLE_TRY_ASSIGN(std::string bytes, compress(*document, last_ ? std::string_view(*last_) : ""));
    sending_.emplace(body, revision, std::move(bytes), fragment_size);
    revision_ = revision;
    edition_ = edition;
    last_ = document;
    return {};
}

std::optional<Fragment> Feed::next(double now, double patience) {
    return sending_ ? sending_->next(now, patience) : std::nullopt;
}

void Feed::take(const Receipt& receipt) {
    if (!sending_ || receipt.revision != revision_) {
        return;
    }
    if (receipt.offset >= Receipt::refused) {
        sending_.reset();
        last_ = receipt.offset == Receipt::all ? last_ : nullptr;
    } else {
        sending_->confirm(receipt.offset);
    }
}

} // namespace crumple::net
