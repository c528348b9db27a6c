#include "control/json_syntax.hpp"

#include "core/error.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <functional>
#include <set>
#include <utility>

namespace crumple::control {
namespace {

// Hands the parser strict JSON: comments and trailing commas are left out.
class Strict {
public:
    Strict(JsonSource& source, std::size_t start, Neighbours neighbours)
        : source_(&source), neighbours_(neighbours), start_(start), next_(start), last_(start) {}

    int peek() {
        if (strings_.inside()) {
            return source_->at(next_);
        }
        if (const std::size_t after = source_->skip_comment(next_); after != next_) {
            return ' ';
        }
        if (neighbours_ == Neighbours::commands && next_ > start_ && source_->at(next_ - 1) == '\n' &&
            source_->starts_command(next_)) {
            return JsonSource::end;
        }
        return is_trailing_comma() ? ' ' : source_->at(next_);
    }

    void advance() {
        const int byte = source_->at(next_);
        last_ = next_;
        const std::size_t after = strings_.inside() ? next_ : source_->skip_comment(next_);
        if (after != next_) {
            next_ = after;
            return;
        }
        ++next_;
        broke_string_ = strings_.inside() && (byte == '\n' || byte == '\r');
        strings_.pass(byte);
        previous_ = byte > ' ' ? byte : previous_;
    }

    std::size_t next() const { return next_; }
    std::size_t last() const { return last_; }
    bool broke_string() const { return broke_string_; }

private:
    bool is_trailing_comma() {
        if (source_->at(next_) != ',' || previous_ == '[' || previous_ == '{' || previous_ == ',') {
            return false;
        }
        const int following = source_->at(source_->skip_blank(next_ + 1));
        return following == ']' || following == '}';
    }

    JsonSource* source_;
    Neighbours neighbours_;
    std::size_t start_, next_, last_;
    StringTracker strings_;
    int previous_ = 0;
    bool broke_string_ = false;
};

// Only comparing it reads ahead, and the parser compares only when it needs another byte.
struct Cursor {
    using iterator_category = std::input_iterator_tag;
    using value_type = char;
    using difference_type = std::ptrdiff_t;
    using pointer = const char*;
    using reference = char;

    Strict* text = nullptr;

    char operator*() const { return static_cast<char>(text->peek()); }
    Cursor& operator++() {
        text->advance();
        return *this;
    }
    bool operator==(const Cursor&) const { return text->peek() == JsonSource::end; }
};

// The library's message without its own position, and without the text last read, which can be long.
std::string cause_of(const std::exception& problem) {
    std::string cause = problem.what();
    const std::size_t dash = cause.find(" - ");
    if (dash == std::string::npos) {
        return "unexpected end of input; there is no value";
    }
    cause.erase(0, dash + 3);
    if (const std::size_t quoted = cause.find("; last read"); quoted != std::string::npos) {
        const std::size_t expected = cause.rfind("'; expected ");
        cause = cause.substr(0, quoted) + (expected == std::string::npos ? "" : cause.substr(expected + 1));
    }
    if (cause.find("ill-formed UTF-8") != std::string::npos) {
        return "this text is not UTF-8; save the file as that";
    }
    return cause.starts_with("invalid literal") ? "expected JSON, with text in double quotes and finite numbers"
                                                : cause;
}

// Of the list or object at `start`, by its brackets and commas alone. It stops once they are too many.
std::size_t count_values(JsonSource& source, std::size_t start, Neighbours neighbours) {
    StringTracker strings;
    std::size_t values = 0;
    std::size_t depth = 0;
    for (std::size_t at = start; values <= max_json_values; ++at) {
        const int byte = source.at(at);
        if (byte == JsonSource::end ||
            (byte == '\n' && neighbours == Neighbours::commands && source.starts_command(at + 1))) {
            break;
        }
        strings.pass(byte);
        if (strings.inside()) {
            continue;
        }
        if (byte == '/') {
            at = std::max(at, source.skip_comment(at) - 1);
        } else if (byte == ',') {
            ++values;
        } else if (byte == '[' || byte == '{') {
            ++values;
            ++depth;
        } else if ((byte == ']' || byte == '}') && --depth == 0) {
            break;
        }
    }
    return values;
}

// Builds a value from the parser's events. Returning false stops the parser.
class Builder {
public:
    /// `count` gives the number of values in all.
    explicit Builder(std::function<std::size_t()> count) : count_(std::move(count)) {}

    Json root;
    Error error;

