#include "core/csv.hpp"

#include <fmt/ranges.h>

namespace crumple {
namespace {

/// As RFC 4180 has it.
std::string quoted_if_needed(std::string_view text) {
    if (text.find_first_of(",\"\r\n") == std::string_view::npos) {
        return std::string(text);
    }
    std::string cell = "\"";
    for (const char c : text) {
        cell.append(c == '"' ? 2 : 1, c);
    }
    return cell + '"';
}

} // namespace

void Csv::set(std::string_view column, std::string_view text) {
    auto place = columns_.find(column);
    if (place == columns_.end()) {
        place = columns_.emplace(column, header_.size()).first;
        header_.push_back(quoted_if_needed(column));
    }
    cells_.resize(header_.size());
    cells_[place->second] = quoted_if_needed(text);
}

void Csv::set(std::string_view column, float number) {
    set(column, fmt::to_string(number + 0.0f)); // The sum has no negative zero.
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
