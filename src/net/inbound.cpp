#include "net/inbound.hpp"

#include "core/error.hpp"
#include "io/compression.hpp"
#include "io/path_text.hpp"
#include "net/poses.hpp"

namespace crumple::net {
namespace {

/// Of one body. Poses of further pieces are dropped.
constexpr std::size_t max_tracks = 512;
/// s. A piece with no pose for this long is dropped.
constexpr double track_timeout = 30;

} // namespace

void Inbound::measure_from(DVec3 origin) {
    if (const OriginShift shift{std::exchange(origin_, origin), origin}) {
        for (auto& [id, body] : bodies_) {
            for (auto& [piece, track] : body.tracks) {
                track.shift_origin(shift);
            }
        }
    }
}

void Inbound::receive(const Payload& payload, const ReplicationConfig& config, DVec3 own_origin) {
    measure_from(own_origin);
    const double time = playhead_.on_packet(payload.ticks);
    for (const Message& message : payload.messages) {
        if (const auto* fragment = std::get_if<Fragment>(&message)) {
            receive(*fragment, config);
        } else if (const auto* pose = std::get_if<PoseMessage>(&message)) {
            std::map<PieceId, Track>& tracks = bodies_[pose->body].tracks;
            if (tracks.contains(pose->piece) || tracks.size() < max_tracks) {
                physics::Motion motion = pose->motion;
                motion.pose.position = OriginShift{payload.origin, origin_}(motion.pose.position);
                tracks[pose->piece].add({time, motion, pose->input});
            }
        }
    }
}

// A revision that would exceed the memory limit gets no receipt, and so is resent. One that has begun is never evicted.
void Inbound::receive(const Fragment& fragment, const ReplicationConfig& config) {
    if (const auto last = last_receipts_.find(fragment.body);
        last != last_receipts_.end() && fragment.revision <= last->second.revision) {
        receipts_.insert(encode(last->second));
        return;
    }
    RemoteBody& body = bodies_[fragment.body];
    if (!body.next && unfinished_ + fragment.size <= config.max_unfinished) {
        body.next.emplace(fragment);
        unfinished_ += fragment.size;
    }
    if (body.next && body.next->is_for(fragment)) {
        body.next->add(fragment);
        receipts_.insert(encode(Receipt{fragment.body, fragment.revision, fragment.offset}));
    }
}

Result<NoticeKind> Inbound::revise(world::Simulation& sim, const ReplicationConfig& config, RemoteBody& body) {
    if (body.next && body.next->is_complete()) {
        const IncomingTransfer whole = *std::exchange(body.next, {});
        CRUMPLE_TRY_ASSIGN(body.document, decompress(whole.bytes(), config.max_revision, body.document));
    }
    if (body.document.empty()) {
        body.replica.remove(sim);
        body.tracks.clear();
        return NoticeKind::removed;
    }
    CRUMPLE_TRY_ASSIGN(ReadRevision read, read_revision(body.document, to_path(config.folder)));
    return body.replica.revise(sim, std::move(read));
}

/// Applies a complete revision, or reapplies the last one to a replica that needs it.
void Inbound::apply_revision(world::Simulation& sim, const ReplicationConfig& config, SharedId id,
                             std::vector<Notice>& notices) {
    RemoteBody& body = bodies_[id];
    const Entity before = body.replica.entity(sim);
    const bool is_new = body.next && body.next->is_complete();
    if (!is_new && (body.document.empty() || !body.replica.needs_renewal(sim))) {
        return;
    }
    if (is_new) {
        unfinished_ -= body.next->bytes().size();
        last_receipts_[id] = {id, body.next->revision(), Receipt::all};
    }
    const Result<NoticeKind> done = revise(sim, config, body);
    if (const Entity after = body.replica.entity(sim); !done) {
        notices.push_back({NoticeKind::refused, id, before, done.error()});
    } else if (before || after) {
        notices.push_back({*done, id, after ? after : before});
    }
    if (is_new) {
        last_receipts_[id].offset = done ? Receipt::all : Receipt::refused;
        receipts_.insert(encode(last_receipts_[id]));
    }
    if (!done && is_new) {
        body.document.clear();
    } else if (!done) {
        body.replica.remove(sim); // so that it is not tried in every update
    }
}

void Inbound::move(world::Simulation& sim, RemoteBody& body) const {
    const double time = playhead_.time();
    std::erase_if(body.tracks, [&](const auto& each) {
        return each.second.newest() < time - track_timeout && (each.first != 0 || body.document.empty());
    });
    const Entity entity = body.replica.entity(sim);
    if (!entity) {
        return;
    }
    for (const auto& [piece, index] : moving_pieces(sim, entity.index)) {
        if (const auto track = body.tracks.find(piece); track != body.tracks.end()) {
            const Track::Sample sample = track->second.at(time);
            set_replica_motion(sim, index, sample.motion, sample.input);
        }
    }
}

void Inbound::show(world::Simulation& sim, const ReplicationConfig& config, float seconds,
                   std::vector<Notice>& notices) {
    measure_from(sim.globals.origin);
    playhead_.advance(seconds, config.delay);
    for (auto& [id, body] : bodies_) {
        apply_revision(sim, config, id, notices);
        move(sim, body);
    }
    std::erase_if(bodies_, [&](const auto& each) {
        const RemoteBody& body = each.second;
        return !body.replica.entity(sim) && body.document.empty() && !body.next && body.tracks.empty();
    });
}

void Inbound::add_receipts(std::vector<std::string>& messages) {
    messages.insert(messages.end(), receipts_.begin(), receipts_.end());
    receipts_.clear();
}

void Inbound::check_after_restore(const world::Simulation& sim) {
    for (auto& [id, body] : bodies_) {
        body.replica.check_after_restore(sim);
    }
}

void Inbound::remove_all(world::Simulation& sim) {
    for (auto& [id, body] : bodies_) {
        body.replica.remove(sim);
    }
}

Entity Inbound::replica(const world::Simulation& sim, SharedId id) const {
    const auto body = bodies_.find(id);
    return body != bodies_.end() ? body->second.replica.entity(sim) : Entity{};
}

} // namespace crumple::net
