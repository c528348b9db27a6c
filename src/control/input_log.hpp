// For bindings whose bulk calls set inputs without a command.
#pragma once

#include "control/session.hpp"

namespace crumple::control {

/// Logs the commands that would have set these inputs, which the world has accepted.
inline void log_inputs(Session& session, std::span<const Entity> vehicles, std::span<const VehicleInput> inputs) {
    for (std::size_t i = 0; session.options.keep_log && i < vehicles.size(); ++i) {
        Json params = encoded({}, inputs[i]);
        params.add("entity", Json::string(*session.world->name(vehicles[i])));
        session.log.add("space3d.vehicle.input", params, session.folder);
        session.open_steps = 0;
    }
}

} // namespace crumple::control
