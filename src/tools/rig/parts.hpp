// Finds the nodes that can come off.
#pragma once

#include "tools/rig/geometry.hpp"
#include "tools/rig/options.hpp"

namespace crumple::rig {

struct Panel {
    PartKind kind = PartKind::hood;
    std::string name; ///< That of its largest node.
    Pieces pieces;
    Bounds bounds;
    std::vector<Vec3> points;
};

/// A panel is a node with the name of one, and with the size and the place to match. What is under it or beside it,
/// such as a door's window and handle, goes with it.
Result<std::vector<Panel>> find_panels(const ModelGeometry& geometry, const Pieces& body, const Options& options);

} // namespace crumple::rig
