// Variants of `write_file`.
#pragma once

#include <crumple/error.hpp>

#include <filesystem>
#include <functional>
#include <string_view>

namespace crumple {

/// Refuses what `write_file` would, so that work can be refused before it starts.
Status check_writable(const std::filesystem::path& path);

using Append = std::function<void(std::string_view bytes)>;

/// `write_file` for content that is too large to hold. If `fill` fails, an older file stays as it was.
Status write_file_in_pieces(const std::filesystem::path& path, const std::function<Status(const Append&)>& fill);

} // namespace crumple
