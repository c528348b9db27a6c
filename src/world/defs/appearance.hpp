// What an entity looks like. Files are read and names are checked when it is made; no mesh is touched until it is
// drawn.
#pragma once

#include "world/defs/asset_cache.hpp"

#include <crumple/components.hpp>

namespace crumple::glass {
struct Glazing;
} // namespace crumple::glass

namespace crumple::world {

/// Some nodes of a model.
struct Visual {
    MeshRenderer renderer;
    std::shared_ptr<const Model> model;
    std::vector<bool> shown;     ///< For each node.
    std::vector<bool> deforming; ///< For each node. Empty for a visual that stays rigid.
    Affine frame;                ///< After the renderer's placement. It mirrors a left wheel.
    float spacing = 0;           ///< If not zero, it is drawn twice, this many metres apart along X: a dual wheel.
    std::shared_ptr<const glass::Glazing> glazing; ///< Panes that it leaves out, as they are drawn by themselves.

    /// From the model's frame to that of the entity or the wheel.
    Affine placement() const;
};

/// The nodes that a part takes from its carrier's model.
struct Cutout {
    std::string model;
    std::vector<bool> nodes;
    Vec3 middle; ///< Of their box, in the carrier's frame. It is the part's origin.
};

/// A node of the body that moves with a wheel.
struct Strut {
    std::size_t node = 0, wheel = 0;
    Vec3 pivot, hub; ///< In the chassis frame, as the model has them.
    bool is_on_hub = false;
};

/// What runs round the wheels of each side.
struct Track {
    Visual shoe;
    std::size_t shoes = 0;
    static constexpr float shoes_in_turn = 12; ///< About as many as would go round one wheel.
    float width = 0, thickness = 0;            ///< m
};

struct Appearance {
    std::optional<Visual> body;
    std::optional<Visual> proxy; ///< A vehicle's collision box, or a built-in model that is fitted to it.
    std::vector<Visual> wheels;  ///< None, or one for each.
    std::vector<Strut> struts;
    std::optional<Track> track;
};

Result<Appearance> make_appearance(const Components& components, AssetCache& assets);

} // namespace crumple::world
