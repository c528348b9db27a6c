#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace crumple {

/// A table of comma-separated values. Columns stand in the order in which they were first named, and a row is empty in
/// those that it does not name.
class Csv {
public:
    /// It stays text in a spreadsheet: what would be a formula gets an apostrophe before it.
    void set(std::string_view column, std::string_view text);
    void set(std::string_view column, std::int64_t number);
    /// With the fewest digits that read back as the same value.
    void set(std::string_view column, float number);
    void end_row();

    std::size_t bytes() const { return bytes_; }
    std::string text() const;

private:
    struct Row {
        std::string text;
        std::size_t cells = 0;
    };

    void put(std::string_view column, std::string cell);

    std::map<std::string, std::size_t, std::less<>> columns_;
    std::vector<std::string> header_, cells_;
    std::vector<Row> rows_;
    std::size_t bytes_ = 0;
};

} // namespace crumple
