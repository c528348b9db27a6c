#include "io/json_syntax.hpp"

#include "io/file.hpp"

#include "core/error.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <set>
#include <span>
#include <utility>

namespace crumple {
namespace {

// A value takes many times its text in memory, so a long text is counted before more of it is kept.
constexpr std::size_t max_unchecked_values = std::size_t{1} << 17U;

// Gives strict JSON, byte by byte: a comment or a trailing comma, which the parser would refuse, becomes a space.
struct Scanner {
    JsonSource* source;
    const JsonOptions* options;
    std::size_t start, next = start, last = start;
    StringTracker strings;
    int previous = 0;        // The last byte that was not blank.
    std::string plain_start; // Of the latest string. It goes around the parser, which is slow for megabytes of base64.

    int get() {
        const int byte = source->at(next);
        if (byte >= '0' && byte <= '9' && !strings.escaped) {
            last = next++;
            return previous = byte;
        }
        return get_other(byte);
    }

    int get_other(int byte) {
        if (byte == JsonSource::end || (byte == '{' && is_at_next_value())) {
            return JsonSource::end;
        }
        last = next++;
        while (byte == ' ' && !strings.inside && source->at(next) == ' ') {
            ++next;
        }
        if (!strings.inside && (byte == '/' || byte == ',')) {
            next = byte == '/' ? std::max(next, source->skip_comment(last)) : next;
            if (next > last + 1 || (byte == ',' && is_trailing())) {
                return ' ';
            }
        }
        if (!strings.inside && byte == '"') {
            while (is_plain_in_json(source->at(next))) {
                ++next;
            }
            plain_start = source->slice(last + 1, next);
        }
        strings.pass(byte);
        previous = byte > ' ' ? byte : previous;
        return byte;
    }

    bool is_at_next_value() const {
        return options->starts_next != nullptr && next > start && source->at(next - 1) == '\n' &&
               options->starts_next(*source, next);
    }

    bool is_trailing() const {
        const int following =
            previous == '[' || previous == '{' || previous == ',' ? 0 : source->at(source->skip_blank(next));
        return following == ']' || following == '}';
    }
};

// It reads a byte only when compared, and the parser compares only when it needs one.
struct Cursor : std::iterator_traits<const char*> {
    using iterator_category = std::input_iterator_tag;

    Scanner* scanner = nullptr;
    mutable int byte = 0;

    char operator*() const { return static_cast<char>(byte); }
    Cursor& operator++() { return *this; }
    bool operator==(const Cursor&) const { return (byte = scanner->get()) == JsonSource::end; }
};

// Checks the size of the whole value that is being read, by its brackets and commas alone.
class SizeCheck {
public:
    explicit SizeCheck(const Scanner& reached) : scanner_{reached.source, reached.options, reached.start} {}

    Status run() {
        for (int byte = scanner_.get(); byte != JsonSource::end; byte = scanner_.get()) {
            if (!scanner_.strings.inside && !take(byte)) {
                break;
            }
        }
        if (values_ > max_json_values) {
            return fail(ErrorCode::capacity, "", "there are more than {} values in all", max_json_values);
        }
        return status_;
    }

    std::size_t reached() const { return scanner_.last; }

private:
    struct Container {
        bool is_object;
        std::size_t length = 1;
        std::string key; // Of its latest member.
    };

    // False at the end.
    bool take(int byte) {
        if (byte == '[' || byte == '{') {
            open_.push_back({byte == '{'});
            ++values_;
        } else if (byte == ',') {
            ++open_.back().length;
            ++values_;
        } else if (byte == ':') {
            open_.back().key = std::move(scanner_.plain_start);
        } else if (byte == ']' || byte == '}') {
            close();
        }
        return !open_.empty() && open_.size() <= max_json_depth && values_ <= max_json_values;
    }

