// Separates a scene's settings, which end with that scene, from the program's, which persist.
#pragma once

#include "io/json.hpp"

#include <crumple/world.hpp>

namespace crumple::control {

/// The settings that a scene or a saved world has overridden, with the program's previous values.
class SceneSettings {
public:
    SceneSettings() = default;
    SceneSettings(const WorldConfig& own, const WorldConfig& loaded);

    /// The program's settings. A value that differs from the scene's was set by the host, directly on the world.
    Result<WorldConfig> own(const WorldConfig& present) const;

    /// Marks the settings in `patch` as the program's, even if they equal the scene's.
    void release(const Json& patch);

private:
    struct Change {
        Json own;
        std::string loaded;
    };

    std::vector<Change> changes_;
};

} // namespace crumple::control
