#include "io/csv.hpp"

#include <fmt/ranges.h>

namespace crumple {
namespace {

/// A spreadsheet runs a cell that starts like a formula, even in quotes, and takes one that starts with `'` for text.
std::string as_text(std::string_view text) {
    const std::size_t first = text.find_first_not_of(' ');
    const bool is_formula = first != std::string_view::npos && text.find_first_of("=+-@\t\r\n", first) == first;
    return (is_formula ? "'" : "") + std::string(text);
}

/// As RFC 4180 has it. Some spreadsheets also split at semicolons and tabs.
std::string quoted_if_needed(std::string_view text) {
    if (text.find_first_of(",;\t\"\r\n") == std::string_view::npos) {
        return std::string(text);
    }
    std::string cell = "\"";
    for (const char c : text) {
        cell.append(c == '"' ? 2 : 1, c);
    }
    return cell + '"';
}

} // namespace

void Csv::put(std::string_view column, std::string cell) {
    auto place = columns_.find(column);
    if (place == columns_.end()) {
        place = columns_.emplace(column, header_.size()).first;
        header_.push_back(quoted_if_needed(as_text(column)));
    }
    cells_.resize(header_.size());
    cells_[place->second] = std::move(cell);
}

void Csv::set(std::string_view column, std::string_view text) { put(column, quoted_if_needed(as_text(text))); }

void Csv::set(std::string_view column, std::int64_t number) { put(column, fmt::to_string(number)); }

void Csv::set(std::string_view column, float number) {
    put(column, fmt::to_string(number + 0.0f)); // The sum has no negative zero.
}

void Csv::end_row() {
    cells_.resize(header_.size());
    rows_.push_back({fmt::to_string(fmt::join(cells_, ",")), cells_.size()});
    bytes_ += rows_.back().text.size();
    cells_.clear();
}

std::string Csv::text() const {
    std::string all = fmt::format("{}\n", fmt::join(header_, ","));
    for (const Row& row : rows_) {
        all.append(row.text).append(header_.size() - row.cells, ',') += '\n';
    }
    return all;
}

} // namespace crumple
