// What rigging gives.
#pragma once

#include "tools/rig/assembly.hpp"
#include "tools/rig/findings.hpp"
#include "tools/rig/options.hpp"

namespace crumple::rig {

struct Rig {
    Assembly vehicle;
    Findings findings;
    MeshShape bodywork; ///< What the collider stands for, in the vehicle's frame.
    Craft craft = Craft::boat;
};

} // namespace crumple::rig
