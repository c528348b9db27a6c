// What `crumple rig` prints.
#pragma once

#include <crumple/rig.hpp>

namespace crumple::app {

/// Those that were not written are empty.
struct RigFiles {
    std::string scene, picture, split;
};

std::string as_text(const rig::Rig& rig, const RigFiles& files);
std::string as_json(const rig::Rig& rig, const RigFiles& files);

} // namespace crumple::app
