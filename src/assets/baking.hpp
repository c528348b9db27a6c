// Cutting pieces out of a model, flattening its hierarchy, and putting pieces together.
#pragma once

#include <crumple/model.hpp>

#include <span>
#include <string>
#include <vector>

namespace crumple::assets {

/// For each node, its transform to the model's frame.
std::vector<Affine> node_transforms(const Model& model);

/// For each node, whether it or an ancestor has one of `names`. `#12` names node 12, for nodes without a name of their
/// own. A name that matches nothing is refused, with the names that exist.
Result<std::vector<bool>> select_nodes(const Model& model, std::span<const std::string> names);

/// A model with the same nodes, in which only the `shown` ones have meshes. Every node's transform is the identity and
/// every mesh has one user: `placement` and the node transforms are in the vertices, and mirrored triangles are turned.
Model baked(const Model& model, const std::vector<bool>& shown, const Affine& placement = {});

/// The same, for a collider. If the `chosen` nodes show nothing, it has their hidden meshes, so that a node which its
/// file hides can still be named as a shape.
Model baked_solid(const Model& model, const std::vector<bool>& chosen, const Affine& placement);

struct PlacedModel {
    std::string name;
    const Model* model = nullptr;
    Affine transform;
    Color tint; ///< Multiplies the base colour of `tinted` materials.
};

/// One model that holds each piece under a new root node, which has the piece's name and transform. Equal materials
/// and images become one. Nodes with no mesh in or under them are left out, and so are materials that nothing uses.
Model merged(std::span<const PlacedModel> pieces);

Bounds bounds_of(std::span<const Vec3> points);

} // namespace crumple::assets
