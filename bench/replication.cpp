#include "replication.hpp"

#include "core/error.hpp"
#include "scenes/scenes.hpp"

#include <crumple/replication.hpp>

#include <fmt/format.h>

#include <deque>

namespace crumple::bench {
namespace {

constexpr int rate = 60;
constexpr std::size_t frames_on_the_way = 3;

/// An owner and one replica, with a round trip of 100 ms and no loss.
struct Pair {
    std::vector<World> worlds;
    std::vector<Replicator> peers;
    std::array<std::deque<std::vector<Packet>>, 2> on_the_way;
    Timings timings;

    Status connect(Simd simd) {
        CRUMPLE_TRY_ASSIGN(const LinkKey key, random_link_key());
        worlds.reserve(2);
        for (PeerId id = 0; id < 2; ++id) {
            CRUMPLE_TRY_ASSIGN(World world, World::create({}, {1, simd}));
            CRUMPLE_TRY(world.spawn("Floor", scenes::floor()));
            CRUMPLE_TRY_ASSIGN(Replicator peer,
                               Replicator::create(worlds.emplace_back(std::move(world)), {.self = id}));
            CRUMPLE_TRY(peers.emplace_back(std::move(peer)).add_peer({1 - id, key, 0, id * 1000}));
            on_the_way[id].resize(frames_on_the_way);
        }
        return {};
    }

    /// Gives the bytes that the owner sent.
    Result<std::size_t> run(int seconds) {
        std::size_t sent = 0;
        for (int turn = 0; turn < 2 * rate * seconds; ++turn) {
            const PeerId id = turn % 2;
            for (const Packet& packet : on_the_way[id].front()) {
                CRUMPLE_TRY(peers[id].receive(1 - id, packet.bytes));
                sent += id == 1 ? packet.bytes.size() : 0;
            }
            on_the_way[id].pop_front();
            CRUMPLE_TRY(worlds[id].step());
            Result<Outgoing> out = Outgoing{};
            Timings ignored;
            (id == 0 ? timings : ignored).add([&] { out = peers[id].update(1.0f / rate); });
            CRUMPLE_TRY(out);
            on_the_way[1 - id].push_back(std::move(out->packets));
        }
        if (!peers[0].is_up_to_date(1)) {
            return fail(ErrorCode::range, "", "the replica is behind");
        }
        return sent;
    }

    Result<Entity> add_car(SharedId id, const Components& more) {
        const Pose pose{{10 * static_cast<float>(id), scenes::ride_height, 0}};
        CRUMPLE_TRY_ASSIGN(const Entity car, scenes::spawn_sedan_with_parts(worlds[0], fmt::format("Car{}", id), pose));
        CRUMPLE_TRY(worlds[0].set(car, more));
        CRUMPLE_TRY(peers[0].share(id, car));
        return car;
    }
};

Status driving(SharedId cars, Simd simd, Report& report) {
    constexpr int seconds = 5;
    Pair pair;
    CRUMPLE_TRY(pair.connect(simd));
    for (SharedId id = 0; id < cars; ++id) {
        CRUMPLE_TRY_ASSIGN(const Entity car, pair.add_car(id, {}));
        CRUMPLE_TRY(pair.worlds[0].set_input(car, {.throttle = 0.5f}));
    }
    CRUMPLE_TRY_ASSIGN(const std::size_t joining, pair.run(seconds));
    CRUMPLE_TRY_ASSIGN(const std::size_t steady, pair.run(seconds));
    report.notes.push_back(
        fmt::format("replication, {} driving: {} bytes a second for each car, after {} to define it.", cars,
                    steady / seconds / cars, (joining - steady) / cars));
    report.rows.push_back(
        {fmt::format("replication-{}", cars), "crumple", 1, "car and update", pair.timings.median() / cars});
    return {};
}

Status crashing(const std::string& kind, const Components& more, Simd simd, Report& report) {
    constexpr int seconds = 3;
    Pair pair;
    CRUMPLE_TRY(pair.connect(simd));
    CRUMPLE_TRY(pair.worlds[0].spawn("Wall", scenes::block({0, 1.5f, 4}, {5, 1.5f, 1})));
    CRUMPLE_TRY_ASSIGN(const Entity car, pair.add_car(0, more));
    CRUMPLE_TRY(pair.run(1));
    CRUMPLE_TRY(pair.worlds[0].set_velocity(car, {0, 0, 56 / 3.6f}));
    CRUMPLE_TRY_ASSIGN(const std::size_t sent, pair.run(seconds));
    CRUMPLE_TRY_ASSIGN(const DamageState damage, pair.worlds[1].damage(pair.peers[1].replica(0)));
    report.notes.push_back(fmt::format(
        "replication, a wall at 56 km/h with {}: {} bytes in {} s, poses included. The replica's health is {:.2f}.",
        kind, sent, seconds, damage.body));
    return {};
}

} // namespace

Status replication(Simd simd, Report& report) {
    CRUMPLE_TRY(driving(1, simd, report));
    CRUMPLE_TRY(driving(32, simd, report));
    CRUMPLE_TRY(crashing("dents", {}, simd, report));
    CRUMPLE_TRY(crashing("a lattice", {.deformation = Deformation{}}, simd, report));
    return crashing("a structure", {.soft_body = SoftBody{}}, simd, report);
}

} // namespace crumple::bench
