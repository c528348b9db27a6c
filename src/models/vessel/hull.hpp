// A hull, laid out for the kernels that cut it with the water.
#pragma once

#include "models/vessel/bottom.hpp"

#include <crumple/body.hpp>
#include <crumple/model.hpp>
#include <crumple/vessel.hpp>

namespace crumple::vessel {

/// The cells of a box, in level tiles of four by four.
struct Cells {
    Vec3 size;
    Lanes3 offsets;              ///< Of a cell's middle from its tile's corner, which are the same in every tile.
    std::vector<Lanes3> corners; ///< A lane for each tile.
    std::vector<Lanes> present;  ///< For each tile: 1, or 0 for a cell that is outside the box.
};

struct Hull {
    std::vector<TriangleBlock> triangles; ///< A closed surface.
    Cells cells;                          ///< A model has none.
    Bounds bounds;
    MassProperties solid; ///< At a density of 1 kg/m³.
    Vec3 drag_areas;      ///< Cd A along each axis, in m².
    Bottom bottom;
    std::shared_ptr<const Hull> coarse; ///< The same volume in fewer triangles, if it has many.
    Shape collider;
    std::uint64_t hash = 0;

    float volume() const { return solid.mass; }
    /// What a step cuts with the water. Readouts use every triangle.
    const Hull& stepped() const { return coarse ? *coarse : *this; }
};

using HullPtr = std::shared_ptr<const Hull>;

HullPtr box_hull(Vec3 size, Vec3 cells);

/// A cube of 1 m about the origin, to be stretched into any box.
const Hull& unit_box();

/// `model` is the one that `desc` names, and `scale` is the entity's.
Result<HullPtr> model_hull(const HullDesc& desc, const Model& model, Vec3 scale);

} // namespace crumple::vessel
