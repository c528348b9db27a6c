// A demolition derby for two players who exchange nothing but their inputs. Each guesses that the other holds the last
// input it has heard of, and rolls back when that turns out wrong. Both end by printing the hash of their world.
#include "arena.hpp"
#include "udp.hpp"

#include <crumple/rollback.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <random>

namespace example {
namespace {

using namespace crumple;
using namespace std::chrono_literals;

/// Frames that a player may run ahead of what it knows of the other.
constexpr std::uint32_t window = 60;
constexpr std::uint32_t round_length = 12 * tick_rate;

struct Input {
    std::int8_t throttle = 0, steer = 0;
    bool operator==(const Input&) const = default;
};

/// Every packet has all the inputs that the other has not confirmed, so a lost one needs no answer.
struct Header {
    std::uint32_t confirmed = 0; ///< How many of the receiver's inputs its sender has.
    std::uint32_t first = 0;     ///< The frame of the first input that follows.
};

/// Stands in for a player's hands: it makes for the other car, none too steadily, and backs off when it is stuck.
class Bot {
public:
    explicit Bot(PeerId player) : random_(player + 1) {}

    Input decide(const World& world, Entity own, Entity other) {
        if (world.frame() % 10 != 0) {
            return held_;
        }
        const EntityState me = must(world.state(own));
        const Vec3 target = must(world.state(other)).position;
        const float heading = 2 * std::atan2(me.rotation.y, me.rotation.w);
        const float off =
            std::remainder(heading - std::atan2(target.x - me.position.x, target.z - me.position.z), 6.283f);
        stuck_ = std::abs(must(world.telemetry(own)).forward_speed) < 1 || stuck_ > 5 ? (stuck_ + 1) % 20 : 0;
        const float steer = std::clamp(2 * off + std::uniform_real_distribution(-0.3f, 0.3f)(random_), -1.0f, 1.0f);
        held_ = {static_cast<std::int8_t>(stuck_ > 5 ? -127 : 127), static_cast<std::int8_t>(127 * steer)};
        return held_;
    }

private:
    std::minstd_rand random_;
    Input held_;
    int stuck_ = 0;
};

class Derby {
public:
    explicit Derby(PeerId player)
        : player_(player), bot_(player), cars_{spawn_car(world_, "Red", starting_pose(0), Crumpling::structure),
                                               spawn_car(world_, "Blue", starting_pose(1), Crumpling::lattice)} {
        ring_.save(world_);
    }

    std::uint32_t frame() const { return static_cast<std::uint32_t>(world_.frame()); }
    std::size_t known() const { return theirs_.size(); }
    std::size_t confirmed() const { return confirmed_; }

    void play_frame() {
        mine_.push_back(bot_.decide(world_, cars_[player_], cars_[1 - player_]));
        step();
    }

    std::vector<std::byte> message() const {
        const Header header{static_cast<std::uint32_t>(theirs_.size()), confirmed_};
        const auto inputs = std::as_bytes(std::span(mine_).subspan(confirmed_));
        std::vector<std::byte> bytes(sizeof header + inputs.size());
        std::memcpy(bytes.data(), &header, sizeof header);
        std::ranges::copy(inputs, bytes.begin() + sizeof header);
        return bytes;
    }

    void hear(std::span<const std::byte> bytes) {
        Header header;
        if (bytes.size() < sizeof header) {
            return;
        }
        std::memcpy(&header, bytes.data(), sizeof header);
        confirmed_ = std::clamp(header.confirmed, confirmed_, frame());
        const std::span inputs = bytes.subspan(sizeof header);
        for (std::size_t i = 0; i < inputs.size() / 2; ++i) {
            if (header.first + i == theirs_.size()) {
                theirs_.push_back(
                    {static_cast<std::int8_t>(inputs[2 * i]), static_cast<std::int8_t>(inputs[2 * i + 1])});
            }
        }
    }

