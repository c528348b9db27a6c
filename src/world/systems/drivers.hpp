// Path drivers: they get their car's motion and what is around it, and the car gets their controls.
#pragma once

#include "models/driver/driver.hpp"
#include "world/sensing/lookout.hpp"
#include "world/systems/cars.hpp"

namespace crumple::world {

struct DriverStore {
    SparseMap<driver::State> drivers;

    static StateTable table();
};

/// A driver works its controls up to 30 times a second and looks around up to 5 times, and they take turns.
struct Drivers {
    DriverStore& store;
    const Globals& globals;
    const Registry& entities;
    const Motions& motions;
    Cars& cars;
    Events& events;
    Lookout lookout;
    std::vector<std::size_t> due; ///< The places in the store of those whose turn it is.

    /// Refuses a target that is gone, or is the car itself.
    Status check(const PathDriver& path, Entity self) const;
    /// Updates the driver from the entity's definition. With `keeps_place` it keeps its progress along the path.
    void update(Index index, bool keeps_place);
    void step();
    /// Chooses lanes and speeds for the next steps. It is cheapest once the broad phase is up to date.
    void look();

private:
    /// How many steps pass between two turns at the controls.
    std::uint32_t period() const;
    driver::Motion level_motion(Index index) const;
    std::optional<driver::Quarry> quarry_of(const PathDriver& path) const;
    void prefetch_after(std::size_t n) const;
    void drive(Index index, driver::State& state);
    void look(Index index, driver::State& state, bool is_thorough);

    /// What the parts of one look share.
    struct Look;
    void feel_road(const Look& look, const driver::Corridor& corridor) const;
    driver::Lane pass_traffic(const Look& look, const driver::Corridor& corridor,
                              std::span<const driver::Obstacle> obstacles, bool is_thorough) const;
    driver::Lane dodge_scenery(const Look& look, const driver::Corridor& corridor,
                               std::span<const driver::Obstacle> obstacles, driver::Lane lane);
    void set_controls(Index index, const driver::Controls& controls);
};

} // namespace crumple::world
