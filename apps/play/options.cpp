#include "options.hpp"

#include "core/error.hpp"
#include "core/names.hpp"
#include "io/path_text.hpp"

#include <array>
#include <charconv>
#include <filesystem>

namespace crumple::play {
namespace {

constexpr std::array<std::pair<std::string_view, std::string Options::*>, 5> texts{{{"file", &Options::file},
                                                                                    {"map", &Options::map},
                                                                                    {"script", &Options::script},
                                                                                    {"quality", &Options::quality},
                                                                                    {"size", &Options::size}}};

/// Zero for anything but digits.
int number_in(std::string_view text) {
    int value = 0;
    const char* const end = std::to_address(text.end());
    return std::from_chars(std::to_address(text.begin()), end, value).ptr == end ? value : 0;
}

} // namespace

Result<WindowSize> read_size(std::string_view text) {
    constexpr int least = 200;
    constexpr int most = 8192;
    if (const std::size_t cross = text.find_first_of("xX"); cross != std::string_view::npos) {
        const WindowSize size{number_in(text.substr(0, cross)), number_in(text.substr(cross + 1))};
        if (std::min(size.width, size.height) >= least && std::max(size.width, size.height) <= most) {
            return size;
        }
    }
    return fail(ErrorCode::range, "--size", "must be like 1280x720, with each side from {} to {}, not '{}'", least,
                most, text);
}

bool is_scene(const std::string& file) {
    const std::string ending = to_utf8(to_path(file).extension());
    return same_name(ending, ".json") || same_name(ending, ".jsonc");
}

Status check_derby(const Options& options) {
    if (options.derby && !options.map.empty()) {
        return fail(ErrorCode::range, "--map", "does not go with --derby, which has a track of its own");
    }
    if (options.derby && is_scene(options.file)) {
        return fail(ErrorCode::range, "--derby", "takes a model of a car, and '{}' is a scene", options.file);
    }
    return {};
}

std::vector<std::string> to_arguments(const Call& call) {
    std::vector<std::string> words{"threads", std::to_string(call.common.execution.threads),
                                   "simd",    std::to_string(static_cast<int>(call.common.execution.simd)),
                                   "json",    call.common.json ? "1" : "0",
                                   "derby",   call.options.derby ? "1" : "0"};
    for (const auto& [name, member] : texts) {
        words.insert(words.end(), {std::string(name), call.options.*member});
    }
    for (const auto& [name, value] : call.options.rig) {
        words.insert(words.end(), {name, value});
    }
    return words;
}

Result<Call> from_arguments(std::span<const std::string> arguments) {
    const std::vector<std::string> plain = to_arguments({});
    if (arguments.size() < plain.size() || arguments.size() % 2 != 0 || arguments[0] != plain[0]) {
        return fail(ErrorCode::unsupported, "", "this is the viewer, which 'crumple play' starts; run that instead");
    }
    Call call;
    call.common.execution.threads = number_in(arguments[1]);
    call.common.execution.simd = static_cast<Simd>(number_in(arguments[3]));
    call.common.json = number_in(arguments[5]) != 0;
    call.options.derby = number_in(arguments[7]) != 0;
    std::size_t next = 8;
    for (const auto& [name, member] : texts) {
        call.options.*member = arguments[next + 1];
        next += 2;
    }
    for (; next < arguments.size(); next += 2) {
        call.options.rig[arguments[next]] = arguments[next + 1];
    }
    return call;
}

} // namespace crumple::play
