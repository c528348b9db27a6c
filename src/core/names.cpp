#include "core/names.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <numeric>
#include <ranges>
#include <utility>
#include <vector>

namespace crumple {
namespace {

constexpr std::size_t max_listed = 60;
constexpr std::size_t longest_compared = 300; // No known name is longer, and a distance costs the product of two.

char lower_case(char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; }

std::string folded(std::string_view name) {
    std::string letters;
    for (const char c : name) {
        if (c != '_') {
            letters += lower_case(c);
        }
    }
    return letters;
}

// Levenshtein's distance, one row at a time.
std::size_t edit_distance(std::string_view a, std::string_view b) {
    std::vector<std::size_t> row(b.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (const char letter : a) {
        std::size_t diagonal = row[0]++;
        for (std::size_t j = 1; j <= b.size(); ++j) {
            const std::size_t replaced = diagonal + (letter == b[j - 1] ? 0 : 1);
            diagonal = std::exchange(row[j], std::min({replaced, row[j] + 1, row[j - 1] + 1}));
        }
    }
    return row.back();
}

} // namespace

bool same_name(std::string_view a, std::string_view b) {
    const auto letters = std::views::filter([](char c) { return c != '_'; }) | std::views::transform(lower_case);
    return a == b || std::ranges::equal(a | letters, b | letters);
}

std::string suggest(std::string_view unknown, std::span<const std::string_view> known) {
    if (known.empty()) {
        return "there are none";
    }
    const std::string typed = folded(unknown.substr(0, longest_compared));
    const auto distance = [&](std::string_view name) { return edit_distance(typed, folded(name)); };
    const std::string_view nearest = *std::ranges::min_element(known, {}, distance);
    if (distance(nearest) <= std::max<std::size_t>(2, typed.size() / 3)) {
        return fmt::format("did you mean '{}'?", nearest);
    }
    const auto listed = known.first(std::min(known.size(), max_listed));
    return fmt::format("the choices are {}{}", fmt::join(listed, ", "),
                       listed.size() < known.size() ? " and more" : "");
}

} // namespace crumple
