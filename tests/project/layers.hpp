#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace crumple::test {

struct LayerReport {
    std::size_t includes = 0;        ///< How many were looked at.
    std::vector<std::string> faults; ///< `src/io/file.cpp:3: …`, sorted.
};

/// Holds the `#include` lines of a checkout against the layers of docs/architecture.md, and finds circles of modules
/// and folders that have grown too large.
LayerReport check_layers(const std::filesystem::path& root);

} // namespace crumple::test
