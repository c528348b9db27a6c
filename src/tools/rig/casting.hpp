// Shows sets of pieces by themselves: as nodes of the model where they are, and otherwise from a split copy of it.
#pragma once

#include "tools/rig/survey.hpp"

namespace crumple::rig {

struct Role {
    std::string name; ///< For its node in a split copy.
    Pieces pieces;
};

struct Cast {
    std::vector<MeshRenderer> renderers; ///< For each role, in the survey's frame.
    std::optional<Model> split;          ///< Renderers that show it have no `model`.
};

/// Shows just these pieces, by naming their nodes or else the others. Nothing where the pieces are only some of a
/// node's, or are under a node that has to be hidden.
std::optional<MeshRenderer> select(const Survey& survey, const Pieces& pieces, bool by_hiding);

/// No piece is in two roles. The first role is the body, which is named by what it hides. With `one_node_each`, every
/// other role is a single node.
Cast cast_roles(const Survey& survey, const std::string& path, std::span<const Role> roles, bool one_node_each = false);

} // namespace crumple::rig
