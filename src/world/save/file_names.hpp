// How a saved world names models and tyre files. Each has either moved with it, or stayed where it was. A model that is
// in no file goes into the saved world.
#pragma once

#include "assets/held_models.hpp"
#include "io/cbor.hpp"

#include <crumple/components.hpp>

#include <filesystem>
#include <map>
#include <set>

namespace crumple::world {

/// Maps each file's name in the world to its path relative to the saved world's folder.
using RelativePaths = std::map<std::string, std::string, std::less<>>;

/// Takes the folders that the user did not give out of the names. Adds each file to `paths`, and each model that is in
/// none to `held`.
void name_files_for_saving(const std::filesystem::path& folder, Components& components, RelativePaths& paths,
                           std::set<std::string>& held);

/// As a map from each name to a GLB file.
Status write_held_models(cbor::Writer& writer, const std::set<std::string>& names);
/// They go by their names for as long as the result lives.
Result<std::vector<assets::ModelPtr>> read_held_models(const cbor::Item& map, const std::filesystem::path& folder);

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
    std::filesystem::path first_folder_; ///< Version 1 has this, and names files relative to it.
    std::map<std::string, std::string> found_;
};

} // namespace crumple::world
