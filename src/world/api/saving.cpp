// A world's calls about saved worlds.
#include "io/bytes.hpp"
#include "io/file.hpp"
#include "io/path_text.hpp"
#include "world/save/document.hpp"

namespace crumple {

Result<std::vector<std::byte>> World::save_bytes(const std::filesystem::path& folder) const {
    CRUMPLE_TRY_ASSIGN(const std::string bytes, save_document(*simulation_, folder));
    return to_bytes(bytes);
}

// Load into a separate simulation, so that a failure leaves the running world unchanged.
Result<Restored> World::restore_bytes(std::span<const std::byte> bytes, const std::filesystem::path& folder) {
    const FloatMode mode;
    CRUMPLE_TRY_ASSIGN(const World side, create());
    world::Simulation& built = *side.simulation_;
    built.assets = simulation_->assets;
    CRUMPLE_TRY_ASSIGN(const Restored restored, load_document(built, as_chars(bytes), folder));

    world::Saved moment;
    built.save(moment);
    simulation_->restore(moment);
    simulation_->assets = std::move(built.assets);
    simulation_->events.forget();
    for (const Entity entity : entities()) {
        simulation_->view.looks.prepare(entity.index);
    }
    return restored;
}

Status World::save_file(const std::filesystem::path& path) const {
    CRUMPLE_TRY_ASSIGN(const std::string bytes, save_document(*simulation_, path.parent_path()));
    if (bytes.size() > max_file_size) {
        return fail(ErrorCode::capacity, "", "the world takes {} bytes, and the limit of a file is {}", bytes.size(),
                    max_file_size);
    }
    return write_file(path, bytes);
}

Result<Restored> World::restore_file(const std::filesystem::path& path) {
    CRUMPLE_TRY_ASSIGN(const std::string bytes, read_file(path));
    Result<Restored> outcome = restore_bytes(std::as_bytes(std::span(bytes)), path.parent_path());
    if (!outcome) {
        const Error& error = outcome.error();
        return fail(error.code, error.path, "cannot restore '{}': {}", to_utf8(path), error.message);
    }
    return outcome;
}

} // namespace crumple
