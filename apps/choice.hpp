#pragma once

#include "core/error.hpp"
#include "core/names.hpp"

#include <algorithm>

namespace crumple::app {

/// The enumerator that a flag's value names. `names` are in their order.
template <class Enum> Result<Enum> chosen_by(std::string_view text, std::span<const std::string_view> names) {
    const auto found = std::ranges::find_if(names, [&](std::string_view each) { return same_name(each, text); });
    if (found == names.end()) {
        return fail(ErrorCode::range, "", "cannot be '{}': {}", text, suggest(text, names));
    }
    return static_cast<Enum>(found - names.begin());
}

} // namespace crumple::app
