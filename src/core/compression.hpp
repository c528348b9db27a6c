// Zstandard. Given a `base` that both sides have, it takes room only for what differs from that.
#pragma once

#include <crumple/error.hpp>

#include <string>
#include <string_view>

namespace crumple {

Result<std::string> compress(std::string_view bytes, std::string_view base = {});

/// Refuses more than `most` bytes before it takes the memory.
Result<std::string> decompress(std::string_view bytes, std::size_t most, std::string_view base = {});

} // namespace crumple