    bool null() { return add({}); }
    bool boolean(bool value) { return add(Json::boolean(value)); }
    // Only a number with a minus sign comes here.
    bool number_integer(std::int64_t value) { return add_number(value == 0 ? "-0" : fmt::to_string(value)); }
    bool number_unsigned(std::uint64_t value) { return add_number(fmt::to_string(value)); }
    bool number_float(double, const std::string& digits) { return add_number(digits); }
    bool string(std::string& value) { return add({Json::Kind::text, std::move(value)}); }
    static bool binary(nlohmann::json::binary_t&) { return false; }
    bool start_object(std::size_t) { return open(Json::object()); }
    bool start_array(std::size_t) { return open(Json::list()); }
    bool end_object() { return close(); }
    bool end_array() { return close(); }

    bool key(const std::string& name) {
        open_.back().key = name;
        return open_.back().keys.insert(name).second ||
               refuse(fail(ErrorCode::duplicate_name, "", "the key '{}' is given twice", name));
    }

    bool parse_error(std::size_t, const std::string&, const nlohmann::json::exception& problem) {
        constexpr int number_overflow = 406;
        return refuse(problem.id == number_overflow ? fail(ErrorCode::range, "", "the number is too large")
                                                    : Error{ErrorCode::json, "", cause_of(problem)});
    }

private:
    struct Container {
        Json json;
        std::string key; // Of the member being read.
        std::set<std::string> keys;
    };

    bool add_number(std::string digits) { return add({Json::Kind::number, std::move(digits)}); }

    bool add(Json value) {
        if (open_.empty()) {
            root = std::move(value);
        } else {
            open_.back().json.add(std::exchange(open_.back().key, {}), std::move(value));
        }
        // A value takes many times its text in memory, so a long text is counted before more of it is kept.
        constexpr std::size_t most_on_trust = std::size_t{1} << 17U;
        if (++values_ == most_on_trust && count_() > max_json_values) {
            error = fail(ErrorCode::capacity, "", "there are more than {} values in all", max_json_values);
            return false;
        }
        return true;
    }

    bool open(Json container) {
        open_.push_back({std::move(container)});
        if (open_.size() > max_json_depth) {
            error = fail(ErrorCode::capacity, "", "lists and objects are nested more than {} deep", max_json_depth);
            return false;
        }
        return true;
    }

    bool close() {
        Json container = std::move(open_.back().json);
        open_.pop_back();
        return add(std::move(container));
    }

    bool refuse(Error cause) {
        error = std::move(cause);
        for (const Container& each : open_) {
            const std::string index = fmt::format("[{}]", each.json.items.size());
            error.path = join_path(error.path, each.json.is_object() ? each.key : index);
        }
        return false;
    }

    std::function<std::size_t()> count_;
    std::vector<Container> open_;
    std::size_t values_ = 0;
};

} // namespace

Result<Json> parse_value(JsonSource& source, std::size_t& offset, Neighbours neighbours) {
    const std::size_t start = source.skip_blank(offset);
    Strict text(source, start, neighbours);
    Builder builder([&] { return count_values(source, start, neighbours); });
    const bool strict_end = false;
    if (nlohmann::json::sax_parse(Cursor{&text}, Cursor{&text}, &builder, nlohmann::json::input_format_t::json,
                                  strict_end)) {
        // The end of a bare number is found by reading past it.
        const bool overshot = builder.root.kind == Json::Kind::number && std::isdigit(source.at(text.last())) == 0;
        offset = overshot ? text.last() : text.next();
        return std::move(builder.root);
    }
    Error error = std::move(builder.error);
    offset = text.last();
    if (error.message.starts_with("unexpected end of input") && text.next() > start) {
        error.message = fmt::format("{}: this '{}' is never closed: a brace or bracket is missing", source.place(start),
                                    static_cast<char>(source.at(start)));
        return error;
    }
    const std::string cause = text.broke_string() ? "the string has no closing quote on its line" : error.message;
    error.message = fmt::format("{}: {}", source.place(offset), cause);
    if (const std::size_t line = source.position(start).line;
        neighbours == Neighbours::commands && line != source.position(offset).line) {
        error.message += fmt::format(" (in the command from line {})", line);
    }
    return error;
}

std::string quote(std::string_view text) {
    const auto is_plain = [](char c) { return c >= ' ' && c <= '~' && c != '"' && c != '\\'; };
    if (std::ranges::all_of(text, is_plain)) {
        return fmt::format("\"{}\"", text);
    }
    return nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

} // namespace crumple::control
