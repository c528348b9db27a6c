// For the subcommands that take a model in place of a scene.
#pragma once

#include <crumple/rig.hpp>

namespace crumple::app {

/// Loads a model and rigs it, with its warnings on standard error.
Result<rig::Rig> load_rig(const std::string& path, const rig::Options& options);

/// Only the vehicle. It is a boat if its body has a Vessel.
Result<rig::Assembly> rig_bare_model(const std::string& path, const rig::Options& options);

} // namespace crumple::app
