// Text is UTF-8 on every platform. `path::string` and `path(std::string)` use the system's code page on Windows.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace crumple {

inline std::filesystem::path to_path(std::string_view text) { return std::u8string(text.begin(), text.end()); }

/// With forward slashes, which every platform takes.
inline std::string to_text(const std::filesystem::path& path) {
    const std::u8string text = path.generic_u8string();
    return {text.begin(), text.end()};
}

} // namespace crumple
