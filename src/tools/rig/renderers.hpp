// Makes a renderer for each group of pieces: from the model's nodes if possible, or else from a split copy of it.
#pragma once

#include "tools/rig/split_model.hpp"

namespace crumple::rig {

/// A renderer for just these pieces, which lists the nodes to show or to hide. Empty if the pieces are only part of a
/// node, or are under a node that must be hidden.
std::optional<MeshRenderer> select(const ModelGeometry& geometry, const Pieces& pieces, bool by_hiding);

/// The groups are disjoint. The first is the body, whose renderer lists the nodes to hide. With `one_node_each`, every
/// other group is a single node.
GroupRenderers make_renderers(const ModelGeometry& geometry, const std::string& path,
                              std::span<const PieceGroup> groups, bool one_node_each = false);

} // namespace crumple::rig
