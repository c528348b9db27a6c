#include "project/layers.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <fstream>
#include <map>
#include <optional>
#include <set>

namespace crumple::test {
namespace {

namespace fs = std::filesystem;
using Folders = std::set<std::string_view>;
using Modules = std::map<std::string, std::set<std::string>>; // With those that each includes.

constexpr std::size_t max_modules = 30; // In one folder.

// A folder may include itself and lower rows. The public headers are below everything.
const std::map<std::string_view, int> rows{
    {"include", -1}, {"platform", 0},  {"core", 1},      {"io", 2},        {"collision", 2}, {"dynamics", 2},
    {"physics", 3},  {"assets", 3},    {"vehicle", 4},   {"damage", 4},    {"deform", 4},    {"vessel", 4},
    {"arcade", 4},   {"driver", 4},    {"structure", 5}, {"crush", 6},     {"world", 7},     {"render", 8},
    {"net", 8},      {"recording", 8}, {"control", 9},   {"rig", 8},       {"maneuver", 9},  {"scenes", 10},
    {"mcp", 10},     {"apps", 12},     {"bench", 12},    {"bindings", 11}, {"examples", 11}, {"glass", 5},
};

const Folders any_source;
const Folders programs{"apps", "bench", "bindings", "examples"};

// By the start of the header's name. A header that is neither here nor the standard library's is a fault.
const std::map<std::string_view, Folders> libraries{
    {"fmt/", any_source},
    {"hwy/", any_source},
    {"utf8.h", {"io"}},
    {"xxhash.h", {"core"}},
    {"emscripten.h", {"core", "bindings"}},
    {"fast_float/", {"io"}},
    {"cxxabi.h", {"platform"}},
    {"dlfcn.h", {"platform"}},
    {"fcntl.h", {"platform"}},
    {"io.h", {"platform"}},
    {"spawn.h", {"platform"}},
    {"sys/", {"platform"}},
    {"unistd.h", {"platform", "bench"}},
    {"windows.h", {"platform"}},
    {"coacd/", {"apps"}},
    {"malloc.h", {"bench"}},
    {"zstd.h", {"io"}},
    {"xmmintrin.h", {"platform"}},
    {"Jolt/", {"bench"}},
    {"nlohmann/", {"io"}},
    {"draco/", {"assets"}},
    {"meshoptimizer.h", {"assets", "render"}},
    {"png.h", {"assets"}},
    {"turbojpeg.h", {"assets"}},
    {"webp/", {"assets", "apps"}},
    {"webgpu", {"render"}},
    {"wgpu.h", {"render"}},
    {"sodium", {"net"}},
    {"asio", {"examples"}},
    {"emscripten/", {"bindings"}},
    {"CLI/", programs},
    {"SDL3/", programs},
    {"imgui", programs},
    {"implot", programs},
    {"imstb_", programs},
    {"nanobind/", programs},
    {"lua", programs},
    {"btBullet", programs},
    {"Bullet", programs},
    {"LinearMath/", programs},
};

// apps/ reaches the simulation as a game does. Beside its own headers it has these folders, the renderer's window, and
// those headers of its fellow programs that keep to the same rule.
const Folders open_to_apps{"include", "platform", "core", "io"};
const Folders fellow_programs{"scenes", "bindings", "examples"};
constexpr std::string_view window_header = "src/render/window.hpp";

const Folders c_headers{"stddef.h", "stdint.h", "stdio.h", "stdlib.h"};

struct Include {
    std::string name;
    bool quoted = false;
};

std::optional<Include> include_on(std::string line) {
    std::erase_if(line, [](char c) { return c == ' ' || c == '\t'; });
    constexpr std::string_view directive = "#include";
    if (!line.starts_with(directive) || line.find_first_of("\"<") != directive.size()) {
        return std::nullopt;
    }
    const std::size_t start = directive.size() + 1;
    return Include{line.substr(start, line.find_first_of("\">", start) - start), line[start - 1] == '"'};
}

// `core` for src/core/hash.cpp, `vehicle` for src/models/vehicle/fleet.cpp, and `apps` for apps/main.cpp.
std::string folder_of(const fs::path& relative) {
    return std::ranges::find_if(
               relative, [](const fs::path& part) { return part != "src" && part != "models" && part != "tools"; })
        ->string();
}

// A header and the sources of the same name.
std::string module_of(fs::path file) {
    const std::string name = file.replace_extension().generic_string();
    return name.ends_with("-inl") ? name.substr(0, name.size() - 4) : name;
}

// The project's file that an include leads to, found as the compiler finds it.
std::optional<fs::path> target_of(const fs::path& root, const fs::path& file, const Include& include) {
    for (const fs::path& base :
         {include.quoted ? file.parent_path() : fs::path("src"), fs::path("src"), fs::path("include"), fs::path()}) {
        if (fs::path target = (base / include.name).lexically_normal(); fs::is_regular_file(root / target)) {
            return target;
        }
    }
    return std::nullopt;
}

std::string library_fault(const std::string& folder, const std::string& header) {
    if (header.find_first_of("./") == std::string::npos || c_headers.contains(header)) {
        return {};
    }
    if (folder == "include") {
        return fmt::format("a public header shows {}", header);
    }
    const auto library =
        std::ranges::find_if(libraries, [&](const auto& each) { return header.starts_with(each.first); });
    if (library == libraries.end()) {
        return fmt::format("{} is not in the table of libraries", header);
    }
    const Folders& allowed = library->second;
    return allowed.empty() || allowed.contains(folder) ? "" : fmt::format("{} may not see {}", folder, header);
}

// The first private header that this one is, or brings with it.
std::optional<fs::path> private_header(const fs::path& root, const fs::path& header, std::set<fs::path>& seen) {
    const std::string folder = folder_of(header);
    if (open_to_apps.contains(folder) || !seen.insert(header).second) {
        return std::nullopt;
    }
    if (!fellow_programs.contains(folder)) {
        return header;
    }
    std::ifstream text(root / header);
    for (std::string line; std::getline(text, line);) {
        const std::optional<Include> include = include_on(line);
        const std::optional<fs::path> target = include ? target_of(root, header, *include) : std::nullopt;
        if (std::optional<fs::path> found = target ? private_header(root, *target, seen) : std::nullopt) {
            return found;
        }
    }
    return std::nullopt;
}

std::string app_fault(const fs::path& root, const fs::path& target) {
    std::set<fs::path> seen;
    const std::optional<fs::path> found = target == window_header ? std::nullopt : private_header(root, target, seen);
    if (!found) {
        return {};
    }
    return fmt::format("apps may not include the private {}{}", found->generic_string(),
                       *found == target ? "" : ", which " + target.generic_string() + " brings");
}

std::string fault_of(const fs::path& root, const fs::path& file, const Include& include,
                     const std::optional<fs::path>& target) {
    const std::string from = folder_of(file);
    if (!target) {
        const bool is_generated = include.quoted && include.name.ends_with(".inc");
        return is_generated ? "" : library_fault(from, include.name);
    }
    const std::string to = folder_of(*target);
    if (from == "apps" && to != from) {
        return app_fault(root, *target);
    }
    const bool allowed = to == from || (rows.contains(to) && rows.at(to) < rows.at(from));
    return allowed ? "" : fmt::format("{} may not include {}", from, to);
}

void check_file(const fs::path& root, const fs::path& file, Modules& modules, LayerReport& report) {
    if (!rows.contains(folder_of(file))) {
        report.faults.push_back(fmt::format("{}: its folder has no row", file.string()));
        return;
    }
    std::set<std::string>& included = modules[module_of(file)];
    std::ifstream text(root / file);
    std::string line;
    for (int number = 1; std::getline(text, line); ++number) {
        if (const std::optional<Include> include = include_on(line)) {
            ++report.includes;
            const std::optional<fs::path> target = target_of(root, file, *include);
            if (target && module_of(*target) != module_of(file)) {
                included.insert(module_of(*target));
            }
            if (const std::string fault = fault_of(root, file, *include, target); !fault.empty()) {
                report.faults.push_back(fmt::format("{}:{}: {}", file.string(), number, fault));
            }
        }
    }
}

// A depth-first search. Each module is taken out of `unvisited` as it is entered.
void find_circles(const std::string& module, Modules& unvisited, std::vector<std::string>& path, LayerReport& report) {
    if (const auto start = std::ranges::find(path, module); start != path.end()) {
        report.faults.push_back(fmt::format("a circle: {} -> {}", fmt::join(start, path.end(), " -> "), module));
    } else if (const auto entered = unvisited.extract(module)) {
        path.push_back(module);
        for (const std::string& included : entered.mapped()) {
            find_circles(included, unvisited, path, report);
        }
        path.pop_back();
    }
}

void check_modules(Modules modules, LayerReport& report) {
    std::map<fs::path, std::size_t> counts;
    for (const auto& [module, included] : modules) {
        const fs::path folder = fs::path(module).parent_path();
        // Programs name the public headers, so those cannot move into further folders.
        if (++counts[folder] == max_modules + 1 && folder != "include/crumple") {
            report.faults.push_back(fmt::format("{} has more than {} modules", folder.string(), max_modules));
        }
    }
    for (std::vector<std::string> path; !modules.empty();) {
        find_circles(std::string(modules.begin()->first), modules, path, report);
    }
}

} // namespace

LayerReport check_layers(const fs::path& root) {
    const std::set<fs::path> endings{".c", ".cpp", ".h", ".hpp"};
    LayerReport report;
    Modules modules;
    for (const char* const top : {"include", "src", "scenes", "apps", "bench", "bindings", "examples"}) {
        std::error_code absent;
        for (const fs::directory_entry& entry : fs::recursive_directory_iterator(root / top, absent)) {
            if (endings.contains(entry.path().extension())) {
                check_file(root, entry.path().lexically_relative(root), modules, report);
            }
        }
    }
    check_modules(std::move(modules), report);
    std::ranges::sort(report.faults);
    return report;
}

} // namespace crumple::test
