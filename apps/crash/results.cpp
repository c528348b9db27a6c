#include "results.hpp"

#include "core/error.hpp"
#include "io/file.hpp"
#include "io/file_writing.hpp"
#include "io/interruption.hpp"
#include "io/path_text.hpp"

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
    OptionalOutputs needs;
};

constexpr std::array<File, 9> result_files{{
    {"Before",
     "before.png",
     [](auto& results, auto& path) { return save_any(results.pictures.before, path); },
     {.pictures = true}},
    {"After",
     "after.png",
     [](auto& results, auto& path) { return save_any(results.pictures.after, path); },
     {.pictures = true}},
    {"Slow motion",
     "animation.webp",
     [](auto& results, auto& path) { return save_any(results.pictures.film, path); },
     {.pictures = true, .animation = true}},
    {"Animated glTF",
     "animation.glb",
     [](auto& results, auto& path) { return results.is_animated ? results.recorder.save_glb(path) : Saved(); },
     {.animation = true}},
    {"Wreck", "wreck.glb", [](auto& results, auto& path) { return Saved(save_glb(results.wreck, path)); }},
    {"Pulse", "pulse.csv", [](auto& results, auto& path) { return save_any(results.pulse, path); }, {.pulse = true}},
    {"Telemetry", "telemetry.csv", [](auto& results, auto& path) { return Saved(results.recorder.save_csv(path)); }},
    {"Figures", "report.json", [](auto& results, auto& path) { return save_any(results.report, path); }},
    {"Report", "report.html", [](auto& results, auto& path) { return save_any(results.page, path); }},
}};

} // namespace

Status check_results(const fs::path& folder, OptionalOutputs wanted) {
    for (const File& file : result_files) {
        const bool is_made = (wanted.pictures || !file.needs.pictures) && (wanted.animation || !file.needs.animation) &&
                             (wanted.pulse || !file.needs.pulse);
        CRUMPLE_TRY(is_made ? check_writable(folder / to_path(file.name)) : Status());
    }
    return {};
}

Result<std::string> save_results(const fs::path& folder, const CrashResults& results) {
    const Uninterrupted until_all_are_written;
    std::string listing;
    for (const File& file : result_files) {
        if (const Saved saved = file.save(results, folder / to_path(file.name))) {
            CRUMPLE_TRY(*saved);
            listing += fmt::format("{:<14}{}\n", file.label, to_utf8(folder / to_path(file.name)));
        }
    }
    return listing;
}

} // namespace crumple::app
