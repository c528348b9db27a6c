// Text is UTF-8 on every platform. `path::string` and `path(std::string)` use the system's code page on Windows.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace crumple {

std::filesystem::path to_path(std::string_view text);

/// With forward slashes, which every platform takes.
std::string to_utf8(const std::filesystem::path& path);

} // namespace crumple
