#include "assets/gltf/syntax.hpp"

#include "assets/limits.hpp"
#include "core/error.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <utility>
#include <vector>

namespace crumple::assets::gltf {
namespace {

constexpr auto npos = std::string_view::npos;

/// A string with its quotes, a comment, or else one byte. `rest` is not empty.
std::string_view first_token(std::string_view rest) {
    std::size_t last = 0;
    if (rest.starts_with('"')) {
        for (last = 1; last < rest.size() && rest[last] != '"'; ++last) {
            last += rest[last] == '\\' ? 1 : 0;
        }
    } else if (rest.starts_with("//")) {
        last = rest.find_first_of("\r\n");
    } else if (rest.starts_with("/*")) {
        last = std::min(rest.find("*/", 2), rest.size()) + 1;
    }
    return rest.substr(0, last == npos ? npos : last + 1);
}

} // namespace

Result<std::string> tidy_json(std::string& text) {
    // One of these comes before every value.
    const auto values = std::ranges::count_if(text, [](char c) { return c == ',' || c == '[' || c == '{'; });
    if (std::cmp_greater(values, max_json_values)) {
        return too_many(values, max_json_values, "JSON values");
    }
    std::vector<std::set<std::string_view>> open; // The keys so far of each list and object.
    std::string_view previous;
    std::string_view repeated;
    for (std::size_t at = 0; at < text.size();) {
        const std::string_view token = first_token(std::string_view(text).substr(at));
        at += token.size();
        const char kind = token.front();
        if (kind == '[' || kind == '{') {
            open.emplace_back();
        } else if ((kind == ']' || kind == '}') && !open.empty()) {
            open.pop_back();
            if (previous == ",") {
                text[previous.data() - text.data()] = ' ';
            }
        } else if (kind == ':' && previous.starts_with('"') && !open.empty() && !open.back().insert(previous).second) {
            repeated = repeated.empty() ? previous : repeated;
        }
        if (open.size() > max_json_depth) {
            return too_many(open.size(), max_json_depth, "levels of nested JSON");
        }
        previous = std::string_view(" \t\r\n/").find(kind) == npos ? token : previous;
    }
    if (repeated.empty()) {
        return std::string();
    }
    return fmt::format("line {}: the key {:.60} is given twice, and the later one counts",
                       std::count(text.c_str(), std::to_address(repeated.begin()), '\n') + 1, repeated);
}

} // namespace crumple::assets::gltf
