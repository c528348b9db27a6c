// For the subcommands that take a model in place of a scene.
#pragma once

#include "rig/assembly.hpp"
#include "rig/options.hpp"

namespace crumple::app {

/// Loads a model and rigs it as `crumple rig` does, with warnings on standard error. It is a boat if its body has a
/// Vessel, and its `ground` is then the waterline. A model with nothing like a vehicle in it is refused with `E_MODEL`,
/// and one with several with `E_MISSING_FIELD`.
Result<rig::Assembly> rig_bare_model(const std::string& path, const rig::Options& options);

} // namespace crumple::app
