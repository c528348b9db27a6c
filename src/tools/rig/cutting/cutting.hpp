// Cuts panels out of a car's body, gives them inner faces and jambs, and fills what lies behind.
#pragma once

#include "tools/rig/parts.hpp"
#include "tools/rig/split_model.hpp"
#include "tools/rig/wheels.hpp"

namespace crumple::rig {

/// The model's own `panels` are the last of the `groups`. Appends those that it cuts, and gives a renderer for each
/// group and each of them. Empty if there is nothing to cut or fill.
std::optional<GroupRenderers> cut_panels(const ModelGeometry& geometry, std::span<const PieceGroup> groups,
                                         const Pieces& bodywork, const Wheels& wheels, std::vector<Panel>& panels);

} // namespace crumple::rig
