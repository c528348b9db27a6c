#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace crumple {

/// It skips white space and padding.
std::optional<std::string> from_base64(std::string_view text);
std::string to_base64(std::string_view bytes);

} // namespace crumple
