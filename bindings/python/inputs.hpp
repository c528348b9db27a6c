// The controls of many vehicles, from one array for each control.
#pragma once

#include "control/session.hpp"

namespace crumple::python {

struct Control {
    std::string name;
    std::vector<double> values; ///< One for each vehicle, or one for all.
};

/// Does what `space3d.vehicle.input` does for each vehicle, and is logged so. A refusal changes none of them.
Status set_inputs(control::Session& session, std::span<const Entity> vehicles, std::span<const Control> controls);

} // namespace crumple::python
