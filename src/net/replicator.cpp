#include "core/error.hpp"
#include "io/bytes.hpp"
#include "net/node.hpp"
#include "platform/float_mode.hpp"

#include <crumple/replication.hpp>

namespace crumple {

const Type& describe(Tag<ReplicationConfig>) {
    using T = ReplicationConfig;
    static const Type type =
        record<T>("ReplicationConfig", field<&T::self>("self", "This peer."),
                  field<&T::packet_size>("packet_size", "B", {128, 65'507}, "Of the longest packet."),
                  field<&T::pose_rate>("pose_rate", "Hz", {1, 240}, "How often poses are sent."),
                  field<&T::delay>("delay", "s", {0, 0.25}, "How far behind the newest pose replicas are shown."),
                  field<&T::resend_after>("resend_after", "s", {0.01, 60}, "The wait for a receipt."),
                  field<&T::revision_rate>("revision_rate", "B/s", {1000, 1e9}, "To each peer."),
                  field<&T::max_revision>("max_revision", "B", {1000, 1e8}, "Of one body."),
                  field<&T::max_unfinished>("max_unfinished", "B", {1000, 1e9}, "From each peer."),
                  field<&T::folder>("folder", "Where the files of shared bodies are."));
    return type;
}

namespace net {
namespace {

/// s. Unused send budget is kept for this long.
constexpr double longest_burst = 0.1;

Error unknown_peer(PeerId id) { return fail(ErrorCode::unknown_name, "", "there is no peer {}", id); }

/// Compression can add a little.
std::size_t max_compressed(const ReplicationConfig& config) {
    return config.max_revision + config.max_revision / 64 + 128;
}

Status check_message(const Connection& peer, const ReplicationConfig& config, const Message& message) {
    const SharedId body = std::visit([](const auto& held) { return held.body; }, message);
    if (!std::holds_alternative<Receipt>(message) && !peer.owns(body)) {
        return fail(ErrorCode::rejected, "", "the sender does not own body {}", body);
    }
    const auto* fragment = std::get_if<Fragment>(&message);
    if (fragment != nullptr && !IncomingTransfer::is_valid(*fragment)) {
        return fail(ErrorCode::corrupt, "", "a fragment of body {} lies outside its revision", body);
    }
    if (fragment != nullptr && fragment->size > max_compressed(config)) {
        return fail(ErrorCode::capacity, "max_revision", "body {} takes {} bytes, and the limit is {}", body,
                    fragment->size, config.max_revision);
    }
    return {};
}

/// A restore rolls the replicas back with the rest of the world, but not their owners.
void check_after_restore(Node& node) {
    if (std::exchange(node.restores, node.sim().restores) != node.sim().restores) {
        for (auto& [id, peer] : node.peers) {
            peer.inbound.check_after_restore(node.sim());
        }
        remove_unclaimed_replicas(node.sim());
    }
}

Status start_revisions(Node& node, Connection& peer) {
    for (auto& [id, body] : node.shared) {
        if (!body.entity && !peer.feeds.contains(id)) {
            continue;
        }
        if (Feed& feed = peer.feeds[id]; !feed.is_busy() && !feed.has(body.version())) {
            CRUMPLE_TRY(feed.start(id, ++peer.revisions, body.version(), body.document(node.sim(), node.config),
                                   node.config.packet_size - Link::overhead - fragment_overhead));
        }
    }
    return {};
}

/// Drops each body that is gone, once every peer knows.
void forget_removed(Node& node) {
    std::erase_if(node.shared, [&](const auto& entry) {
        const auto& [id, body] = entry;
        bool is_wanted = static_cast<bool>(body.entity);
        for (auto& [other, peer] : node.peers) {
            if (const auto feed = peer.feeds.find(id);
                !body.entity && feed != peer.feeds.end() && feed->second.has(body.version())) {
                peer.feeds.erase(feed);
            }
            is_wanted = is_wanted || peer.feeds.contains(id);
        }
        return !is_wanted;
    });
}

// Round robin, so that a body that keeps changing cannot starve the rest.
void add_fragments(const Node& node, Connection& peer, float seconds, std::vector<std::string>& messages) {
    const double rate = node.config.revision_rate;
    peer.send_budget = std::min(peer.send_budget + rate * seconds, rate * std::max<double>(longest_burst, seconds));
    for (std::size_t idle = 0; idle < peer.feeds.size() && peer.send_budget > 0;) {
        const auto later = peer.feeds.lower_bound(peer.turn);
        auto& [id, feed] = later != peer.feeds.end() ? *later : *peer.feeds.begin();
        peer.turn = id + 1;
        const std::optional<Fragment> fragment = feed.next(node.time, node.config.resend_after);
        idle = fragment ? 0 : idle + 1;
        if (fragment) {
            peer.send_budget -= static_cast<double>(messages.emplace_back(encode(*fragment)).size());
        }
    }
}

std::vector<std::string> due_poses(Node& node, float seconds) {
    std::vector<std::string> messages;
    if (node.time + seconds / 2 >= node.next_poses) {
        node.next_poses = std::max(node.next_poses + 1.0 / node.config.pose_rate, node.time);
        for (auto& [id, body] : node.shared) {
            body.add_poses(node.sim(), id, messages);
        }
    }
    return messages;
}

} // namespace
} // namespace net

Replicator::Replicator(std::unique_ptr<net::Node> node) : node_(std::move(node)) {}
Replicator::Replicator(Replicator&& other) noexcept = default;
Replicator& Replicator::operator=(Replicator&& other) noexcept = default;
Replicator::~Replicator() = default;

Result<Replicator> Replicator::create(World& world, const ReplicationConfig& config) {
    CRUMPLE_TRY(validate(config));
    if (config.max_unfinished < net::max_compressed(config)) {
        return fail(ErrorCode::range, "max_unfinished", "must be at least {}, to hold one revision of max_revision",
                    net::max_compressed(config));
    }
    return Replicator(std::make_unique<net::Node>(net::Node{&world, config}));
}

Status Replicator::add_peer(const Peer& peer) {
    if (node_->peers.contains(peer.id)) {
        return fail(ErrorCode::duplicate_name, "id", "there is already a peer {}", peer.id);
    }
    CRUMPLE_TRY_ASSIGN(const Link link, Link::create(node_->config.self, peer.id, peer.key));
    net::Connection added{peer.first_body, peer.body_count, link};
    for (const auto& [id, other] : node_->peers) {
        if ((other.body_count > 0 && added.owns(other.first_body)) ||
            (added.body_count > 0 && other.owns(added.first_body))) {
            return fail(ErrorCode::range, "first_body", "peer {} owns some of those bodies", id);
        }
    }
    for (const auto& [id, body] : node_->shared) {
        if (body.entity && added.owns(id)) {
            return fail(ErrorCode::range, "first_body", "body {} is this peer's own", id);
        }
    }
    node_->peers.emplace(peer.id, std::move(added));
    return {};
}

Status Replicator::remove_peer(PeerId id) {
    const FloatMode mode;
    if (!node_->peers.contains(id)) {
        return net::unknown_peer(id);
    }
    net::check_after_restore(*node_);
    node_->peers.extract(id).mapped().inbound.remove_all(node_->sim());
    return {};
}

Status Replicator::share(SharedId id, Entity entity) {
    const FloatMode mode;
    const world::Simulation& sim = node_->sim();
    CRUMPLE_TRY_ASSIGN(const world::Index index, within("entity", sim.entities.resolve(entity)));
    CRUMPLE_TRY(within("entity", sim.entities.check_owned(index)));
    CRUMPLE_TRY(within("entity", sim.entities.check_not_torn_off(index)));
    if (const world::EntityDef& def = sim.entities.def(index); !def.is_solid()) {
        return fail(ErrorCode::component, "entity", "'{}' has no body; a part is shared with its carrier", def.name);
    }
    for (const auto& [owner, peer] : node_->peers) {
        if (peer.owns(id)) {
            return fail(ErrorCode::range, "id", "{} belongs to peer {}", id, owner);
        }
    }
    const auto known = node_->shared.find(id);
    net::SharedBody body = known != node_->shared.end() ? known->second : net::SharedBody();
    if (sim.entities.exists(body.entity)) {
        return fail(ErrorCode::duplicate_name, "id", "{} is already '{}'", id,
                    sim.entities.def(body.entity.index).name);
    }
    CRUMPLE_TRY(body.refresh(sim, node_->config));
    body.entity = entity;
    CRUMPLE_TRY(body.refresh(sim, node_->config));
    node_->shared.insert_or_assign(id, std::move(body));
    return {};
}

Status Replicator::unshare(SharedId id) {
    const auto known = node_->shared.find(id);
    if (known == node_->shared.end() || !known->second.entity) {
        return fail(ErrorCode::unknown_name, "id", "no body is shared as {}", id);
    }
    known->second.entity = {};
    return {};
}

Status Replicator::receive(PeerId from, std::span<const std::byte> packet) {
    const FloatMode mode;
    const auto known = node_->peers.find(from);
    if (known == node_->peers.end()) {
        return net::unknown_peer(from);
    }
    net::Connection& peer = known->second;
    Link link = peer.link;
    CRUMPLE_TRY_ASSIGN(const auto opened, link.open(packet));
    CRUMPLE_TRY_ASSIGN(const net::Payload payload, net::decode(as_chars(opened)));
    for (const net::Message& message : payload.messages) {
        CRUMPLE_TRY(net::check_message(peer, node_->config, message));
    }

    peer.link = link;
    peer.inbound.receive(payload, node_->config, node_->world->origin());
    for (const net::Message& message : payload.messages) {
        const auto* receipt = std::get_if<net::Receipt>(&message);
        if (receipt != nullptr && peer.feeds.contains(receipt->body)) {
            peer.feeds[receipt->body].receive(*receipt);
        }
    }
    return {};
}

Result<Outgoing> Replicator::update(float seconds) {
    CRUMPLE_TRY(within("seconds", validate(type_of<float>(), &seconds, {0, 3600})));
    const FloatMode mode;
    net::Node& node = *node_;
    Outgoing out;
    node.time += seconds;
    net::check_after_restore(node);
    for (auto& [id, body] : node.shared) {
        if (const Status status = body.refresh(node.sim(), node.config); !status) {
            out.notices.push_back({NoticeKind::refused, id, body.entity, status.error()});
        }
    }
    net::forget_removed(node);
    const std::vector<std::string> poses = net::due_poses(node, seconds);
    const auto ticks = static_cast<std::uint32_t>(std::llround(node.time * net::ticks_per_second));
    for (auto& [id, peer] : node.peers) {
        peer.inbound.show(node.sim(), node.config, seconds, out.notices);
        std::vector<std::string> messages = poses;
        peer.inbound.add_receipts(messages);
        CRUMPLE_TRY(net::start_revisions(node, peer));
        net::add_fragments(node, peer, seconds, messages);
        for (const std::string& payload :
             net::bundle(messages, ticks, node.config.packet_size - Link::overhead, node.world->origin())) {
            CRUMPLE_TRY_ASSIGN(std::vector<std::byte> sealed, peer.link.seal(std::as_bytes(std::span(payload))));
            out.packets.push_back({id, std::move(sealed)});
        }
    }
    return out;
}

Entity Replicator::replica(SharedId id) const {
    const auto owner = std::ranges::find_if(node_->peers, [&](const auto& each) { return each.second.owns(id); });
    return owner != node_->peers.end() ? owner->second.inbound.replica(node_->sim(), id) : Entity{};
}

bool Replicator::is_up_to_date(PeerId id) const {
    const auto peer = node_->peers.find(id);
    return peer != node_->peers.end() && std::ranges::all_of(node_->shared, [&](const auto& each) {
               const auto feed = peer->second.feeds.find(each.first);
               return feed != peer->second.feeds.end() ? feed->second.has(each.second.version()) &&
                                                             !feed->second.was_refused() && !each.second.is_refused()
                                                       : !each.second.entity;
           });
}

} // namespace crumple
