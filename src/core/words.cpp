#include "core/words.hpp"

#include <algorithm>

namespace crumple {
namespace {

bool is_upper(char c) { return c >= 'A' && c <= 'Z'; }
bool is_lower(char c) { return c >= 'a' && c <= 'z'; }
bool is_digit(char c) { return c >= '0' && c <= '9'; }
bool is_in_word(char c) { return is_upper(c) || is_lower(c) || is_digit(c); }

} // namespace

std::vector<std::string> words_of(std::string_view name) {
    std::vector<std::string> words;
    for (std::size_t i = 0; i < name.size(); ++i) {
        const char letter = name[i];
        const char before = i > 0 ? name[i - 1] : ' ';
        if (!is_in_word(letter)) {
            continue;
        }
        const bool leads_lower_case = i + 1 < name.size() && is_lower(name[i + 1]);
        if (!is_in_word(before) || is_digit(letter) != is_digit(before) ||
            (is_upper(letter) && (is_lower(before) || leads_lower_case))) {
            words.emplace_back();
        }
        words.back() += is_upper(letter) ? static_cast<char>(letter - 'A' + 'a') : letter;
    }
    return words;
}

bool has_word(std::string_view name, Words words) {
    const std::vector<std::string> own = words_of(name);
    return std::ranges::find_first_of(own, words) != own.end();
}

bool mentions(std::string_view name, Words stems) {
    std::string plain;
    for (const std::string& word : words_of(name)) {
        plain += word;
    }
    return std::ranges::any_of(stems, [&](std::string_view stem) { return plain.find(stem) != std::string::npos; });
}

} // namespace crumple
