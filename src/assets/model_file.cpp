#include "assets/builtin.hpp"
#include "assets/gltf/reader.hpp"
#include "assets/gltf/writer.hpp"
#include "assets/held_models.hpp"
#include "assets/model_check.hpp"
#include "assets/plain_meshes.hpp"
#include "core/error.hpp"
#include "core/names.hpp"
#include "io/file.hpp"
#include "io/path_text.hpp"
#include "io/paths.hpp"
#include "platform/float_mode.hpp"

namespace crumple {
namespace {

namespace fs = std::filesystem;

fs::path folder_of(const fs::path& file) { return file.has_parent_path() ? file.parent_path() : "."; }

/// A problem with a linked file comes with a remedy of its own.
std::string_view remedy_for(ErrorCode code) {
    switch (code) {
    case ErrorCode::file: return "";
    case ErrorCode::capacity: return "; simplify or split the model";
    case ErrorCode::unsupported: return "; export the model without it";
    case ErrorCode::version: return "; convert the model to glTF 2.0";
    default: return "; copy the model again, or export it again as glTF 2.0";
    }
}

Result<Model> read_model(std::string_view bytes, const fs::path& path, const fs::path& allowed_folder) {
    if (same_name(to_utf8(path.extension()), ".obj")) {
        return assets::read_obj(bytes);
    }
    if (same_name(to_utf8(path.extension()), ".stl")) {
        return assets::read_stl(bytes);
    }
    return assets::gltf::read_model(bytes, {folder_of(path), allowed_folder});
}

Status save_model(const Model& model, const assets::Skinning& skinning, const assets::Animation& animation,
                  const fs::path& path) {
    CRUMPLE_TRY(assets::check_model(model));
    CRUMPLE_TRY_ASSIGN(const std::string bytes, assets::gltf::write_glb(model, skinning, animation));
    return write_file(path, bytes);
}

} // namespace

Result<Model> load_model(const fs::path& path) { return load_model(path, folder_of(path)); }

Result<Model> load_model(const fs::path& path, const fs::path& allowed_folder) {
    const FloatMode mode;
    if (const std::string name = to_utf8(path); name.starts_with(assets::builtin_prefix)) {
        return assets::builtin_model(name.substr(assets::builtin_prefix.size()));
    }
    if (to_utf8(path).starts_with(held_prefix)) {
        CRUMPLE_TRY_ASSIGN(const assets::ModelPtr held, assets::held_model(to_utf8(path)));
        return *held;
    }
    CRUMPLE_TRY_ASSIGN(const std::string bytes, read_file(path));
    Result<Model> model = read_model(bytes, path, allowed_folder);
    if (!model) {
        // The error's own path is left for the field that named this file.
        const Error& error = model.error();
        return fail(error.code, "", "cannot load '{}': {}{}{}{}", to_utf8(path), error.path,
                    error.path.empty() ? "" : ": ", error.message, remedy_for(error.code));
    }
    return model;
}

Status save_glb(const Model& model, const fs::path& path) { return save_model(model, {}, {}, path); }

Status assets::save_skinned_glb(const Model& model, const Skinning& skinning, const fs::path& path) {
    return save_model(model, skinning, {}, path);
}

Status assets::save_animated_glb(const Model& model, const Animation& animation, const fs::path& path) {
    return save_model(model, {}, animation, path);
}

} // namespace crumple