    void close() {
        const Container closed = std::move(open_.back());
        open_.pop_back();
        if (!status_ || closed.length < max_unchecked_values || scanner_.options->check_length == nullptr) {
            return;
        }
        std::vector<std::string> keys;
        std::string path;
        for (const Container& each : open_) {
            keys.push_back(each.is_object ? each.key : fmt::format("[{}]", each.length - 1));
            path = join_path(path, keys.back());
        }
        status_ = within(path, scanner_.options->check_length({keys, closed.is_object, closed.length}));
    }

    Scanner scanner_;
    std::vector<Container> open_;
    std::size_t values_ = 0;
    Status status_;
};

// The parser's message without its own position, and without the text last read, which can be long.
std::string cause_of(std::string_view message) {
    const std::size_t dash = message.find(" - ");
    const std::size_t quoted = message.find("; last read");
    std::string cause(dash == std::string_view::npos ? message : message.substr(0, quoted).substr(dash + 3));
    for (const auto& [sign, plainly] :
         {std::pair{"U+000A", "the string has no closing quote on its line"},
          std::pair{"U+000D", "the string has no closing quote on its line"},
          std::pair{"ill-formed UTF-8", "this text is not UTF-8; save the file as that"},
          std::pair{"invalid literal", "expected JSON, with text in double quotes and finite numbers"},
          std::pair{"empty input", "unexpected end of input; there is no value"}}) {
        if (cause.find(sign) != std::string::npos) {
            return plainly;
        }
    }
    return cause;
}

// Builds a value from the parser's events. Returning false stops the parser.
class Builder {
public:
    explicit Builder(Scanner& scanner) : scanner_(&scanner) {}

    Json root;
    Error error;

    bool null() { return add(Json::Kind::null); }
    bool boolean(bool value) { return add(Json::Kind::boolean, value ? "true" : "false"); }
    // Only a number with a minus sign comes here.
    bool number_integer(std::int64_t value) {
        return add(Json::Kind::number, value == 0 ? "-0" : fmt::to_string(value));
    }
    bool number_unsigned(std::uint64_t value) { return add(Json::Kind::number, fmt::to_string(value)); }
    bool number_float(double, const std::string& digits) { return add(Json::Kind::number, digits); }
    bool string(const std::string& rest) { return add(Json::Kind::text, std::move(scanner_->plain_start) + rest); }
    static bool binary(nlohmann::json::binary_t&) { return false; }
    bool start_object(std::size_t) { return add(Json::Kind::object); }
    bool start_array(std::size_t) { return add(Json::Kind::list); }
    bool end_array() { return end_object(); }
    bool end_object() {
        if (dropped_depth_ > 0) {
            --dropped_depth_;
        } else {
            open_.pop_back();
        }
        return true;
    }

    bool key(const std::string& rest) {
        if (is_dropping()) {
            return true;
        }
        const std::string& name = key_ = std::move(scanner_->plain_start) + rest;
        std::string* const warning = scanner_->options->repeated_key;
        if (is_new(name) || (warning != nullptr && !warning->empty())) {
            return true;
        }
        if (warning == nullptr) {
            return refuse(fail(ErrorCode::duplicate_name, "", "the key '{}' is given twice", name));
        }
        *warning = fmt::format("line {}: the key {:.60} is given twice",
                               scanner_->source->position(scanner_->last).line, quote(name));
        return true;
    }

    bool parse_error(std::size_t, const std::string&, const nlohmann::json::exception& problem) {
        constexpr int number_overflow = 406;
        return refuse(problem.id == number_overflow ? fail(ErrorCode::range, "", "the number is too large")
                                                    : Error{ErrorCode::json, "", cause_of(problem.what())});
    }

private:
    struct Container {
        Json* json;
        std::set<std::string> keys; // Of an object that is too long to search.
    };

    bool is_dropping() const { return open_.size() == scanner_->options->empty_at_depth; }

    bool is_new(const std::string& name) {
        constexpr std::size_t longest_searched = 16;
        auto& [object, keys] = open_.back();
        const auto searched = std::span(object->items).first(std::min(object->items.size(), longest_searched));
        return std::ranges::find(searched, name, &Json::key) == searched.end() &&
               (object->items.size() < longest_searched || keys.insert(name).second);
    }

