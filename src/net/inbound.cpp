#include "net/inbound.hpp"

#include "core/compression.hpp"
#include "core/error.hpp"
#include "net/poses.hpp"

namespace crumple::net {
namespace {

/// Of one body. Poses of further pieces are dropped.
constexpr std::size_t most_tracks = 512;
/// s. A piece that has not been heard of for this long has gone.
constexpr double longest_silence = 30;

} // namespace

void Inbound::take(const Payload& payload, const ReplicationConfig& config) {
    const double time = playhead_.hear(payload.ticks);
    for (const Message& message : payload.messages) {
        if (const auto* fragment = std::get_if<Fragment>(&message)) {
            take(*fragment, config);
        } else if (const auto* pose = std::get_if<PoseMessage>(&message)) {
            std::map<Piece, Track>& tracks = bodies_[pose->body].tracks;
            if (tracks.contains(pose->piece) || tracks.size() < most_tracks) {
                tracks[pose->piece].add({time, pose->motion, pose->input});
            }
        }
    }
}

// A revision that finds no room gets no receipt, and so comes again. None that has begun is ever dropped for another.
void Inbound::take(const Fragment& fragment, const ReplicationConfig& config) {
    if (const auto last = verdicts_.find(fragment.body);
        last != verdicts_.end() && fragment.revision <= last->second.revision) {
        receipts_.insert(encode(last->second));
        return;
    }
    Body& body = bodies_[fragment.body];
    if (!body.next && unfinished_ + fragment.size <= config.max_unfinished) {
        body.next.emplace(fragment);
        unfinished_ += fragment.size;
    }
    if (body.next && body.next->is_for(fragment)) {
        body.next->add(fragment);
        receipts_.insert(encode(Receipt{fragment.body, fragment.revision, fragment.offset}));
    }
}

Result<NoticeKind> Inbound::revise(world::Simulation& sim, const ReplicationConfig& config, Body& body) {
    if (body.next && body.next->is_whole()) {
        const Receiving whole = *std::exchange(body.next, {});
        CRUMPLE_TRY_ASSIGN(body.document, decompress(whole.bytes(), config.max_revision, body.document));
    }
    if (body.document.empty()) {
        body.replica.remove(sim);
        body.tracks.clear();
        return NoticeKind::removed;
    }
    CRUMPLE_TRY_ASSIGN(ReadRevision read, read_revision(body.document, config.folder));
    return body.replica.revise(sim, std::move(read));
}

/// Uses a revision that is whole, or the last one again for a replica that needs it.
void Inbound::renew(world::Simulation& sim, const ReplicationConfig& config, SharedId id,
                    std::vector<Notice>& notices) {
    Body& body = bodies_[id];
    const Entity before = body.replica.entity(sim);
    const bool is_new = body.next && body.next->is_whole();
    if (!is_new && (body.document.empty() || !body.replica.needs_renewal(sim))) {
        return;
    }
    if (is_new) {
        unfinished_ -= body.next->bytes().size();
        verdicts_[id] = {id, body.next->revision(), Receipt::all};
    }
    const Result<NoticeKind> done = revise(sim, config, body);
    if (const Entity after = body.replica.entity(sim); !done) {
        notices.push_back({NoticeKind::refused, id, before, done.error()});
    } else if (before || after) {
        notices.push_back({*done, id, after ? after : before});
    }
    if (is_new) {
        verdicts_[id].offset = done ? Receipt::all : Receipt::refused;
        receipts_.insert(encode(verdicts_[id]));
    }
    if (!done && is_new) {
        body.document.clear();
    } else if (!done) {
        body.replica.remove(sim); // so that it is not tried in every update
    }
}

void Inbound::move(world::Simulation& sim, Body& body) const {
    const double time = playhead_.time();
    std::erase_if(body.tracks, [&](const auto& each) {
        return each.second.newest() < time - longest_silence && (each.first != 0 || body.document.empty());
    });
    const Entity entity = body.replica.entity(sim);
    if (!entity) {
        return;
    }
    for (const auto& [piece, index] : moving_pieces(sim, entity.index)) {
        if (const auto track = body.tracks.find(piece); track != body.tracks.end()) {
            const Track::Sample sample = track->second.at(time);
            put(sim, index, sample.motion, sample.input);
        }
    }
}

void Inbound::show(world::Simulation& sim, const ReplicationConfig& config, float seconds,
                   std::vector<Notice>& notices) {
    playhead_.advance(seconds, config.delay);
    for (auto& [id, body] : bodies_) {
        renew(sim, config, id, notices);
        move(sim, body);
    }
    std::erase_if(bodies_, [&](const auto& each) {
        const Body& body = each.second;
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
