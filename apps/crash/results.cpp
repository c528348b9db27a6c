#include "results.hpp"

#include "core/error.hpp"
#include "core/file.hpp"
#include "core/interruption.hpp"

#include <fmt/format.h>

#include <array>

namespace crumple::app {
namespace {

namespace fs = std::filesystem;

/// Nothing for a file that this run does not have.
using Saved = std::optional<Status>;

Saved save_any(const std::string& bytes, const fs::path& path) {
    return bytes.empty() ? Saved() : write_file(path, bytes);
}

struct File {
    std::string_view label, name;
    Saved (*save)(const CrashResults& results, const fs::path& path);
};

constexpr std::array<File, 9> result_files{{
    {"Before", "before.png", [](auto& results, auto& path) { return save_any(results.pictures.before, path); }},
    {"After", "after.png", [](auto& results, auto& path) { return save_any(results.pictures.after, path); }},
    {"Slow motion", "animation.webp", [](auto& results, auto& path) { return save_any(results.pictures.film, path); }},
    {"Animated glTF", "animation.glb",
     [](auto& results, auto& path) { return results.is_animated ? results.recorder.save_glb(path) : Saved(); }},
    {"Wreck", "wreck.glb", [](auto& results, auto& path) { return Saved(save_glb(results.wreck, path)); }},
    {"Pulse", "pulse.csv", [](auto& results, auto& path) { return save_any(results.pulse, path); }},
    {"Telemetry", "telemetry.csv", [](auto& results, auto& path) { return Saved(results.recorder.save_csv(path)); }},
    {"Figures", "report.json", [](auto& results, auto& path) { return save_any(results.report, path); }},
    {"Report", "report.html", [](auto& results, auto& path) { return save_any(results.page, path); }},
}};

} // namespace

Status check_replaceable(const fs::path& folder) {
    for (const File& file : result_files) {
        const fs::path path = folder / file.name;
        if (std::error_code absent; fs::exists(path, absent) && !fs::is_regular_file(path, absent)) {
            return fail(ErrorCode::file, "", "cannot write '{}': it is not a regular file", path.string());
        }
    }
    return {};
}

Result<std::string> save_results(const fs::path& folder, const CrashResults& results) {
    const Uninterrupted until_all_are_written;
    std::string listing;
    for (const File& file : result_files) {
        if (const Saved saved = file.save(results, folder / file.name)) {
            CRUMPLE_TRY(*saved);
            listing += fmt::format("{:<14}{}\n", file.label, (folder / file.name).string());
        }
    }
    return listing;
}

} // namespace crumple::app
