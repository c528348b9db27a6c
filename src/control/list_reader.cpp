#include "control/list_reader.hpp"

#include "control/document.hpp"
#include "core/error.hpp"
#include "core/names.hpp"
#include "io/file.hpp"
#include "io/file_reading.hpp"
#include "io/json_syntax.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace crumple::control {
namespace {

/// An element can hold a whole file, in base64.
constexpr std::size_t longest_element = max_file_size + max_file_size / 2;

} // namespace

Status ListReader::open() {
    CRUMPLE_TRY_ASSIGN(file_, within("path", open_for_reading(path_)));
    std::array<char, 2> start{' ', ' '};
    file_.read(start.data(), start.size());
    file_.clear();
    file_.seekg(0);
    // Only an editor saves UTF-16. It is converted whole, and so is held to the size of any other file.
    if (std::ranges::any_of(start, [](char byte) { return byte == '\0' || byte == '\xff'; })) {
        CRUMPLE_TRY_ASSIGN(std::string text, within("path", read_file(path_)));
        source_.emplace(std::move(text));
    } else {
        source_.emplace(file_, longest_element);
    }
    if (take('{')) {
        return read_members();
    }
    CRUMPLE_TRY_ASSIGN(outline_, value());
    return {};
}

Result<std::optional<Json>> ListReader::next() {
    if (is_in_list_) {
        const auto about_element = [&](const Error& error) {
            return within(fmt::format("{}[{}]", key_, count_), error);
        };
        const Result<bool> has_element = has_item(count_ == 0, ']');
        if (!has_element) {
            return about_element(has_element.error());
        }
        if (*has_element) {
            source_->forget(offset_);
            Result<Json> element = value();
            if (!element) {
                return about_element(element.error());
            }
            ++count_;
            return {*std::move(element)};
        }
        is_in_list_ = false;
        CRUMPLE_TRY(read_members());
    }
    return {std::nullopt};
}

Status ListReader::skip() {
    while (is_in_list_) {
        CRUMPLE_TRY(next());
    }
    return {};
}

int ListReader::peek() {
    offset_ = source_->skip_blank(offset_);
    return source_->at(offset_);
}

bool ListReader::take(char byte) {
    const bool is_there = peek() == byte;
    offset_ += is_there ? 1 : 0;
    return is_there;
}

Error ListReader::expected(std::string_view what) const {
    return fail(ErrorCode::json, "", "{}: expected {}", source_->place(offset_), what);
}

Result<Json> ListReader::value() {
    Result<Json> json = parse_value(*source_, offset_, {.check_length = check_length});
    if (source_->is_cut_short()) {
        return fail(ErrorCode::capacity, "", "one value can have up to {} bytes", longest_element);
    }
    return json;
}

Result<bool> ListReader::has_item(bool is_first, char closer) {
    const bool is_separated = is_first || take(',');
    if (take(closer)) {
        return false;
    }
    if (peek() == JsonSource::end) {
        return expected(fmt::format("'{}': the file ends, and what it opened is never closed", closer));
    }
    return is_separated ? Result(true) : expected(fmt::format("',' or '{}'", closer));
}

Status ListReader::read_members() {
    while (true) {
        CRUMPLE_TRY_ASSIGN(const bool has_member, has_item(outline_.items.empty(), '}'));
        if (!has_member) {
            return peek() == JsonSource::end ? Status() : expected("no more text after the end of the value");
        }
        if (peek() != '"') {
            return expected("a key in double quotes");
        }
        CRUMPLE_TRY_ASSIGN(const Json key, value());
        if (outline_.find(key.text) != nullptr) {
            return fail(ErrorCode::duplicate_name, key.text, "{}: the key '{}' is given twice", source_->place(offset_),
                        key.text);
        }
        if (!take(':')) {
            return expected("':'");
        }
        if (same_name(key.text, key_) && take('[')) {
            outline_.add(key.text, Json::list());
            is_in_list_ = true;
            return {};
        }
        CRUMPLE_TRY_ASSIGN(Json member, within(key.text, value()));
        outline_.add(key.text, std::move(member));
    }
}

} // namespace crumple::control
