// A world's calls about saved worlds. docs/saved-worlds.md gives the format.
#include "core/bytes.hpp"
#include "core/confinement.hpp"
#include "core/file.hpp"
#include "core/packing.hpp"
#include "core/paths.hpp"
#include "world/envelope.hpp"
#include "world/rebuilding.hpp"

#include <fmt/format.h>

namespace crumple {
namespace {

namespace fs = std::filesystem;
using cbor::Item;
using cbor::Sort;
using world::Index;

std::string_view text_of(const Item& item) { return item.sort() == Sort::text ? item.content() : ""; }

/// Returns whether there are any.
bool name_files_from(const fs::path& folder, Components& components) {
    bool found = false;
    for (std::string* name : file_names(components)) {
        if (names_a_file(*name)) {
            found = true;
            const fs::path file = *name;
            *name = (folder_from(folder, file.parent_path()) / file.filename()).lexically_normal().generic_string();
        }
    }
    return found;
}

/// A model has either moved with the saved world, or stayed where it was.
void find_files(const fs::path& folder, const fs::path& folder_then, Components& components) {
    for (std::string* name : file_names(components)) {
        if (names_a_file(*name)) {
            std::error_code ignored;
            const std::string moved = name_in_world(folder, *name);
            const std::string stayed = name_in_world(folder_then, *name);
            *name = !fs::exists(moved, ignored) && check_confinement(stayed) && fs::exists(stayed, ignored) ? stayed
                                                                                                            : moved;
        }
    }
}

Result<std::string> saved(const world::Simulation& sim, const fs::path& folder) {
    cbor::Writer writer;
    writer.begin_map();
    writer.text("hash");
    writer.text(fmt::format("{:016x}", hash(sim.state, *sim.scene)));
    writer.text("world");
    pack(writer, stored(sim.state));

    writer.text("solver");
    writer.begin_map();
    writer.text(physics::solver_version());
    writer.bytes(sim.scene->solver_memory());
    writer.end();

    writer.text("entities");
    writer.begin_list();
    bool names_files = false;
    for (Index index = 0; index < sim.state.registry->objects.size(); ++index) {
        world::StoredEntity entity = stored(sim, index);
        // What would be refused on opening is refused now, while there is still an older file to go back to.
        CRUMPLE_TRY(within(entity.name, validate(entity)));
        if (entity.components) {
            names_files |= name_files_from(folder, *entity.components);
        }
        pack(writer, entity);
    }
    writer.end();
    writer.text("folder");
    writer.text(names_files ? real_folder(folder).generic_string() : "");
    writer.end();
    return world::wrap(writer.written());
}

Status rebuild(world::Simulation& sim, const Item& document, const fs::path& folder) {
    CRUMPLE_TRY_ASSIGN(const auto whole, within("world", unpacked<world::StoredWorld>(document["world"])));
    const Item entities = document["entities"];
    const std::size_t count = entities.child_count();
    if (entities.sort() != Sort::list || count > physics::most_bodies) {
        return fail(ErrorCode::corrupt, "entities", "must be a list of at most {}", physics::most_bodies);
    }
    const fs::path folder_then = text_of(document["folder"]);
    world::Rebuilder rebuilder(sim, whole, count);
    Item::Children all = entities.children();
    for (Index index = 0; index < count; ++index) {
        const Item item = *all.next();
        CRUMPLE_TRY_ASSIGN(auto entity, within(text_of(item["name"]), unpacked<world::StoredEntity>(item)));
        if (entity.components) {
            find_files(folder, folder_then, *entity.components);
        }
        CRUMPLE_TRY(rebuilder.add(index, std::move(entity)));
    }
    return rebuilder.finish();
}

// It is built on the side, so that the running world is not touched until nothing can fail.
Result<Restored> restored(world::Simulation& sim, std::string_view bytes, const fs::path& folder) {
    const FloatMode mode;
    CRUMPLE_TRY_ASSIGN(const std::string content, world::unwrap(bytes));
    CRUMPLE_TRY_ASSIGN(const Item document, Item::parse(content));
    CRUMPLE_TRY_ASSIGN(World side, World::create());
    world::Simulation& built = world::Access::of(side);
    built.library = sim.library;
    CRUMPLE_TRY(rebuild(built, document, folder));
    const Item memory = document["solver"][physics::solver_version()];
    const bool has_memory = memory.sort() == Sort::bytes;
    if (has_memory) {
        CRUMPLE_TRY(within("solver", built.scene->recall(memory.content())));
    }

    world::Saved moment;
    save(built, moment);
    restore(sim, moment);
    sim.library = std::move(built.library);
    sim.events.clear();
    sim.journal = {};
    return Restored{has_memory && text_of(document["hash"]) == fmt::format("{:016x}", side.hash())};
}

} // namespace

Result<std::vector<std::byte>> World::save_bytes(const fs::path& folder) const {
    CRUMPLE_TRY_ASSIGN(const std::string bytes, saved(*simulation_, folder));
    return to_bytes(bytes);
}

Result<Restored> World::restore_bytes(std::span<const std::byte> bytes, const fs::path& folder) {
    return restored(*simulation_, as_chars(bytes), folder);
}

Status World::save_file(const fs::path& path) const {
    CRUMPLE_TRY_ASSIGN(const std::string bytes, saved(*simulation_, path.parent_path()));
    return write_file(path, bytes);
}

Result<Restored> World::restore_file(const fs::path& path) {
    CRUMPLE_TRY_ASSIGN(const std::string bytes, read_file(path));
    Result<Restored> outcome = restored(*simulation_, bytes, path.parent_path());
    if (!outcome) {
        const Error& error = outcome.error();
        return fail(error.code, error.path, "cannot restore '{}': {}", path.string(), error.message);
    }
    return outcome;
}

} // namespace crumple
