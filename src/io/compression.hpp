// Zstandard. With a `base` that both sides have, only the differences from it are stored.
#pragma once

#include <crumple/error.hpp>

#include <string>
#include <string_view>

namespace crumple {

Result<std::string> compress(std::string_view bytes, std::string_view base = {});

/// Refuses output of more than `max_size` bytes before it allocates.
Result<std::string> decompress(std::string_view bytes, std::size_t max_size, std::string_view base = {});

} // namespace crumple
