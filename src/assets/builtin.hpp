// Models made by code.
#pragma once

#include <crumple/model.hpp>

#include <string_view>

namespace crumple::assets {

inline constexpr std::string_view builtin_prefix = "builtin:";

/// `name` is what follows the prefix. An unknown one is refused, with the names that exist.
Result<Model> builtin_model(std::string_view name);

} // namespace crumple::assets