    /// Goes back to the first wrong guess, and plays on from there.
    void correct() {
        const std::size_t judged = std::min(guesses_.size(), theirs_.size());
        while (settled_ < judged && guesses_[settled_] == theirs_[settled_]) {
            ++settled_;
        }
        if (settled_ < judged) {
            must(ring_.restore(world_, settled_));
            guesses_.resize(settled_);
            settled_ = judged;
            ++rollbacks_;
            while (frame() < mine_.size()) {
                step();
            }
        }
    }

    void finish() {
        fmt::print("frame {}, hash {:016x}\n", frame(), world_.hash());
        must(world_.step(3)); // by when the last events that were guessed wrong have been withdrawn
        count_impacts();
        fmt::print("{} impacts\n{} rollbacks\n", impacts_, rollbacks_);
    }

private:
    /// All that changes the world is in here, so that it happens again after a rollback.
    void step() {
        const std::uint32_t now = frame();
        guesses_.push_back(theirs_.empty() ? Input{} : theirs_[std::min<std::size_t>(now, theirs_.size() - 1)]);
        for (PeerId player = 0; player < 2; ++player) {
            if (now % round_length == 0) {
                const std::uint32_t round = now / round_length;
                const Pose pose = starting_pose(player == 0 ? 0 : 1 - 0.1f * static_cast<float>(round % 5));
                must(world_.reset(cars_[player], {pose.position, pose.rotation, {}, true}));
            }
            const Input input = player == player_ ? mine_[now] : guesses_[now];
            const auto share = [](std::int8_t steps) { return std::max(static_cast<float>(steps) / 127, -1.0f); };
            must(world_.set_input(cars_[player],
                                  {.throttle = share(input.throttle), .steer = share(input.steer), .analog = true}));
        }
        must(world_.step());
        ring_.save(world_);
        count_impacts();
    }

    /// A game would play a sound for each new one, and take back the points for each that is withdrawn.
    void count_impacts() {
        const auto is_impact = [](const Event& event) { return event.kind == EventKind::vehicle_impact; };
        impacts_ += std::ranges::count_if(world_.events(),
                                          [&](const Event& event) { return is_impact(event) && !event.repeated; });
        impacts_ -= std::ranges::count_if(world_.withdrawn_events(), is_impact);
    }

    PeerId player_;
    Bot bot_;
    World world_ = make_arena();
    std::array<Entity, 2> cars_;
    SnapshotRing ring_{window + 1};
    std::vector<Input> mine_, theirs_, guesses_; ///< By frame.
    std::size_t settled_ = 0;                    ///< Frames that were played with the other's true input.
    std::uint32_t confirmed_ = 0;
    std::int64_t impacts_ = 0, rollbacks_ = 0;
};

void play(const Options& options) {
    if (options.players != 2) {
        throw std::runtime_error("--players: the derby is for two");
    }
    const PeerId other = 1 - options.player;
    const std::uint32_t frames = options.seconds * tick_rate;
    Link link = must(Link::create(options.player, other, options.key(1)));
    Derby derby(options.player);
    Udp udp(options);
    Metronome metronome(tick_rate * options.speed);

    // The other's last word may be lost. If it still lacked an input, it would not be silent.
    const auto is_over = [&] {
        return derby.frame() == frames && derby.known() >= frames &&
               (derby.confirmed() == frames || udp.silence() > 10s);
    };
    for (int goodbyes = 0; goodbyes < 30; goodbyes += is_over() ? 1 : 0) {
        while (const std::optional<Datagram> datagram = udp.receive()) {
            if (const auto payload = link.open(datagram->bytes); payload && datagram->from == other) {
                udp.trust_last();
                derby.hear(*payload);
            }
        }
        if (udp.silence() > 60s) {
            throw std::runtime_error("the other player has not been heard of for a minute");
        }
        derby.correct();
        if (derby.frame() < std::min<std::size_t>(frames, derby.known() + window)) {
            derby.play_frame();
        }
        udp.send(other, must(link.seal(derby.message())));
        metronome.wait();
    }
    derby.finish();
}

} // namespace
} // namespace example

int main(int count, char** arguments) {
    return example::run(count, arguments, "A demolition derby with prediction and rollback.", {.seconds = 120},
                        example::play);
}
