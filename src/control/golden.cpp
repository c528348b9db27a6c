#include "control/golden.hpp"

#include "assets/image.hpp"
#include "control/command.hpp"
#include "control/outputs.hpp"
#include "core/names.hpp"
#include "io/file_writing.hpp"
#include "io/path_text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <utility>

namespace crumple::control {
namespace {

namespace fs = std::filesystem;

struct PictureDifference {
    Image image; // Red where they differ, on a pale copy of the golden.
    float share = 0;
};

PictureDifference difference_of(const Image& golden, const Image& actual, std::uint32_t threshold) {
    PictureDifference difference{golden};
    std::size_t differing = 0;
    for (std::size_t at = 0; at < golden.pixels.size(); at += 4) {
        int gap = 0;
        for (std::size_t channel = at; channel < at + 4; ++channel) {
            gap = std::max(gap, std::abs(golden.pixels[channel] - actual.pixels[channel]));
        }
        const bool differs = std::cmp_greater(gap, threshold);
        const auto pale = static_cast<std::uint8_t>(192 + golden.pixels[at + 1] / 4);
        using Pixel = std::array<std::uint8_t, 4>;
        std::ranges::copy(differs ? Pixel{255, 0, 0, 255} : Pixel{pale, pale, pale, 255}, &difference.image.pixels[at]);
        differing += differs ? 1 : 0;
    }
    difference.share = static_cast<float>(differing) / static_cast<float>(golden.width * golden.height);
    return difference;
}

OutputRules rules_for(ScenarioRun& scenario_run) {
    OutputRules rules = output_rules(scenario_run.session, "test", false);
    rules.force_option = "--force";
    return rules;
}

/// Goldens are shared without an output record, so asking to update them permits replacing a picture.
Status update(ScenarioRun& scenario_run, const Golden& golden, const Image& image) {
    OutputRules rules = rules_for(scenario_run);
    rules.is_own = [](const fs::path& file) { return same_name(to_utf8(file.extension()), ".png"); };
    const OutputGuard guard(std::move(rules));
    return save_png(image, to_path(golden.path));
}

/// Writes all of the files or none, and says which. Either way the scenario goes on.
std::string write_mismatch(ScenarioRun& scenario_run, const Golden& golden,
                           const std::map<std::string, const Image*>& by_ending) {
    const OutputGuard guard(rules_for(scenario_run));
    const fs::path stem = scenario_run.options->out / to_path(golden.path).stem();
    std::string files;
    const Status status = [&]() -> Status {
        for (const auto& [ending, image] : by_ending) {
            CRUMPLE_TRY(check_writable(to_path(to_utf8(stem) + ending)));
        }
        for (const auto& [ending, image] : by_ending) {
            CRUMPLE_TRY(save_png(*image, to_path(to_utf8(stem) + ending)));
            files += (files.empty() ? "" : " and ") + to_utf8(stem) + ending;
        }
        return {};
    }();
    return status ? "see " + files : status.error().message;
}

} // namespace

Type Golden::table() {
    using T = Golden;
    return record<T>("", path_row<&T::path>("A PNG file."), fields_of<&T::picture>(),
                     field<&T::threshold>("threshold", "", {0, 254}, "A pixel differs when a channel is further off."),
                     field<&T::tolerance>("tolerance", "", fraction, "The share of pixels that may differ."));
}

Result<CheckResult> check_golden(ScenarioRun& scenario_run, const Golden& golden) {
    CRUMPLE_TRY_ASSIGN(const Image actual, scenario_run.session.capture(golden.picture));
    if (scenario_run.options->update_goldens && scenario_run.updated_goldens.insert(golden.path).second) {
        CRUMPLE_TRY(update(scenario_run, golden, actual));
        return CheckResult{true, fmt::format("wrote {}: look at it before you keep it", golden.path)};
    }
    const Result<Image> kept = assets::load_image(to_path(golden.path));
    if (!kept || kept->width != actual.width || kept->height != actual.height) {
        const std::string left = write_mismatch(scenario_run, golden, {{".actual.png", &actual}});
        const std::string cause = kept ? fmt::format("{} is {} by {} pixels, not {} by {}", golden.path, kept->width,
                                                     kept->height, actual.width, actual.height)
                                       : kept.error().message;
        return CheckResult{false, fmt::format("{}; {}, and keep it with --update-goldens", cause, left)};
    }
    const PictureDifference difference = difference_of(*kept, actual, golden.threshold);
    CheckResult outcome{difference.share <= golden.tolerance,
                        fmt::format("{:.2f}% of the pixels differ from {}; wanted at most {:.2f}%",
                                    100 * difference.share, golden.path, 100 * golden.tolerance)};
    if (!outcome.passed) {
        outcome.detail += "; " + write_mismatch(scenario_run, golden,
                                                {{".actual.png", &actual}, {".difference.png", &difference.image}});
    }
    return outcome;
}

} // namespace crumple::control
