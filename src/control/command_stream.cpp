#include "control/command_stream.hpp"

#include "control/document.hpp"
#include "core/error.hpp"

#include <utility>

namespace crumple::control {
namespace {

bool is_among(int byte, std::string_view bytes) {
    return bytes.find(static_cast<char>(byte)) != std::string_view::npos;
}

// Whether an object starts here whose first key is one that only a command has.
bool starts_command(JsonSource& source, std::size_t offset) {
    if (source.at(offset) != '{') {
        return false;
    }
    const std::size_t key = source.skip_blank(offset + 1);
    return source.has(key, R"("command")") || source.has(key, R"("params")");
}

// Faults inside the parameters are named as the commands name them.
Error from_params(Error error) {
    constexpr std::string_view prefix = "params.";
    if (error.path.starts_with(prefix)) {
        error.path.erase(0, prefix.size());
    }
    return error;
}

} // namespace

std::optional<Result<Json>> CommandStream::next() {
    if (has_given_up_) {
        return std::nullopt;
    }
    std::optional<Result<Json>> command = read();
    has_given_up_ = source_.is_cut_short();
    if (has_given_up_) {
        return fail(ErrorCode::capacity, "",
                    "a command, or a whole stream of UTF-16, can have up to {} bytes, and nothing more is read; put "
                    "large shapes in a model or a scene file",
                    JsonSource::default_max_buffered);
    }
    return command;
}

std::optional<Result<Json>> CommandStream::read() {
    if (fault_) {
        offset_ = end_of_broken_command(*std::exchange(fault_, {}));
    }
    offset_ = source_.skip_blank(offset_);
    while (source_.at(offset_) == ',') {
        offset_ = source_.skip_blank(offset_ + 1);
    }
    source_.forget(offset_);
    if (source_.at(offset_) == JsonSource::end) {
        return std::nullopt;
    }
    if (!is_among(source_.at(offset_), "{[")) {
        fault_ = offset_;
        const bool is_comment = source_.skip_comment(offset_) != offset_;
        return fail(ErrorCode::json, "", "{}: {}", source_.place(offset_),
                    is_comment ? "this comment is never closed" : "expected '{' to start a command");
    }
    std::size_t reached = offset_;
    Result<Json> command = parse_value(source_, reached, {.starts_next = starts_command, .check_length = check_length});
    if (!command) {
        fault_ = reached;
        Error error = from_params(command.error());
        if (const std::size_t line = source_.position(offset_).line;
            !error.message.starts_with(fmt::format("line {},", line))) {
            error.message += fmt::format(" (in the command from line {})", line);
        }
        return error;
    }
    offset_ = reached;
    return command;
}

// Its brackets cannot be trusted, so it ends at the first of: the start of another command, a line end where the
// brackets balance, or a line that is neither indented nor a continuation.
std::size_t CommandStream::end_of_broken_command(std::size_t fault) {
    const std::size_t margin = source_.position(offset_).column;
    StringTracker strings;
    std::ptrdiff_t depth = 0;
    std::size_t column = margin + 1; // Of the line's first character, until that is passed.
    std::size_t at = offset_;
    for (; source_.at(at) != JsonSource::end; ++at) {
        if (const std::size_t after = strings.inside ? at : source_.skip_comment(at); after != at) {
            at = after - 1;
            continue;
        }
        const int byte = source_.at(at);
        const bool starts_afresh = column <= margin && !is_among(byte, " \t\r\n\",:]}");
        if ((at > offset_ && starts_command(source_, at)) ||
            (at >= fault && (starts_afresh || (byte == '\n' && depth <= 0)))) {
            break;
        }
        if (!strings.inside) {
            depth += (is_among(byte, "{[") ? 1 : 0) - (is_among(byte, "]}") ? 1 : 0);
        }
        strings.pass(byte);
        const std::size_t next_column = is_among(byte, " \t") ? column + 1 : margin + 1;
        column = byte == '\n' ? 1 : next_column;
    }
    return at;
}

} // namespace crumple::control
