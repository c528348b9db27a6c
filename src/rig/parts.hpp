// Finds the nodes that can come off, and says how they are held on.
#pragma once

#include "rig/options.hpp"
#include "rig/survey.hpp"

namespace crumple::rig {

struct Panel {
    PartKind kind = PartKind::hood;
    Nodes nodes; ///< The first is the largest, and gives the part its name.
    Bounds bounds;
};

/// A panel is a node with the name of one, and with the size and the place to match. What is under it or beside it,
/// such as a door's mirror and handle, goes with it. `taken` are left alone.
std::vector<Panel> find_panels(const Survey& car, const Nodes& taken);

/// In a frame at the middle of the panel's box. Its hull stays above `floor`.
Result<DetachablePart> fit_part(const Survey& car, const Panel& panel, float car_mass, float floor);

} // namespace crumple::rig
