// What an entity looks like. Files are read and names are checked when it is made; no mesh is touched until it is
// drawn.
#pragma once

#include "world/defs/asset_cache.hpp"

#include <crumple/components.hpp>

namespace crumple::world {

/// Some nodes of a model.
struct Visual {
    MeshRenderer renderer;
    std::shared_ptr<const Model> model;
    std::vector<bool> shown;     ///< For each node.
    std::vector<bool> deforming; ///< For each node. Empty for a visual that stays rigid.
    Affine frame;                ///< After the renderer's placement. It mirrors a left wheel.

    /// From the model's frame to that of the entity or the wheel.
    Affine placement() const;
};

/// The nodes that a part takes from its carrier's model.
struct Cutout {
    std::string model;
    std::vector<bool> nodes;
    Vec3 middle; ///< Of their box, in the carrier's frame. It is the part's origin.
};

struct Appearance {
    std::optional<Visual> body;
    std::optional<Visual> proxy; ///< A vehicle's collision box.
    std::vector<Visual> wheels;  ///< None, or one for each.
};

Result<Appearance> make_appearance(const Components& components, AssetCache& assets);

} // namespace crumple::world
