// Reads JSON with nlohmann's parser, which only this module's source includes.
#pragma once

#include "io/json.hpp"
#include "io/json_source.hpp"

namespace crumple {

inline constexpr std::size_t max_json_depth = 128;
inline constexpr std::size_t max_json_values = std::size_t{1} << 24U;

struct JsonOptions {
    /// Whether an object at the start of a line can only be the next value of a stream, so that this one is unfinished.
    bool (*starts_next)(JsonSource& source, std::size_t offset) = nullptr;
    /// If given, a key that comes twice is kept twice, and the first such key is described here.
    std::string* repeated_key = nullptr;
};

/// Reads the value at `offset`, and moves `offset` just past it or to the fault.
Result<Json> parse_value(JsonSource& source, std::size_t& offset, const JsonOptions& options = {});
Result<Json> parse_json(std::string text, const JsonOptions& options);

} // namespace crumple
