#include "bare_model.hpp"

#include "core/error.hpp"
#include "io/path_text.hpp"

#include <fmt/format.h>

namespace crumple::app {

Result<rig::Rig> load_rig(const std::string& path, const rig::Options& options) {
    CRUMPLE_TRY_ASSIGN(const Model model, load_model(to_path(path)));
    for (const std::string& warning : model.warnings) {
        fmt::print(stderr, "crumple: warning: {}\n", warning);
    }
    return rig::rig_model(model, path, options);
}

Result<rig::Assembly> rig_bare_model(const std::string& path, const rig::Options& options) {
    CRUMPLE_TRY_ASSIGN(rig::Rig rig, load_rig(path, options));
    if (rig.vehicle.body.vehicle && rig.vehicle.body.vehicle->wheel_meshes.empty() && !options.wheels) {
        fmt::print(stderr,
                   "crumple: warning: '{}' has no wheels, so it runs on built-in ones; --wheel-model gives others\n",
                   path);
    }
    return std::move(rig.vehicle);
}

} // namespace crumple::app
