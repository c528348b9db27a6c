// What a scene set goes with that scene, and what the program set stays.
#pragma once

#include "io/json.hpp"

#include <crumple/world.hpp>

namespace crumple::control {

/// The settings that a scene or a saved world has changed, with what the program had them at.
class SceneSettings {
public:
    SceneSettings() = default;
    SceneSettings(const WorldConfig& own, const WorldConfig& loaded);

    /// The program's own. One that no longer has the scene's value was set by the host, directly on the world.
    Result<WorldConfig> own(const WorldConfig& present) const;

    /// The program has now set those that `patch` names, even if to the scene's values.
    void release(const Json& patch);

private:
    struct Change {
        Json own;
        std::string loaded;
    };

    std::vector<Change> changes_;
};

} // namespace crumple::control
