// Saved worlds and network messages. An input is what lies inside the checksums, the compression and the seals, which
// the harness puts around it.
#include "fuzz/stage.hpp"
#include "io/bytes.hpp"
#include "io/cbor.hpp"
#include "io/compression.hpp"
#include "net/messages.hpp"
#include "net/revision.hpp"
#include "world/save/header.hpp"

#include <crumple/replication.hpp>

namespace crumple::fuzz {
namespace {

namespace fs = std::filesystem;

std::vector<std::string> world_seeds() {
    std::vector<std::string> seeds;
    for_each_seed_world([&](Stage& stage, const fs::path&) {
        seeds.push_back(required(world::unwrap(as_chars(required(stage.world.save_bytes())))));
    });
    seeds.push_back(required(world::wrap(seeds.back())));
    return seeds;
}

Status run_world(std::string_view input, const fs::path& folder) {
    const std::string file = world::is_saved_world(input) ? std::string(input) : required(world::wrap(input));
    Stage stage(folder);
    const std::uint64_t before = stage.world.hash();
    const Result<Restored> restored = stage.world.restore_bytes(to_bytes(file), folder.string());
    require(restored || stage.world.hash() == before, "a refused file changes nothing");
    CRUMPLE_TRY(restored);
    use(stage.world);
    return {};
}

// An input is a CBOR list of what a peer sends: a map is a revision of body 0, bytes are a payload, and a text is a
// packet as it stands. The receiver takes a step after each.

constexpr LinkKey key{std::byte{1}};
constexpr PeerId sender = 1;
constexpr SharedId receivers_body = 100;

std::string payload_of(std::uint32_t ticks, std::initializer_list<net::Message> messages) {
    std::string payload;
    append_number(payload, ticks);
    for (const net::Message& message : messages) {
        payload += net::encode(message);
    }
    return payload;
}

std::string poses(std::uint32_t ticks, const Pose& pose) {
    const physics::Motion motion{pose, {0, 0, 5}, {0, 1, 0}};
    cbor::Writer writer;
    writer.bytes(payload_of(ticks, {net::PoseMessage{0, 0, motion, {.throttle = 1}},
                                    net::PoseMessage{0, net::first_part, motion}, net::Receipt{receivers_body, 1, 0},
                                    net::Fragment{1, 1, 8, 4, "half"}}));
    return writer.written();
}

/// Each body as it is, and then repaired.
std::vector<std::string> net_seeds() {
    std::vector<std::string> seeds;
    for_each_seed_world([&](Stage& stage, const fs::path& folder) {
        const world::Simulation& sim = world::Access::of(stage.world);
        for (const Entity entity : stage.world.entities()) {
            if (!sim.entities.exists(entity) || !sim.entities.def(entity.index).is_solid() ||
                sim.entities.def(entity.index).lost_wheel) {
                continue;
            }
            const auto revision = [&] { return required(net::write_revision(sim, entity.index, folder, 1'000'000)); };
            std::string seed = '\x9f' + revision() + poses(0, {});
            seed += stage.world.repair(entity) ? revision() : "";
            seeds.push_back(seed + poses(300, {{0, 0, 1}}) + '\xff');
        }
    });
    return seeds;
}

class Receiver {
public:
    explicit Receiver(const fs::path& folder)
        : stage_(folder), replicator_(required(Replicator::create(stage_.world, {.folder = folder.string()}))) {
        require(replicator_.add_peer({sender, key, 0, receivers_body}));
        require(replicator_.share(receivers_body, required(stage_.world.spawn("Own", {.body = Body{}}))));
    }

    Status take(const cbor::Item& item) {
        if (item.item_type() == cbor::ItemType::text) {
            CRUMPLE_TRY(replicator_.receive(sender, to_bytes(item.content())));
        } else {
            CRUMPLE_TRY(item.item_type() == cbor::ItemType::bytes ? take_payload(item.content())
                                                                  : take_revision(item.encoded()));
        }
        CRUMPLE_TRY(stage_.world.step());
        for (const Notice& notice : required(replicator_.update(0.1f)).notices) {
            if (notice.error) {
                return *notice.error;
            }
        }
        return {};
    }

    void finish() {
        stage_.world.drawables();
        require(replicator_.remove_peer(sender));
    }

private:
    Status take_payload(std::string_view payload) {
        return replicator_.receive(sender, required(link_.seal(to_bytes(payload))));
    }

    Status take_revision(std::string_view document) {
        constexpr std::uint32_t fragment_size = 1000;
        const std::string bytes = required(compress(document));
        const auto size = static_cast<std::uint32_t>(bytes.size());
        ++revisions_;
        for (std::uint32_t offset = 0; offset < size; offset += fragment_size) {
            const std::string_view part = std::string_view(bytes).substr(offset, fragment_size);
            CRUMPLE_TRY(take_payload(payload_of(0, {net::Fragment{0, revisions_, size, offset, part}})));
        }
        return {};
    }

    Stage stage_;
    Replicator replicator_;
    Link link_ = required(Link::create(sender, 0, key));
    std::uint32_t revisions_ = 0;
};

Status run_net(std::string_view input, const fs::path& folder) {
    constexpr int most_items = 12;
    CRUMPLE_TRY_ASSIGN(const cbor::Item list, cbor::Item::parse(input));
    Receiver receiver(folder);
    Status status;
    cbor::Item::Children items = list.children();
    for (int left = most_items; const std::optional<cbor::Item> item = left-- > 0 ? items.next() : std::nullopt;) {
        if (Status taken = receiver.take(*item); !taken) {
            status = std::move(taken);
        }
    }
    receiver.finish();
    return status;
}

} // namespace

Harness world_harness() { return {Syntax::cbor, world_seeds, run_world}; }
Harness net_harness() { return {Syntax::cbor, net_seeds, run_net}; }

} // namespace crumple::fuzz
