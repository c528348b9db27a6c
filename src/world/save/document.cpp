#include "world/save/document.hpp"

#include "world/save/header.hpp"
#include "world/save/reading.hpp"
#include "world/save/writing.hpp"

namespace crumple::world {
namespace {

std::string hash_text(const Simulation& sim) { return fmt::format("{:016x}", sim.hash()); }

} // namespace

// Fail now on whatever loading would reject, while the older file still exists.
Result<std::string> save_document(const Simulation& sim, const std::filesystem::path& folder) {
    cbor::Writer writer;
    writer.begin_map();
    writer.text("hash");
    writer.text(hash_text(sim));
    writer.text("world");
    CRUMPLE_TRY(within("world", write_globals(writer, sim.state)));

    writer.text("solver");
    writer.begin_map();
    writer.text(physics::solver_version);
    writer.bytes(sim.scene->solver_memory());
    writer.end();

    writer.text("entities");
    writer.begin_list();
    RelativePaths paths;
    std::set<std::string> held;
    for (Index index = 0; index < sim.entities.size(); ++index) {
        SavedDescription description = describe_entity(sim.entities, index);
        if (description.components) {
            name_files_for_saving(folder, *description.components, paths, held);
        }
        CRUMPLE_TRY(write_entity(writer, sim, index, std::move(description), Detail::all));
        CRUMPLE_TRY(check_content_size(writer.written().size()));
    }
    writer.end();

    writer.text("files");
    writer.begin_map();
    for (const auto& [name, path] : paths) {
        writer.text(name);
        writer.text(path);
    }
    writer.end();
    if (!held.empty()) {
        writer.text("models");
        CRUMPLE_TRY(within("models", write_held_models(writer, held)));
    }
    writer.end();
    if (!cbor::Item::parse(writer.written())) {
        return fail(ErrorCode::capacity, "", "a shape has compounds nested past the limit of {} levels; flatten it",
                    cbor::max_depth);
    }
    return wrap(writer.written());
}

Result<Restored> load_document(Simulation& sim, std::string_view bytes, const std::filesystem::path& folder) {
    CRUMPLE_TRY_ASSIGN(const std::string content, unwrap(bytes));
    CRUMPLE_TRY_ASSIGN(const cbor::Item document, cbor::Item::parse(content));
    CRUMPLE_TRY_ASSIGN(const auto held, within("models", read_held_models(document["models"], folder)));
    FileFinder files(document, folder);
    CRUMPLE_TRY(read_world(sim, document["world"], document["entities"], files));
    const cbor::Item impulses = document["solver"][physics::solver_version];
    if (impulses.item_type() != cbor::ItemType::bytes) {
        return Restored{.exact = false};
    }
    CRUMPLE_TRY(within("solver", sim.scene->restore_solver_memory(impulses.content())));
    const cbor::Item hash = document["hash"];
    return Restored{.exact = hash.item_type() == cbor::ItemType::text && hash.content() == hash_text(sim)};
}

} // namespace crumple::world
