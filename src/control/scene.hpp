// Scene files: settings and named entities. docs/scenes.md gives the format.
#pragma once

#include "control/codec.hpp"

#include <crumple/scene.hpp>

namespace crumple::control {

/// Replaces all that is in the world, or changes nothing. The scene's files are relative to `folder`.
Status load_scene(World& world, const Json& scene, const std::filesystem::path& folder);
/// The same, with the settings that the scene leaves out taken from `base` instead of from the world.
Status load_scene(World& world, const Json& scene, const std::filesystem::path& folder, const WorldConfig& base);

/// Writes a scene, and beside it each of its models that is only in memory.
Status write_scene(Json scene, const std::filesystem::path& path);

/// A scene holds no damage, so it leaves out the wheels and the halves that cars have lost. They are whole in it.
std::vector<Entity> scene_entities(const World& world);

/// The world as it stands, but undamaged.
Result<Json> scene_of(const World& world, const std::filesystem::path& folder);

/// The tables of the file and of each of its entities, for the published schema.
const Type& scene_type();
const Type& scene_entity_type();

} // namespace crumple::control
