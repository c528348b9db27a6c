#include "world/save/file_names.hpp"

#include "io/confinement.hpp"
#include "io/paths.hpp"
#include "world/fields.hpp"

#include <utility>

namespace crumple::world {
namespace {

namespace fs = std::filesystem;

bool can_be_read(const std::string& name) {
    std::error_code ignored;
    return check_confinement(name) && fs::exists(name, ignored);
}

} // namespace

void name_files_for_saving(const fs::path& folder, Components& components, RelativePaths& paths) {
    for (std::string* name : file_names(components)) {
        if (names_a_file(*name)) {
            const fs::path file = std::exchange(*name, name_as_given(*name));
            if (!paths.contains(*name)) {
                paths[*name] =
                    (folder_from(folder, file.parent_path()) / file.filename()).lexically_normal().generic_string();
            }
        }
    }
}

FileFinder::FileFinder(const cbor::Item& document, fs::path folder) : folder_(std::move(folder)) {
    if (const cbor::Item first = document["folder"]; first.item_type() == cbor::ItemType::text) {
        first_folder_ = first.content();
    }
    if (const cbor::Item files = document["files"]; files.item_type() == cbor::ItemType::map) {
        for (cbor::Item::Children all = files.children(); const std::optional<cbor::Item> name = all.next();) {
            const cbor::Item path = *all.next();
            paths_.emplace(name->content(), path.item_type() == cbor::ItemType::text ? path.content() : "");
        }
    }
}

std::string FileFinder::find(const std::string& name) const {
    const auto path = paths_.find(name);
    std::string moved = name_in_world(folder_, path != paths_.end() ? path->second : name);
    std::string stayed = name_in_world(first_folder_, name);
    // The name that the user gave is kept where it leads to the same file.
    if (std::error_code ignored; can_be_read(moved)) {
        return first_folder_.empty() && can_be_read(stayed) && fs::equivalent(moved, stayed, ignored) ? stayed : moved;
    }
    if (can_be_read(stayed)) {
        mark_as_not_given(first_folder_);
        return stayed;
    }
    const std::string beside = name_in_world(folder_, name);
    return can_be_read(beside) ? beside : moved;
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
