#pragma once

#include "assets/animation.hpp"
#include "assets/gltf/output.hpp"

namespace crumple::assets::gltf {

/// Gives `mesh`, which is the JSON of `rest` alone, its targets.
void add_morph_targets(Output& output, Json& mesh, const Mesh& rest, const Morph& morph);

/// For a file that has its nodes. They are posed as the animation starts, which is all that one without change needs.
void add_animation(Output& output, const Animation& animation);

} // namespace crumple::assets::gltf
