// The header of a saved world: what it is, its version, and a checksum around its compressed content.
#pragma once

#include <crumple/error.hpp>

#include <string>
#include <string_view>

namespace crumple::world {

bool is_saved_world(std::string_view bytes);
/// Of one that has been unwrapped.
bool is_latest_version(std::string_view bytes);

Status check_content_size(std::size_t size);

Result<std::string> wrap(std::string_view content);
Result<std::string> unwrap(std::string_view bytes);

} // namespace crumple::world
