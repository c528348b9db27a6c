// Lua matches a pattern in C, where no hook can stop it, and a few repetitions can backtrack for years. So the same
// search is first made here, with a limit.
#pragma once

#include <cstdint>
#include <string_view>

namespace crumple::lua {

enum class Search {
    plain,    ///< `find` with no special characters.
    first,    ///< `find` and `match`.
    replaced, ///< `gsub`.
    iterated, ///< `gmatch`, to which a leading `^` is a character like any other.
};

/// How many comparisons the search takes, or a number above `limit`.
std::int64_t pattern_cost(std::string_view text, std::size_t start, std::string_view pattern, Search search,
                          std::int64_t limit);

} // namespace crumple::lua
