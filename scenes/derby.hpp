// A demolition derby: cars with structures and parts hunt each other among crates, fences and poles.
#pragma once

#include <crumple/rig.hpp>

#include <filesystem>

namespace crumple::scenes {

/// The concept car, the muscle car and the Kenney truck, rigged from `data`. The sedan stands in for any that is
/// missing.
Result<std::vector<rig::Assembly>> derby_models(const std::filesystem::path& data);

/// The drivers. They are a plain value, so a copy goes with a snapshot of the world.
class Derby {
public:
    /// Builds the arena, and stands the cars on a ring of 36 m, facing its middle. They take the models in turn.
    static Result<Derby> spawn(World& world, std::span<const rig::Assembly> models, std::size_t count = 24);

    /// Sets every car's input for the next step. All drive into the middle, and then each hunts one car after another.
    Status drive(World& world);

    const std::vector<Entity>& cars() const { return cars_; }

private:
    /// In s.
    struct Driver {
        float stuck = 0;     ///< For how long it has got nowhere.
        float reversing = 0; ///< For how long it will still back away.
    };

    std::vector<Entity> cars_;
    std::vector<Driver> drivers_;
};

} // namespace crumple::scenes
