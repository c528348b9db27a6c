// How a saved world names models and tyre files. Each has either moved with it, or stayed where it was.
#pragma once

#include "core/cbor.hpp"

#include <crumple/components.hpp>

#include <filesystem>
#include <map>

namespace crumple::world {

/// From the name that a world has for a file to that file's path from the saved world's folder.
using RelativePaths = std::map<std::string, std::string, std::less<>>;

/// The path is empty where it would show a folder of this machine that the name does not.
void add_relative_paths(const std::filesystem::path& folder, Components components, RelativePaths& paths);

class FileFinder {
public:
    /// `document` is a whole saved world, which is in `folder`.
    FileFinder(const cbor::Item& document, std::filesystem::path folder);

    /// Gives each file the name by which it is found now.
    void find_all(Components& components);

private:
    std::string find(const std::string& name) const;

    std::filesystem::path folder_;
    RelativePaths paths_;
    std::optional<std::filesystem::path> first_folder_; ///< Version 1 has this, and names files relative to it.
    std::map<std::string, std::string> found_;
};

} // namespace crumple::world
