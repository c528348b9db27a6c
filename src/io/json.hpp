// A JSON value. Members keep their order, and numbers keep their digits, so nothing is rounded on the way to a float.
#pragma once

#include <crumple/error.hpp>

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace crumple {

struct Json {
    enum class Kind { null, boolean, number, text, list, object };

    Kind kind = Kind::null;
    std::string text;        ///< A string's characters, or a number or boolean as it is written.
    std::vector<Json> items; ///< A list's elements or an object's members.
    std::string key;         ///< Its name, where it is a member.

    static Json boolean(bool value);
    /// The fewest digits that read back as the same value. Null where it is not finite.
    static Json number(float value);
    static Json number(double value);
    static Json string(std::string_view value);
    static Json list() { return {Kind::list}; }
    static Json object() { return {Kind::object}; }

    bool is_null() const { return kind == Kind::null; }
    bool is_object() const { return kind == Kind::object; }

    /// The member that `name` means, by the rule of `same_name`, or null.
    const Json* find(std::string_view name) const;
    Json* find(std::string_view name);

    /// The member with exactly this key. One that is not there yet is added as null, which makes this an object.
    Json& operator[](std::string_view name);

    Json& add(Json element);
    Json& add(std::string_view name, Json member);
};

/// What a message calls a value: `a list`, `true`, `"fast"`.
std::string summary(const Json& json);

/// In quotes, with escapes. Bytes that are not UTF-8 become U+FFFD.
std::string quote(std::string_view text);

std::string to_line(const Json& json);

/// Indented for a person to read, with a line end after it.
std::string to_page(const Json& json);

/// One value, with comments and trailing commas allowed.
Result<Json> parse_json(std::string text);
Result<Json> read_json_file(const std::filesystem::path& path);

/// The same error, with its message naming the file that it is about.
Error in_file(const std::filesystem::path& path, Error error);

} // namespace crumple
