#pragma once

#include "apps/program.hpp"
#include "flags.hpp"

namespace crumple::app {

struct RigOptions {
    std::string model;
    std::optional<std::string> out; ///< Unset, a scene in the working folder that is named after the model.
    bool force = false;
    bool no_pictures = false;
    bool decompose = false;
    std::uint32_t pieces = 16;
    RigFlags rig;
};

Exit run_rig(const RigOptions& options, const CommonOptions& common);

} // namespace crumple::app
