#include "control/command_log.hpp"

#include "control/document.hpp"
#include "io/path_text.hpp"

#include <fmt/format.h>

#include <array>
#include <utility>

namespace crumple::control {
namespace {

constexpr std::string_view step_command = "space3d.step";

/// An entry's name, parameters and folder, as the spool holds them: with a zero between, which none of them can hold.
std::string packed(std::string_view command, std::string_view params, std::string_view folder) {
    return fmt::format("{1}{0}{2}{0}{3}", '\0', command, params, folder);
}

std::array<std::string_view, 3> unpacked(std::string_view record) {
    const std::size_t first = record.find('\0');
    const std::size_t second = record.find('\0', first + 1);
    return {record.substr(0, first), record.substr(first + 1, second - first - 1), record.substr(second + 1)};
}

} // namespace

void Log::add(std::string_view command, const Json& params, const std::filesystem::path& folder) {
    // In the file, the parameters are one level down, beside the name and the folder.
    if (const Status fits = check_readable(params, {.values = 3, .depth = 1}); !fits && is_readable_) {
        is_readable_ =
            fail(fits.error().code, "", "the log's command {}, {}, {}", size_, command, fits.error().message);
    }
    records_.add(packed(command, to_line(params), to_utf8(folder)));
    ++size_;
}

void Log::add_step(std::uint32_t frames) {
    const std::string record = packed(step_command, fmt::format(R"({{"frames": {}}})", frames), "");
    if (frames > 1) {
        records_.replace_last(record);
    } else {
        records_.add(record);
        ++size_;
    }
}

LogSource Log::source() const {
    return {config_, [reader = Spool::Reader(records_)]() mutable -> Result<std::optional<LogEntry>> {
                CRUMPLE_TRY_ASSIGN(const std::optional<std::string_view> record, reader.next());
                if (!record) {
                    return {std::nullopt};
                }
                const auto [command, text, folder] = unpacked(*record);
                CRUMPLE_TRY_ASSIGN(Json params, parse_json(std::string(text)));
                return {LogEntry{std::string(command), std::move(params), to_path(folder)}};
            }};
}

Status Log::for_each(const Visit& visit) const {
    CRUMPLE_TRY(is_readable_);
    Spool::Reader reader(records_);
    while (true) {
        CRUMPLE_TRY_ASSIGN(const std::optional<std::string_view> record, reader.next());
        if (!record) {
            return {};
        }
        const auto [command, params, folder] = unpacked(*record);
        visit(command, params, command == step_command ? std::nullopt : std::optional(folder));
    }
}

} // namespace crumple::control
