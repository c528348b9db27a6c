#pragma once

#include <filesystem>

namespace crumple {

/// From the root, with links followed. It need not exist.
std::filesystem::path real_path(const std::filesystem::path& path);
/// The same, and empty means the working folder.
std::filesystem::path real_folder(const std::filesystem::path& folder);

} // namespace crumple
