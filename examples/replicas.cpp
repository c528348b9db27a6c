// Player 0 crashes six cars, and the others watch. Any of them may join late. Each ends by printing the cars' damage.
#include "arena.hpp"
#include "udp.hpp"

#include <crumple/replication.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <map>

namespace example {
namespace {

using namespace crumple;
using namespace std::chrono_literals;

constexpr SharedId cars = 6;
constexpr float dt = 1.0f / tick_rate;
/// Hello and goodbye are the game's own business, and go over a link of their own.
constexpr std::uint8_t greetings = 1;

Link greeting_link(const Options& options, PeerId other) {
    return must(Link::create(options.player, other, options.key(std::max(options.player, other), greetings)));
}

void print_damage(const World& world, Entity car) {
    const DamageState damage = must(world.damage(car));
    std::string bits;
    const auto add = [&](Vec3 v) { bits += fmt::format("{:a}{:a}{:a}", v.x, v.y, v.z); };
    for (const Impact& impact : damage.impacts) {
        add(impact.point);
        add({impact.depth, impact.radius, static_cast<float>(impact.frame)});
    }
    if (const Result<NodeGrid> grid = world.node_grid(car)) {
        std::ranges::for_each(grid->offsets, add);
    }
    fmt::print("{}: health {}, {} impacts, {} parts lost, shape {:016x}\n", must(world.name(car)), damage.body,
               damage.impacts.size(), damage.parts_detached, std::hash<std::string>()(bits));
}

void update(Replicator& replicator, Udp& udp, const Options& options) {
    const Outgoing out = must(replicator.update(dt));
    for (const Packet& packet : out.packets) {
        udp.send(packet.to, packet.bytes);
    }
    for (const Notice& notice : out.notices) {
        if (notice.error) {
            fmt::print(stderr, "player {}, body {}: {}\n", options.player, notice.body, to_string(*notice.error));
        }
    }
}

void listen(Replicator& replicator, Udp& udp, const Options& options, std::map<PeerId, Link>& guests) {
    while (const std::optional<Datagram> datagram = udp.receive()) {
        const PeerId from = datagram->from;
        if (guests.contains(from) && replicator.receive(from, datagram->bytes)) {
            udp.trust_last();
        } else if (from > 0 && from < options.players && !guests.contains(from)) {
            if (Link link = greeting_link(options, from); link.open(datagram->bytes)) {
                udp.trust_last();
                must(replicator.add_peer({from, options.key(from)}));
                guests.emplace(from, link);
            }
        }
    }
}

void own(const Options& options) {
    World world = make_arena();
    Replicator replicator = must(Replicator::create(world));
    std::vector<Entity> all;
    for (SharedId id = 0; id < cars; ++id) {
        const Pose pose = starting_pose(2 * static_cast<float>(id) / cars - 1);
        all.push_back(spawn_car(world, fmt::format("Car{}", id), pose, static_cast<Crumpling>(id % 3)));
        must(world.set_input(all.back(), {.throttle = 1}));
        must(replicator.share(id, all.back()));
    }

    Udp udp(options);
    std::map<PeerId, Link> guests;
    Metronome metronome(tick_rate * options.speed);
    const auto has_all = [&](const auto& guest) { return replicator.is_up_to_date(guest.first); };
    const auto is_running = [&] { return world.frame() < std::uint64_t{options.seconds} * tick_rate; };
    while (is_running() || guests.size() + 1 < options.players || !std::ranges::all_of(guests, has_all)) {
        listen(replicator, udp, options, guests);
        if (!guests.empty() && is_running()) {
            must(world.step());
            if (world.frame() % tick_rate == 0) {
                fmt::print("second {}\n", world.frame() / tick_rate);
                std::fflush(stdout);
            }
        } else if (udp.silence() > 60s) {
            throw std::runtime_error("a player has not been heard of for a minute");
        }
        update(replicator, udp, options);
        metronome.wait();
    }
    for (int goodbye = 0; goodbye < 30; ++goodbye, metronome.wait()) {
        for (auto& [id, link] : guests) {
            udp.send(id, must(link.seal({})));
        }
    }
    for (const Entity car : all) {
        print_damage(world, car);
    }
}

void watch(const Options& options) {
    World world = make_arena();
    Replicator replicator = must(Replicator::create(world, {.self = options.player}));
    must(replicator.add_peer({.id = 0, .key = options.key(options.player), .first_body = 0, .body_count = cars}));
    Link greeting = greeting_link(options, 0);

    Udp udp(options);
    Metronome metronome(tick_rate * options.speed);
    for (bool is_welcome = false, is_over = false; !is_over; metronome.wait()) {
        while (const std::optional<Datagram> datagram = udp.receive()) {
            if (replicator.receive(datagram->from, datagram->bytes)) {
                udp.trust_last();
                is_welcome = true;
            }
            is_over = is_over || greeting.open(datagram->bytes);
        }
        if (udp.silence() > 60s) {
            throw std::runtime_error("player 0 has not been heard of for a minute");
        }
        if (!is_welcome) {
            udp.send(0, must(greeting.seal({})));
        }
        must(world.step());
        update(replicator, udp, options);
    }
    for (SharedId id = 0; id < cars; ++id) {
        print_damage(world, replicator.replica(id));
    }
}

} // namespace
} // namespace example

int main(int count, char** arguments) {
    using namespace example;
    return run(count, arguments, "Player 0 crashes six cars, and the others watch.", {.seconds = 8},
               [](const Options& options) { options.player == 0 ? own(options) : watch(options); });
}
