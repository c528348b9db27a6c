// Commands, scenes, scenarios, logs and MCP.
#include "control/command_stream.hpp"
#include "control/scalars.hpp"
#include "control/scenario.hpp"
#include "control/session.hpp"
#include "fuzz/stage.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <sstream>

namespace crumple::fuzz {
namespace {

namespace fs = std::filesystem;

// A command may ask for a hundred million steps, and taking them is no hang.
constexpr std::uint32_t most_steps = 40;

struct TooManySteps {};

template <class Work> Status within_steps(Stage& stage, const Work& work) {
    const auto counter = std::make_shared<const control::Listener>([&, steps = std::make_shared<unsigned>()](auto) {
        if (++*steps > most_steps) {
            throw TooManySteps(); // NOLINT(bugprone-std-exception-baseclass): MCP answers those that have it
        }
    });
    control::Access::of(stage.controller).listeners.push_back(counter);
    try {
        return work();
    } catch (const TooManySteps&) {
        return fail(ErrorCode::capacity, "", "there are too many steps");
    }
}

/// For documents that are run in a session of their own.
void shorten(Json& json) {
    if (Json* const frames = json.find("frames"); frames != nullptr && !control::to_integer(*frames, {0, most_steps})) {
        frames->text = "2";
    }
    std::ranges::for_each(json.items, shorten);
}

fs::path put_shortened(const fs::path& path, std::string_view text) {
    Result<Json> json = parse_json(std::string(text));
    if (json) {
        shorten(*json);
    }
    return put(path, json ? to_line(*json) : text);
}

std::string written_by(Stage& stage, std::string_view command, const fs::path& folder) {
    require(stage.run(fmt::format(R"({{"command": "{}", "params": {{"path": "out.json", "force": true}}}})", command)));
    return to_line(required(read_json_file(folder / "out.json")));
}

// Commands, or a scene or scenario. A second file is there as hull.obj.

std::vector<std::string> command_seeds() {
    std::vector<std::string> seeds = source_files("tests/fuzz/seeds", ".jsonc");
    for (const auto& [folder, ending] : {std::pair{"samples/vessels", ".scene.json"},
                                         {"samples", "trailer.scene.json"},
                                         {"tests/control/formats", "/scene-1.json"},
                                         {"tests/fuzz/seeds", ".scenario.json"}}) {
        std::ranges::copy(source_files(folder, ending), std::back_inserter(seeds));
    }
    // A saved scene has every field in it.
    for_each_seed_world(
        [&](Stage& stage, const fs::path& folder) { seeds.push_back(written_by(stage, "space3d.save", folder)); });
    return seeds;
}

Status run_commands(std::string_view input, const fs::path& folder) {
    const Files files = split(input);
    put(folder / "hull.obj", files.second);
    const Result<Json> document = parse_json(std::string(files.first));
    if (document && document->find("steps") != nullptr) {
        const ScenarioReport report =
            run_scenario(put_shortened(folder / "scenario.json", files.first),
                         {.execution{.threads = 1}, .control{.root = folder.string()}, .out = folder});
        const auto failed = std::ranges::find(report.checks, false, &ScenarioCheck::passed);
        return report.passed ? Status() : Error{.message = failed->step + ": " + failed->detail};
    }
    const bool is_scene = document && document->find("command") == nullptr;
    put(folder / "scene.json", files.first);
    Stage stage(folder);
    return within_steps(stage, [&] {
        Status status =
            stage.run(is_scene ? R"({"command": "space3d.load", "params": {"path": "scene.json"}})" : files.first);
        use(stage.world);
        return status;
    });
}

std::vector<std::string> log_seeds() {
    std::vector<std::string> seeds = source_files("tests/control/formats", "/log-1.json");
    for_each_seed_world(
        [&](Stage& stage, const fs::path& folder) { seeds.push_back(written_by(stage, "space3d.log", folder)); });
    return seeds;
}

Status run_log(std::string_view input, const fs::path& folder) {
    put_shortened(folder / "log.json", input);
    Stage stage(folder);
    const std::uint64_t before = stage.world.hash();
    Status status = stage.run(R"({"command": "space3d.replay", "params": {"path": "log.json"}})");
    require(status || stage.world.hash() == before, "a refused log changes nothing");
    if (status) {
        use(stage.world);
    }
    return status;
}

std::string request(std::string_view method, std::string_view params) {
    return fmt::format(R"({{"jsonrpc": "2.0", "id": 1, "method": "{}", "params": {}}})", method, params);
}

std::string greeting(std::string_view revision) {
    return request("initialize", fmt::format(R"({{"protocolVersion": "{}", "capabilities": {{}}}})", revision)) + '\n' +
           R"({"jsonrpc": "2.0", "method": "notifications/initialized"})" + '\n';
}

std::vector<std::string> mcp_seeds() {
    const std::string capture = request("tools/call", R"({"name": "space3d_capture", "arguments": {"width": 16}})");
    std::vector<std::string> seeds{greeting("2024-11-05") + request("tools/list", "{}"),
                                   greeting("2025-03-26") + '[' + request("ping", "{}") + ", " + capture + ']'};
    for (const std::string& commands : source_files("tests/fuzz/seeds", ".jsonc")) {
        if (!split(commands).second.empty()) {
            continue;
        }
        std::string& seed = seeds.emplace_back(greeting("2025-11-25"));
        control::CommandStream stream{JsonSource(commands)};
        while (const std::optional<Result<Json>> command = stream.next()) {
            const Json call = required(*command);
            std::string name = call.find("command")->text;
            std::ranges::replace(name, '.', '_');
            const Json* const arguments = call.find("params");
            Json params = Json::object().add("name", Json::string(name));
            seed += request("tools/call", to_line(params.add("arguments", arguments ? *arguments : Json{}))) + '\n';
        }
    }
    return seeds;
}

Status run_mcp(std::string_view input, const fs::path& folder) {
    Stage stage(folder);
    Status status;
    const auto check = [&](std::string_view line) {
        require(line.find('\n') == line.size() - 1, "a reply is one line");
        require(line.find(R"("code": -32603)") == std::string_view::npos, "there is no internal error");
        if (line.find(R"("error": {"code")") != std::string_view::npos ||
            line.find(R"("isError": true)") != std::string_view::npos) {
            status = Error{.message = std::string(line)};
        }
        return true;
    };
    return within_steps(stage, [&] {
        std::istringstream messages{std::string(input)};
        require(serve_mcp(stage.controller, messages, check), "it reads to the end");
        return status;
    });
}

} // namespace

Harness commands_harness() { return {Syntax::text, command_seeds, run_commands}; }
Harness log_harness() { return {Syntax::text, log_seeds, run_log}; }
Harness mcp_harness() { return {Syntax::text, mcp_seeds, run_mcp}; }

} // namespace crumple::fuzz
