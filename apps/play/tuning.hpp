// Changes to vehicles' descriptions. They outlast going back in time, and can be saved into the scene.
#pragma once

#include <crumple/world.hpp>

#include <filesystem>
#include <map>

namespace crumple::play {

class Tuning {
public:
    /// The components of the entity that can be tuned, with the changes so far.
    Components current(const World& world, Entity entity) const;
    /// The same, as it was when it was loaded or last saved.
    Components saved(const World& world, Entity entity) const;
    bool is_saved() const;

    /// A change that the world refuses is not kept.
    Status change(World& world, Entity entity, const Components& wanted);
    /// Brings a world that has been restored up to date.
    Status reapply(World& world) const;

    /// Writes the changes into the scene's file as it now is, and touches nothing else there. Gives the names of
    /// the entities that the file does not have.
    Result<std::vector<std::string>> save(const std::filesystem::path& scene);

private:
    struct Entry {
        std::string name;
        Components saved, wanted;
    };

    std::map<Entity, Entry> entries_;
};

} // namespace crumple::play
