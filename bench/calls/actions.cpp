#include "actions.hpp"

#include "control/components.hpp"
#include "control/session.hpp"
#include "core/error.hpp"
#include "core/hash.hpp"

#include <crumple/scene.hpp>

#include <cmath>

namespace crumple::bench {

float Dice::between(float low, float high) { return low + (high - low) * (noise(next_++) + 1) / 2; }

Vec3 Dice::within(Vec3 half_extents) {
    return {half_extents.x * between(-1, 1), half_extents.y * between(-1, 1), half_extents.z * between(-1, 1)};
}

std::string subject_name(std::size_t index) { return fmt::format("e{}", index); }

Vec3 square_place(std::size_t index, std::size_t count, Vec2 spacing) {
    const auto columns = static_cast<std::size_t>(std::ceil(std::sqrt(count)));
    const auto coordinate = [&](std::size_t i) { return static_cast<float>(i) - static_cast<float>(columns - 1) / 2; };
    return {coordinate(index % columns) * spacing.x, 0, coordinate(index / columns) * spacing.y};
}

std::string json_of(Vec3 vector) { return fmt::format("[{}, {}, {}]", vector.x, vector.y, vector.z); }

Command command_on(std::size_t subject, std::string name, std::string_view more) {
    return {std::move(name), fmt::format(R"({{"entity": "{}"{}}})", subject_name(subject), more)};
}

Workload for_each(std::string name, std::string unit, std::size_t count,
                  const std::function<Action(std::size_t)>& action) {
    Workload workload{std::move(name), std::move(unit), count};
    for (std::size_t i = 0; i < count; ++i) {
        workload.actions.push_back(action(i));
    }
    return workload;
}

Workload repeated(std::string name, std::string unit, std::size_t count, const Action& action, std::size_t times) {
    return {std::move(name), std::move(unit), count * times, std::vector(times, action)};
}

Action spawn_action(const World& world, const std::string& name, const std::string& components) {
    const auto decoded = std::make_shared<const Components>(
        control::decode_components(control::context_of(world), *parse_json(components), world)->changed);
    return {{{"space3d.spawn", fmt::format(R"({{"name": "{}", "components": {}}})", name, components)}},
            [=](CppClient& client) { return status_of(client.world.spawn(name, *decoded)); }};
}

Action step_action() {
    return {{{"space3d.step"}},
            [](CppClient& client) { return client.world.step(); },
            [](CClient& client) { return crumple_step(client.world, 1); }};
}

Action hash_action() {
    return {{{"space3d.hash"}},
            [](CppClient& client) {
                client.world.hash();
                return Status();
            },
            [](CClient& client) {
                std::uint64_t hash = 0;
                return crumple_get_hash(client.world, &hash);
            }};
}

Action rollback_action() {
    return {{{"space3d.snapshot", R"({"name": "ring"})"}, {"space3d.restore", R"({"name": "ring"})"}},
            [](CppClient& client) {
                client.world.save(client.snapshot);
                return client.world.restore(client.snapshot);
            },
            [](CClient& client) {
                const CrumpleStatus saved = crumple_save(client.world, client.snapshot);
                return saved != CRUMPLE_OK ? saved : crumple_restore(client.world, client.snapshot);
            }};
}

Workload stepping(std::string_view unit, std::size_t count, std::size_t steps) {
    Workload workload = repeated("step", fmt::format("{} and step", unit), count, step_action(), steps);
    workload.before = {{"space3d.step", R"({"frames": 3})"}};
    workload.rounds = 3;
    return workload;
}

Status add_history_workloads(const World& world, const std::string& unit, Job& job) {
    const auto add = [&](const char* name, const Action& action, std::size_t times, int rounds) {
        job.workloads.emplace_back(repeated(name, unit, job.size, action, times)).rounds = rounds;
    };
    const auto on_file = [](const char* name, const std::string& path, std::string_view more = "") {
        return std::vector<Command>{{name, fmt::format(R"({{"path": {}{}}})", quote(path), more)}};
    };
    add("hash", hash_action(), 20, 5);
    add("rollback", rollback_action(), 10, 5);

    const std::string written = job.file("written");
    const std::string saved = job.saved_world();
    const std::string scene = job.file("start.scene.json");
    CRUMPLE_TRY(save_scene(world, scene));
    add("save-world",
        {on_file("space3d.snapshot", written, R"(, "force": true)"),
         [=](CppClient& client) { return client.world.save_file(written); }},
        1, 1);
    add("restore-world",
        {on_file("space3d.restore", saved),
         [=](CppClient& client) { return status_of(client.world.restore_file(saved)); }},
        1, 1);
    add("save-scene",
        {on_file("space3d.save", written, R"(, "force": true)"),
         [=](CppClient& client) { return save_scene(client.world, written); }},
        1, 1);
    add("load-scene",
        {on_file("space3d.load", scene), [=](CppClient& client) { return load_scene(client.world, scene); }}, 1, 1);
    return {};
}

} // namespace crumple::bench
