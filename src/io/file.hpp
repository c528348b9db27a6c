#pragma once

#include <crumple/error.hpp>

#include <cstddef>
#include <filesystem>
#include <span>
#include <string>
#include <string_view>

namespace crumple {

inline constexpr std::size_t max_file_size = std::size_t{1} << 30U;

Result<std::string> read_file(const std::filesystem::path& path);

/// Reads a file that a person may have saved, as UTF-8 without a byte-order mark. UTF-16 is converted.
Result<std::string> read_text_file(const std::filesystem::path& path);
std::string to_plain_utf8(std::string bytes);

/// Writes under a temporary name and then renames, so the file is always whole. Creates missing folders, follows a link
/// to an older file, keeps that file's permissions, and removes what a killed writer left of it. It obeys an
/// `OutputGuard`.
Status write_file(const std::filesystem::path& path, std::string_view bytes);

} // namespace crumple
