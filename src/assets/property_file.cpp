#include "assets/property_file.hpp"

#include "core/error.hpp"
#include "io/numbers.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

namespace crumple::assets {
namespace {

constexpr auto npos = std::string_view::npos;
constexpr std::string_view quotes = "'\"";

std::string_view trimmed(std::string_view text, std::string_view padding = " ") {
    const std::size_t first = text.find_first_not_of(padding);
    return first == npos ? "" : text.substr(first, text.find_last_not_of(padding) + 1 - first);
}

/// A line without its comment, in capitals and printable ASCII. Comments may then be in any encoding.
std::string plain(std::string_view line) {
    constexpr std::string_view no_break_space = "\xc2\xa0";
    constexpr char dos_end_of_file = '\x1a';
    std::string text;
    char open_quote = 0;
    for (std::size_t at = 0; at < line.size(); ++at) {
        const char c = line[at];
        if (open_quote == 0 && (c == '$' || c == '!' || c == '#')) {
            break;
        }
        if (quotes.find(c) != npos && (open_quote == 0 || open_quote == c)) {
            open_quote = open_quote == 0 ? c : '\0';
        }
        if (line.substr(at).starts_with(no_break_space)) {
            text += ' ';
            ++at;
        } else if (c == '\t' || c == '\f' || c == dos_end_of_file) {
            text += ' ';
        } else if (c >= 'a' && c <= 'z') {
            text += static_cast<char>(c - 'a' + 'A');
        } else {
            text += c >= ' ' && c <= '~' ? c : '?';
        }
    }
    return std::string(trimmed(text));
}

std::optional<double> to_number(std::string_view text) {
    std::string digits(text.substr(text.starts_with('+') ? 1 : 0));
    std::ranges::replace(digits, 'D', 'E'); // Fortran's exponent.
    double number = 0;
    const auto [end, problem] = read_number(digits, number);
    const bool valid = problem == std::errc() && end == digits.data() + digits.size() && std::isfinite(number);
    return valid ? std::optional(number) : std::nullopt;
}

std::vector<std::string> words_of(std::string_view text) {
    std::vector<std::string> words;
    while (!(text = trimmed(text)).empty()) {
        words.emplace_back(text.substr(0, text.find(' ')));
        text.remove_prefix(words.back().size());
    }
    return words;
}

bool is_name(std::string_view text) {
    return !text.empty() && text.find_first_not_of("ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_") == npos;
}

class Parser {
public:
    Status read(std::string_view line) {
        ++line_;
        if (line.empty() || (line.starts_with('(') && line.ends_with(')'))) {
            return {};
        }
        if (line.starts_with('[') && line.ends_with(']')) {
            section_ = trimmed(line, "[ ]");
            columns_.clear();
            return {};
        }
        if (line.starts_with('{') && line.ends_with('}')) {
            columns_ = words_of(trimmed(line, "{}"));
            return {};
        }
        const std::size_t equals = line.find('=');
        if (const std::string_view name = trimmed(line.substr(0, equals)); equals != npos && is_name(name)) {
            return add(name, trimmed(line.substr(equals + 1)));
        }
        return read_table_row(line);
    }

    Properties finish() && { return std::move(properties_); }

private:
    bool in_numeric_section() const {
        return section_.ends_with("COEFFICIENTS") || section_.ends_with("_RANGE") || section_ == "VERTICAL";
    }

    Status add(std::string_view name, std::string_view value) {
        const std::string_view text = trimmed(trimmed(value, quotes));
        if (text.empty()) {
            return {};
        }
        Property property{std::string(name), std::string(text), to_number(text), line_};
        // A key that is never looked up may hold anything, but not the next line's coefficient.
        if (in_numeric_section() && value.find('=') < value.find_first_of(quotes)) {
            return property.refusal("holds a second NAME = value; give each a line of its own");
        }
        properties_.emplace((section_ == "UNITS" ? "UNITS." : "") + std::string(name), std::move(property));
        return {};
    }

    /// Only a table of units matters. The others give such things as the shape of the tread.
    Status read_table_row(std::string_view line) {
        const std::vector<std::string> cells = words_of(line);
        if (section_ == "UNITS" && cells.size() == columns_.size()) {
            for (std::size_t i = 0; i < cells.size(); ++i) {
                CRUMPLE_TRY(add(columns_[i], cells[i]));
            }
            return {};
        }
        const bool all_numbers =
            std::ranges::all_of(cells, [](const auto& cell) { return to_number(cell).has_value(); });
        const bool is_row = !columns_.empty() || all_numbers || quotes.find(line.front()) != npos;
        if (is_row && !section_.empty() && section_ != "UNITS" && !in_numeric_section()) {
            return {};
        }
        return fail(ErrorCode::tire_file, "",
                    "line {}: \"{:.60}\" is not a [SECTION] or a NAME = value; if it is a comment, start it with $",
                    line_, line);
    }

    std::size_t line_ = 0;
    std::string section_;
    std::vector<std::string> columns_;
    Properties properties_;
};

} // namespace

Error Property::refusal(std::string_view complaint) const {
    return fail(ErrorCode::tire_file, "", "line {}: {:.60} = {:.60} {}", line, name, text, complaint);
}

Result<Properties> parse_properties(std::string_view text) {
    Parser parser;
    while (!text.empty()) {
        const std::string_view line = text.substr(0, text.find_first_of("\r\n"));
        CRUMPLE_TRY(parser.read(plain(line)));
        text.remove_prefix(line.size());
        text.remove_prefix(text.starts_with("\r\n") ? 2 : std::min<std::size_t>(text.size(), 1));
    }
    return std::move(parser).finish();
}

} // namespace crumple::assets
