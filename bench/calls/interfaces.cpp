#include "interfaces.hpp"

#include "../report.hpp"
#include "bindings/lua/script.hpp"
#include "core/error.hpp"
#include "io/file.hpp"
#include "io/json.hpp"

#include <fmt/ranges.h>

#include <cstdio>
#include <cstdlib>
#include <ctime>

namespace crumple::bench {
namespace {

/// ns
double processor_time() { return 1e9 * static_cast<double>(std::clock()) / CLOCKS_PER_SEC; }

std::string json_line(const Command& command) {
    return fmt::format(R"({{"command": "{}", "params": {}}})", command.name, command.params);
}

std::vector<std::string> json_lines(std::span<const Command> commands) {
    std::vector<std::string> lines(commands.size());
    std::ranges::transform(commands, lines.begin(), json_line);
    return lines;
}

std::vector<Command> commands_of(const Workload& workload) {
    std::vector<Command> all;
    for (const Action& action : workload.actions) {
        all.insert(all.end(), action.commands.begin(), action.commands.end());
    }
    return all;
}

Command opening(const Job& job) {
    return {"space3d.restore", fmt::format(R"({{"path": {}}})", quote(job.saved_world()))};
}

/// The time of `work`, which gives a Status.
template <class Work> Result<double> timed(const Work& work) {
    const double start = processor_time();
    CRUMPLE_TRY(work());
    return processor_time() - start;
}

/// Does the work of one round, and gives its time.
using Round = std::function<Result<double>()>;

/// `make_round` gives nothing for a workload that the interface has no calls for.
template <class Side>
Result<Outcomes> run_rounds(const Job& job, Side& side, const std::function<Round(const Workload&)>& make_round) {
    Outcomes outcomes;
    for (const Workload& workload : job.workloads) {
        const Round round = make_round(workload);
        Timings timings;
        for (int i = 0; round && i < workload.rounds; ++i) {
            CRUMPLE_TRY(side.go_back());
            CRUMPLE_TRY(within(workload.name, side.run(json_lines(workload.before))));
            CRUMPLE_TRY_ASSIGN(const double ns, within(workload.name, round()));
            timings.record(ns);
        }
        if (round) {
            outcomes[workload.name] = {timings.median(), side.hash()};
        }
    }
    return outcomes;
}

/// A world of this process, for C++, JSON and Lua.
struct CppSide {
    CppClient client{*World::create()};
    Controller controller{client.world};
    Snapshot start;

    Status open(const Job& job) {
        CRUMPLE_TRY(client.world.restore_file(job.saved_world()));
        for (std::size_t i = 0; i < job.subjects; ++i) {
            client.subjects.push_back(*client.world.find(subject_name(i)));
        }
        client.world.save(start);
        return {};
    }
    Status go_back() { return client.world.restore(start); }
    std::uint64_t hash() const { return client.world.hash(); }
    Status run(std::span<const std::string> lines) {
        for (const std::string& line : lines) {
            if (const std::string reply = controller.run(line); !reply.starts_with(R"({"ok": true)")) {
                return fail(ErrorCode::rejected, "", "{}", reply);
            }
        }
        return {};
    }
};

Status checked(CrumpleStatus status) {
    return status == CRUMPLE_OK ? Status() : Error{ErrorCode::rejected, crumple_error_path(), crumple_error_message()};
}

struct CSide {
    CClient client{};
    CrumpleSnapshot start = 0;

    CSide() = default;
    CSide(const CSide&) = delete;
    CSide& operator=(const CSide&) = delete;
    ~CSide() {
        crumple_destroy_snapshot(start);
        crumple_destroy_snapshot(client.snapshot);
        crumple_destroy_world(client.world);
    }

