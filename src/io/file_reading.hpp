#pragma once

#include <crumple/error.hpp>

#include <filesystem>
#include <fstream>

namespace crumple {

/// `read_file` for content that is too large to hold, or of which only the start is wanted.
Result<std::ifstream> open_for_reading(const std::filesystem::path& path);

} // namespace crumple
