#include "io/json.hpp"

#include "core/error.hpp"
#include "core/names.hpp"
#include "io/json_source.hpp"
#include "io/path_text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

namespace crumple {
namespace {

constexpr std::size_t page_width = 120;
constexpr std::size_t indent_width = 2;
constexpr std::size_t longest_shown_text = 60;

bool is_container(const Json& json) { return json.kind == Json::Kind::list || json.is_object(); }

void append_quoted(std::string& out, std::string_view text) {
    if (std::ranges::all_of(text, is_plain_in_json)) {
        out += '"';
        out += text;
        out += '"';
    } else {
        out += quote(text);
    }
}

void append_label(std::string& out, const Json& parent, const Json& item) {
    if (parent.is_object()) {
        append_quoted(out, item.key);
        out += ':';
        out += ' ';
    }
}

// Gives up once `out` is longer than `limit`.
void append_line(std::string& out, const Json& json, std::size_t limit) {
    if (json.kind == Json::Kind::text) {
        append_quoted(out, json.text);
    } else if (!is_container(json)) {
        out += json.is_null() ? std::string_view("null") : json.text;
    } else {
        out += json.is_object() ? '{' : '[';
        for (std::size_t i = 0; i < json.items.size() && out.size() <= limit; ++i) {
            if (i > 0) {
                out += ',';
                out += ' ';
            }
            append_label(out, json, json.items[i]);
            append_line(out, json.items[i], limit);
        }
        out += json.is_object() ? '}' : ']';
    }
}

std::size_t column(const std::string& page) { return page.size() - (page.rfind('\n') + 1); }

void start_line(std::string& page, std::size_t depth) { page.append("\n").append(depth * indent_width, ' '); }

void append_page(std::string& page, const Json& json, std::size_t depth) {
    std::string line;
    append_line(line, json, page_width);
    if (json.items.empty() || column(page) + line.size() < page_width) {
        page += line;
        return;
    }
    page += json.is_object() ? '{' : '[';
    for (std::size_t i = 0; i < json.items.size(); ++i) {
        const Json& item = json.items[i];
        page += i > 0 ? "," : "";
        const bool runs_on = i > 0 && !json.is_object() && item.kind == Json::Kind::number;
        if (runs_on && column(page) + item.text.size() + 1 < page_width) {
            page += ' ';
        } else {
            start_line(page, depth + 1);
        }
        append_label(page, json, item);
        append_page(page, item, depth + 1);
    }
    start_line(page, depth);
    page += json.is_object() ? '}' : ']';
}

template <class Number> Json shortest(Number value) {
    return std::isfinite(value) ? Json{Json::Kind::number, fmt::to_string(value)} : Json{};
}

} // namespace

Json Json::boolean(bool value) { return {Kind::boolean, value ? "true" : "false"}; }
Json Json::number(float value) { return shortest(value); }
Json Json::number(double value) { return shortest(value); }
Json Json::string(std::string_view value) { return {Kind::text, std::string(value)}; }

const Json* Json::find(std::string_view name) const {
    const auto found = std::ranges::find_if(items, [&](const Json& item) { return same_name(item.key, name); });
    return is_object() && found != items.end() ? &*found : nullptr;
}

Json* Json::find(std::string_view name) { return const_cast<Json*>(std::as_const(*this).find(name)); }

Json& Json::operator[](std::string_view name) {
    kind = Kind::object;
    const auto found = std::ranges::find(items, name, &Json::key);
    return found != items.end() ? *found : add(name, {}).items.back();
}

Json& Json::add(Json element) {
    items.emplace_back(std::move(element)).key.clear();
    return *this;
}

Json& Json::add(std::string_view name, Json member) {
    member.key = name;
    items.push_back(std::move(member));
    return *this;
}

std::string summary(const Json& json) {
    if (is_container(json)) {
        return json.is_object() ? "an object" : fmt::format("a list of {}", json.items.size());
    }
    const std::string line = to_line(json);
    return line.size() > longest_shown_text ? line.substr(0, longest_shown_text) + "…" : line;
}

std::string to_line(const Json& json) {
    std::string line;
    append_line(line, json, std::string::npos);
    return line;
}

std::string to_page(const Json& json) {
    std::string page;
    append_page(page, json, 0);
    return page + '\n';
}

Error in_file(const std::filesystem::path& path, Error error) {
    error.message = fmt::format("{} (in '{}')", error.message, to_utf8(path));
    return error;
}

} // namespace crumple
