// A demolition race on a figure of eight. All that changes is kept in the world, so a race can be rolled back or saved.
#pragma once

#include <crumple/prefab.hpp>

namespace demolition {

/// Rigs the models, or without any the built-in car in several paints.
crumple::Result<std::vector<crumple::Prefab>> load_cars(std::span<const std::string> models);

class Race {
public:
    /// `world` is empty. The cars take the prefabs in turn. With a player, the last car has no driver.
    static crumple::Result<Race> start(crumple::World& world, std::span<const crumple::Prefab> prefabs, int cars = 12,
                                       bool has_player = false);

    /// Follows each step: counts gates, brings back cars that are stuck, and makes ghosts solid again.
    crumple::Status referee(crumple::World& world) const;

    const std::vector<crumple::Entity>& cars() const { return cars_; }
    /// None without one.
    crumple::Entity player() const { return player_; }
    static float laps_of(const crumple::World& world, crumple::Entity car);

private:
    crumple::Status watch(crumple::World& world, crumple::Entity car) const;

    std::vector<crumple::Entity> cars_;
    crumple::Entity player_;
};

/// Follows a car from behind, and comes closer where a wall is in the way.
crumple::Camera chase_camera(const crumple::World& world, crumple::Entity car);

} // namespace demolition
