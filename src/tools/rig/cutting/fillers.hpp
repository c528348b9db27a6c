// The dark, solid things that show when a panel is gone.
#pragma once

#include "assets/builtin/builder.hpp"
#include "tools/rig/cutting/outlines.hpp"

namespace crumple::rig {

/// Indices in `inner_materials`. Only `lining` cannot be seen from behind.
enum InnerMaterial : std::uint8_t { lining, framework, machinery, upholstery };
std::vector<Material> inner_materials();

/// Adds to the first node whatever the model lacks behind these panels. Gives whether it lacked anything.
bool fill_behind(std::span<const Panel> panels, const Coachwork& body, const Cabin& cabin,
                 assets::ModelBuilder& builder);

} // namespace crumple::rig
