// Scene files and scenarios. docs/scenes.md gives their formats.
#pragma once

#include <crumple/control.hpp>
#include <crumple/rig.hpp>

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace crumple {

/// Replaces all that is in the world with a scene, or changes nothing.
CRUMPLE_API Status load_scene(World& world, const std::filesystem::path& path);
/// The same with the scene that `save_scene` would write for a rigged vehicle.
CRUMPLE_API Status load_scene(World& world, const rig::Assembly& vehicle);

/// Writes the world as it stands but undamaged, unless the file would not load. The entity `first` goes at the top.
CRUMPLE_API Status save_scene(const World& world, const std::filesystem::path& path, Entity first = {});
/// Writes a rigged vehicle on level ground or on water, for a person to edit: rounded, and without its defaults.
CRUMPLE_API Status save_scene(const rig::Assembly& vehicle, const std::filesystem::path& path,
                              const std::string& description = {});

/// Where saving puts each model that is only in memory: `car.scene.json` has `car.rig.glb`, and then `car.rig2.glb`.
CRUMPLE_API std::filesystem::path model_beside(const std::filesystem::path& scene, std::size_t index = 0);

/// The text of a scene in `folder`, with what differs from `before` to `after` written into an entity's components.
/// Comments, order and layout stay as they are. It refuses unless the new text reads back with those values.
CRUMPLE_API Result<std::string> edit_scene(const std::string& text, const std::filesystem::path& folder,
                                           const std::string& entity, const Components& before,
                                           const Components& after);

/// Applies JSON, as a scene has in `overrides`, to a vehicle that was made from `preset`. The files that it names are
/// relative to `folder`.
CRUMPLE_API Result<VehicleDesc> patch_vehicle(const VehicleDesc& vehicle, VehiclePreset preset, std::string_view json,
                                              const std::optional<std::filesystem::path>& folder = {});

/// How to run a scenario.
struct ScenarioOptions {
    Execution execution;         ///< For its world.
    ControlOptions control;      ///< For its commands and pictures.
    bool update_goldens = false; ///< Whether to write its reference pictures, in place of comparing with them.
    std::filesystem::path out;   ///< Where a picture that does not match goes, with its difference.
    bool force = false;          ///< Whether any file may be replaced.
};

/// One assertion of a scenario, or the refusal that ended it.
struct ScenarioCheck {
    std::string step;    ///< Its place in the file.
    bool passed = false; ///< Whether it held.
    std::string detail;  ///< What was found.
};

/// What came of a scenario.
struct ScenarioReport {
    std::string file;                  ///< The scenario.
    bool passed = false;               ///< Whether every check held.
    std::vector<ScenarioCheck> checks; ///< In order.
};

/// A failed assertion lets the scenario go on. Anything that is refused ends it, as a check that failed.
CRUMPLE_API ScenarioReport run_scenario(const std::filesystem::path& path, const ScenarioOptions& options = {});

} // namespace crumple