    Status open(const Job& job) {
        const CrumpleWorldOptions options{.size = sizeof options, .threads = 1};
        CRUMPLE_TRY(checked(crumple_create_world(&options, &client.world)));
        CRUMPLE_TRY(checked(crumple_create_snapshot(&client.snapshot)));
        CRUMPLE_TRY(checked(crumple_create_snapshot(&start)));
        CRUMPLE_TRY(run(std::vector{json_line(opening(job))}));
        for (std::size_t i = 0; i < job.subjects; ++i) {
            CRUMPLE_TRY(
                checked(crumple_find_entity(client.world, subject_name(i).c_str(), &client.subjects.emplace_back())));
        }
        return checked(crumple_save(client.world, start));
    }
    Status go_back() const { return checked(crumple_restore(client.world, start)); }
    std::uint64_t hash() const {
        std::uint64_t value = 0;
        crumple_get_hash(client.world, &value);
        return value;
    }
    Status run(std::span<const std::string> lines) const {
        for (const std::string& line : lines) {
            CRUMPLE_TRY(checked(crumple_command(client.world, line.c_str(), nullptr)));
        }
        return {};
    }
};

Result<Outcomes> through_cpp(const Job& job) {
    CppSide side;
    CRUMPLE_TRY(side.open(job));
    return run_rounds(job, side, [&](const Workload& workload) -> Round {
        return [&] {
            return timed([&]() -> Status {
                for (const Action& action : workload.actions) {
                    CRUMPLE_TRY(action.cpp(side.client));
                }
                return {};
            });
        };
    });
}

Result<Outcomes> through_c(const Job& job) {
    CSide side;
    CRUMPLE_TRY(side.open(job));
    return run_rounds(job, side, [&](const Workload& workload) -> Round {
        std::vector<std::vector<std::string>> lines;
        lines.reserve(workload.actions.size());
        for (const Action& action : workload.actions) {
            lines.push_back(json_lines(action.commands));
        }
        return [&, lines] {
            return timed([&]() -> Status {
                for (std::size_t i = 0; i < lines.size(); ++i) {
                    const Action& action = workload.actions[i];
                    CRUMPLE_TRY(action.c ? checked(action.c(side.client)) : side.run(lines[i]));
                }
                return {};
            });
        };
    });
}

Result<Outcomes> through_json(const Job& job) {
    CppSide side;
    CRUMPLE_TRY(side.open(job));
    return run_rounds(job, side, [&](const Workload& workload) {
        const std::vector<std::string> lines = json_lines(commands_of(workload));
        return lines.empty() ? Round() : [&, lines] { return timed([&] { return side.run(lines); }); };
    });
}

void append_as_lua(std::string& lua, const Json& json) {
    if (json.kind != Json::Kind::list && !json.is_object()) {
        lua += to_line(json);
        return;
    }
    lua += '{';
    for (const Json& item : json.items) {
        lua += json.is_object() ? item.key + '=' : "";
        append_as_lua(lua, item);
        lua += ',';
    }
    lua += '}';
}

/// Lua has no clock, so the script prints before and after its calls.
std::string lua_script(std::span<const Command> commands) {
    std::string lua = "local calls = {\n";
    for (const Command& command : commands) {
        lua += fmt::format("{{{}, ", command.name);
        append_as_lua(lua, *parse_json(command.params));
        lua += "},\n";
    }
    return lua + "}\nprint()\nfor _, call in ipairs(calls) do call[1](call[2]) end\nprint()\n";
}

Result<Outcomes> through_lua(const Job& job) {
    CppSide side;
    CRUMPLE_TRY(side.open(job));
    return run_rounds(job, side, [&](const Workload& workload) -> Round {
        const std::vector<Command> commands = commands_of(workload);
        if (commands.empty()) {
            return {};
        }
        return [&, text = lua_script(commands)]() -> Result<double> {
            CRUMPLE_TRY(write_file(job.file("calls.lua"), text));
            std::vector<double> times;
            const lua::Script script(side.controller, job.file("calls.lua"),
                                     {.print = [&](std::string_view) { times.push_back(processor_time()); },
                                      .limits{.instructions = 10'000'000'000, .memory = std::size_t{1} << 31U}});
            if (!script.failure().empty()) {
                return fail(ErrorCode::rejected, "", "{}", script.failure());
            }
            return times.back() - times.front();
        };
    });
}

/// The plan that a script gets. bench/calls/calls.py says what it holds, and what the script prints.
std::string plan_of(const Job& job) {
    std::vector<std::string> workloads;
    for (const Workload& workload : job.workloads) {
        if (const std::vector<Command> commands = commands_of(workload); !commands.empty()) {
            workloads.push_back(fmt::format(
                R"({{"name": "{}", "rounds": {}, "before": [{}], "timed": [{}]}})", workload.name, workload.rounds,
                fmt::join(json_lines(workload.before), ",\n"), fmt::join(json_lines(commands), ",\n")));
        }
    }
    return fmt::format(R"({{"world": {}, "subjects": {}, "workloads": [{}]}})", quote(job.saved_world()), job.subjects,
                       fmt::join(workloads, ",\n"));
}

/// `script` is a line for the shell.
Result<Outcomes> through_script(std::string_view script, const Job& job) {
    const std::string plan = job.file("plan.json");
    const std::string printed = job.file("outcomes.json");
    CRUMPLE_TRY(write_file(plan, plan_of(job)));
    // NOLINTNEXTLINE(bugprone-command-processor,concurrency-mt-unsafe): the build gave the command
    if (std::system(fmt::format("{} '{}' >'{}'", script, plan, printed).c_str()) != 0) {
        return fail(ErrorCode::rejected, "", "its script has failed");
    }
    CRUMPLE_TRY_ASSIGN(Json rows, read_json_file(printed));
    Outcomes outcomes;
    for (Json& row : rows.items) {
        outcomes[row.key] = {std::stod(row["ns"].text), std::stoull(row["hash"].text, nullptr, 16)};
    }
    return outcomes;
}

/// It has rows only under `./dev bench calls`, which builds for WebAssembly and gives the line that runs the script.
Result<Outcomes> through_javascript(const Job& job) {
    const char* const script =
        std::getenv("CRUMPLE_JAVASCRIPT_CALLS"); // NOLINT(concurrency-mt-unsafe): nothing sets it
    return script != nullptr ? through_script(script, job) : Outcomes();
}

} // namespace

std::span<const Interface> interfaces() {
    static constexpr auto all = std::to_array<Interface>({
        {"cpp", through_cpp},
        {"c", through_c},
        {"json", through_json},
        {"python", [](const Job& job) { return through_script(CRUMPLE_PYTHON_CALLS, job); }},
        {"lua", through_lua},
        {"javascript", through_javascript},
    });
    return all;
}

} // namespace crumple::bench
