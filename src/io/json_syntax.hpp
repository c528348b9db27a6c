// Reads JSON with nlohmann's parser, which only this module's source includes.
#pragma once

#include "io/json.hpp"
#include "io/json_source.hpp"

#include <limits>
#include <span>

namespace crumple {

inline constexpr std::size_t max_json_depth = 128;
inline constexpr std::size_t max_json_values = std::size_t{1} << 24U;

/// A list or an object of more than 100,000 items that lies ahead.
struct LongJson {
    std::span<const std::string> keys; ///< Those that lead to it.
    bool is_object = false;
    std::size_t length = 0;
};

struct JsonOptions {
    /// Whether an object at the start of a line can only be the next value of a stream, so that this one is unfinished.
    bool (*starts_next)(JsonSource& source, std::size_t offset) = nullptr;
    /// If given, a key that comes twice is kept twice, and the first such key is described here.
    std::string* repeated_key = nullptr;
    /// May refuse one before its memory is taken.
    Status (*check_length)(const LongJson& ahead) = nullptr;
    /// A list or an object at this depth is read, and left empty. The outermost has a depth of 1.
    std::size_t empty_at_depth = std::numeric_limits<std::size_t>::max();
};

/// Reads the value at `offset`, and moves `offset` just past it or to the fault.
Result<Json> parse_value(JsonSource& source, std::size_t& offset, const JsonOptions& options = {});
Result<Json> parse_json(std::string text, const JsonOptions& options);
Result<Json> read_json_file(const std::filesystem::path& path, const JsonOptions& options);

} // namespace crumple
