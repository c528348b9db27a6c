#include "world/save/file_names.hpp"

#include "core/confinement.hpp"
#include "core/paths.hpp"
#include "world/fields.hpp"

namespace crumple::world {
namespace {

namespace fs = std::filesystem;

/// Whether every folder that `relative` goes down into is one that `name` ends with too.
bool shows_no_more(const fs::path& relative, const fs::path& name) {
    const std::vector<fs::path> shown(relative.begin(), relative.end());
    const std::vector<fs::path> given(name.begin(), name.end());
    const auto differs = std::mismatch(shown.rbegin(), shown.rend(), given.rbegin(), given.rend()).first;
    return differs == shown.rend() || *differs == "..";
}

bool can_be_read(const std::string& name) {
    std::error_code ignored;
    return check_confinement(name) && fs::exists(name, ignored);
}

} // namespace

void add_relative_paths(const fs::path& folder, Components components, RelativePaths& paths) {
    for (const std::string* name : file_names(components)) {
        if (names_a_file(*name) && !paths.contains(*name)) {
            const fs::path file = *name;
            const fs::path relative = (folder_from(folder, file.parent_path()) / file.filename()).lexically_normal();
            paths[*name] = shows_no_more(relative, file.lexically_normal()) ? relative.generic_string() : "";
        }
    }
}

FileFinder::FileFinder(const cbor::Item& document, fs::path folder) : folder_(std::move(folder)) {
    if (const cbor::Item first = document["folder"]; first.sort() == cbor::Sort::text) {
        first_folder_ = first.content();
    }
    if (const cbor::Item files = document["files"]; files.sort() == cbor::Sort::map) {
        for (cbor::Item::Children all = files.children(); const std::optional<cbor::Item> name = all.next();) {
            const cbor::Item path = *all.next();
            paths_.emplace(name->content(), path.sort() == cbor::Sort::text ? path.content() : "");
        }
    }
}

std::string FileFinder::find(const std::string& name) const {
    const auto path = paths_.find(name);
    const bool has_path = path != paths_.end() && !path->second.empty();
    const std::string moved = name_in_world(folder_, has_path ? path->second : name);
    const std::string stayed = first_folder_ ? name_in_world(*first_folder_, name) : name;
    if (!can_be_read(stayed)) {
        return moved;
    }
    // The name that the user gave is kept where it serves as well.
    std::error_code ignored;
    const bool has_moved =
        (has_path || first_folder_) && can_be_read(moved) && (first_folder_ || !fs::equivalent(moved, stayed, ignored));
    return has_moved ? moved : stayed;
}

void FileFinder::find_all(Components& components) {
    for (std::string* name : file_names(components)) {
        if (names_a_file(*name)) {
            const auto known = found_.find(*name);
            *name = known != found_.end() ? known->second : found_.emplace(*name, find(*name)).first->second;
        }
    }
}

} // namespace crumple::world