    bool add(Json::Kind kind, std::string text = {}) {
        const bool opens = kind == Json::Kind::list || kind == Json::Kind::object;
        if (is_dropping()) {
            dropped_depth_ += opens ? 1 : 0;
            return true;
        }
        Json& added = open_.empty() ? root : open_.back().json->items.emplace_back();
        added.kind = kind;
        added.text = std::move(text);
        added.key.swap(key_);
        if (opens) {
            open_.push_back({&added});
        }
        if (++values_ == max_unchecked_values) {
            SizeCheck check(*scanner_);
            if (const Status status = check.run(); !status) {
                error = status.error();
                scanner_->last = check.reached();
            }
        }
        if (open_.size() > max_json_depth) {
            error = fail(ErrorCode::capacity, "", "lists and objects are nested more than {} deep", max_json_depth);
        }
        return error.message.empty();
    }

    bool refuse(Error cause) {
        error = std::move(cause);
        for (const Container& each : open_) {
            const bool is_innermost = &each == &open_.back();
            const std::vector<Json>& items = each.json->items;
            const std::string index = fmt::format("[{}]", items.size() - (is_innermost ? 0 : 1));
            const std::string& name = is_innermost ? key_ : items.back().key;
            error.path = join_path(error.path, each.json->is_object() ? name : index);
        }
        return false;
    }

    Scanner* scanner_;
    std::vector<Container> open_;
    std::string key_; // Of the member whose value comes next.
    std::size_t values_ = 0;
    std::size_t dropped_depth_ = 0; // The lists and objects that are open inside one that is left empty.
};

} // namespace

Result<Json> parse_value(JsonSource& source, std::size_t& offset, const JsonOptions& options) {
    Scanner scanner{&source, &options, source.skip_blank(offset)};
    Builder builder(scanner);
    const Cursor cursor{{}, &scanner};
    const bool strict_end = false;
    if (nlohmann::json::sax_parse(cursor, cursor, &builder, nlohmann::json::input_format_t::json, strict_end)) {
        // The end of a bare number is found by reading past it.
        const bool overshot = builder.root.kind == Json::Kind::number && std::isdigit(source.at(scanner.last)) == 0;
        offset = overshot ? scanner.last : scanner.next;
        return std::move(builder.root);
    }
    Error error = std::move(builder.error);
    std::size_t blamed = offset = scanner.last;
    if (source.at(offset) == 0) {
        error.message = "this is a zero byte; save the text as UTF-8, or as UTF-16 with a byte-order mark";
    } else if (error.message.starts_with("unexpected end of input") && scanner.next > scanner.start) {
        blamed = scanner.start;
        error.message = fmt::format("this '{}' is never closed: a brace or bracket is missing",
                                    static_cast<char>(source.at(blamed)));
    }
    error.message = fmt::format("{}: {}", source.place(blamed), error.message);
    return error;
}

Result<Json> parse_json(std::string text, const JsonOptions& options) {
    JsonSource source(std::move(text));
    std::size_t offset = 0;
    CRUMPLE_TRY_ASSIGN(Json json, parse_value(source, offset, options));
    offset = source.skip_blank(offset);
    if (source.at(offset) != JsonSource::end) {
        return fail(ErrorCode::json, "", "{}: there is more text after the end of the value", source.place(offset));
    }
    return json;
}

std::string quote(std::string_view text) {
    if (std::ranges::all_of(text, is_plain_in_json)) {
        return fmt::format("\"{}\"", text);
    }
    return nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

Result<Json> parse_json(std::string text) { return parse_json(std::move(text), {}); }

Result<Json> read_json_file(const std::filesystem::path& path) { return read_json_file(path, {}); }

Result<Json> read_json_file(const std::filesystem::path& path, const JsonOptions& options) {
    CRUMPLE_TRY_ASSIGN(std::string text, within("path", read_text_file(path)));
    Result<Json> json = parse_json(std::move(text), options);
    if (!json) {
        return in_file(path, json.error());
    }
    return json;
}

} // namespace crumple
