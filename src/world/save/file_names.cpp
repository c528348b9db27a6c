#include "world/save/file_names.hpp"

#include "assets/gltf/reader.hpp"
#include "assets/gltf/writer.hpp"
#include "core/error.hpp"
#include "io/confinement.hpp"
#include "io/path_text.hpp"
#include "io/paths.hpp"
#include "world/fields.hpp"

#include <utility>

namespace crumple::world {
namespace {

namespace fs = std::filesystem;

bool can_be_read(const std::string& name) {
    std::error_code ignored;
    return check_confinement(to_path(name)) && fs::exists(to_path(name), ignored);
}

} // namespace

void name_files_for_saving(const fs::path& folder, Components& components, RelativePaths& paths,
                           std::set<std::string>& held) {
    for (std::string* name : file_names(components)) {
        if (name->starts_with(held_prefix)) {
            held.insert(*name);
        } else if (names_a_file(*name)) {
            const fs::path file = to_path(std::exchange(*name, name_as_given(*name)));
            if (!paths.contains(*name)) {
                paths[*name] = to_utf8((folder_from(folder, file.parent_path()) / file.filename()).lexically_normal());
            }
        }
    }
}

Status write_held_models(cbor::Writer& writer, const std::set<std::string>& names) {
    writer.begin_map();
    for (const std::string& name : names) {
        CRUMPLE_TRY_ASSIGN(const assets::ModelPtr model, assets::held_model(name));
        CRUMPLE_TRY_ASSIGN(const std::string bytes, assets::gltf::write_glb(*model));
        writer.text(name);
        writer.bytes(bytes);
    }
    writer.end();
    return {};
}

Result<std::vector<assets::ModelPtr>> read_held_models(const cbor::Item& map, const fs::path& folder) {
    std::vector<assets::ModelPtr> models;
    cbor::Item::Children all = map.item_type() == cbor::ItemType::map ? map.children() : cbor::Item::Children();
    while (const std::optional<cbor::Item> key = all.next()) {
        const std::string name(key->content());
        const cbor::Item file = *all.next();
        const fs::path links = folder / ".";
        Result<Model> model =
            assets::gltf::read_model(file.item_type() == cbor::ItemType::bytes ? file.content() : "", {links, links});
        if (!model) {
            return fail(ErrorCode::corrupt, name, "{}", model.error().message);
        }
        models.push_back(assets::hold_model(name, *std::move(model)));
    }
    return models;
}

FileFinder::FileFinder(const cbor::Item& document, fs::path folder) : folder_(std::move(folder)) {
    if (const cbor::Item first = document["folder"]; first.item_type() == cbor::ItemType::text) {
        first_folder_ = to_path(first.content());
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
        return first_folder_.empty() && can_be_read(stayed) && fs::equivalent(to_path(moved), to_path(stayed), ignored)
                   ? stayed
                   : moved;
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
