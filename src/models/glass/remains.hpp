// Panes as models in their body's frame at rest, whole or broken. Each pane is one node, with its name.
#pragma once

#include "models/glass/glazing.hpp"

namespace crumple::glass {

/// `panes` are some of the glazing's.
Model intact_model(const Glazing& glazing, std::span<const PaneShape> panes);

/// What is left of a pane. A windscreen's cracks start from its middle.
Model broken_model(const Glazing& glazing, const PaneShape& pane);

/// Moves the cracks of a broken windscreen, so that they start from `origin`. The vertices stay as they are.
Model with_cracks_from(Model broken, const PaneShape& pane, Vec3 origin);

/// Whether a model is one of those.
inline constexpr std::string_view pane_tag = "pane";
inline bool shows_panes(const Model& model) {
    return !model.nodes.empty() && std::ranges::count(model.nodes[0].tags, pane_tag) > 0;
}

} // namespace crumple::glass
