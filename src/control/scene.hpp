// Scene files: settings and named entities. docs/scenes.md gives the format.
#pragma once

#include "control/codec.hpp"

#include <crumple/world.hpp>

namespace crumple::control {

/// Replaces all that is in the world, or changes nothing. The scene's files are relative to `folder`.
Status load_scene(World& world, const Json& scene, const std::filesystem::path& folder);
/// The same, with the settings that the scene leaves out taken from `base` instead of from the world.
Status load_scene(World& world, const Json& scene, const std::filesystem::path& folder, const WorldConfig& base);

/// Writes `scene_of`, unless the file would not load.
Status save_scene(const World& world, const std::filesystem::path& path);

/// `car.scene.json` has `car.rig.glb` beside it, and then `car.rig2.glb`.
std::filesystem::path model_beside(const std::filesystem::path& scene, std::size_t index = 0);

/// Writes a scene, and beside it each of its models that is only in memory.
Status write_scene(Json scene, const std::filesystem::path& path);

/// The world as it stands, but undamaged.
Result<Json> scene_of(const World& world, const std::filesystem::path& folder);

/// The tables of the file and of each of its entities, for the published schema.
const Type& scene_type();
const Type& scene_entity_type();

} // namespace crumple::control
