#include "bare_model.hpp"

#include "core/error.hpp"
#include "rig/rig.hpp"

#include <fmt/format.h>

namespace crumple::app {

Result<rig::Assembly> rig_bare_model(const std::string& path, const rig::Options& options) {
    CRUMPLE_TRY_ASSIGN(const Model model, load_model(path));
    for (const std::string& warning : model.warnings) {
        fmt::print(stderr, "crumple: warning: {}\n", warning);
    }
    CRUMPLE_TRY_ASSIGN(const rig::Rig rig, rig::rig_car(model, path));
    return options.mass ? with_mass(rig.car, *options.mass) : rig.car;
}

} // namespace crumple::app
