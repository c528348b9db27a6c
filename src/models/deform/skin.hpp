// A model made ready to deform.
#pragma once

#include "models/deform/cell_runs.hpp"
#include "models/deform/panel.hpp"

#include <memory>

namespace crumple::deform {

/// Immutable, and shared by all entities with the same model.
struct Skin {
    /// `baked` comes from assets::baked, in the body's frame. `deforming` has a flag for each node, as
    /// assets::select_nodes gives them, or is empty for all. Skinned meshes stay rigid in any case. Refuses arrays that
    /// do not fit each other and positions that are not finite, naming the mesh. A box that `plan` leaves empty is the
    /// model's own.
    static Result<std::shared_ptr<const Skin>> make(Model baked, const std::vector<bool>& deforming = {},
                                                    CreasePlan plan = {});

    /// The model to draw. It has the same nodes and meshes, but those that deform are cut into cells and reordered.
    std::shared_ptr<const Model> model;
    std::vector<std::uint32_t> deforming; ///< The meshes that can move, in order.
    CreaseGrid grid;
    CellRuns runs;
    std::optional<Panel> panel; ///< For a part.
};

using SkinPtr = std::shared_ptr<const Skin>;

} // namespace crumple::deform
