// Matching the names that people type.
#pragma once

#include <span>
#include <string>
#include <string_view>

namespace crumple {

/// Equal apart from letter case and underscores, so that `maxSpeed` names `max_speed`.
bool same_name(std::string_view a, std::string_view b);

/// The end of a message about an unknown name: "did you mean 'x'?" if one is close, and otherwise the choices.
std::string suggest(std::string_view unknown, std::span<const std::string_view> known);

} // namespace crumple
