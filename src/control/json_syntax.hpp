// The grammar of JSON. Its source is the only one in this folder that includes the JSON library.
#pragma once

#include "control/json.hpp"
#include "control/json_source.hpp"

namespace crumple::control {

inline constexpr std::size_t max_json_depth = 128;
inline constexpr std::size_t max_json_values = std::size_t{1} << 24U;

enum class Neighbours {
    none,
    commands, ///< A command at the start of a line is the next one, even if this one is not finished.
};

/// Reads the value at `offset`, and moves `offset` just past it or to the fault.
Result<Json> parse_value(JsonSource& source, std::size_t& offset, Neighbours neighbours = Neighbours::none);

/// In quotes, with escapes. Bytes that are not UTF-8 become U+FFFD.
std::string quote(std::string_view text);

} // namespace crumple::control
