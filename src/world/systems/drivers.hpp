// Path drivers: each step gives them their car's motion, and gives the car their controls.
#pragma once

#include "models/driver/driver.hpp"
#include "world/systems/cars.hpp"
#include "world/systems/motions.hpp"

namespace crumple::world {

struct DriverStore {
    SparseMap<driver::State> drivers;

    static StateTable table();
};

struct Drivers {
    DriverStore& store;
    const Globals& globals;
    const Registry& entities;
    const Motions& motions;
    Cars& cars;
    Events& events;

    /// Updates the driver from the entity's definition. With `keeps_place` it keeps its progress along the path.
    void update(Index index, bool keeps_place);
    void step();

private:
    driver::Motion level_motion(Index index) const;
    void set_controls(Index index, const driver::Controls& controls);
};

} // namespace crumple::world
