// What water does to cars.
#pragma once

#include "world/systems/vehicles.hpp"
#include "world/systems/vessels.hpp"

namespace crumple::world {

struct WadingStore {
    SparseMap<float> swamped; ///< The share of its air that each wet car has lost.

    static StateTable table();
};

struct Wading {
    WadingStore& store;
    const Globals& globals;
    const Registry& entities;
    const VehicleStore& vehicles;
    const Vessels& vessels;
    physics::Scene& scene;

    void drain(Index index) { store.swamped.erase(index); }
    void step();

private:
    void wade(Index index, const vessel::Surroundings& around);
};

} // namespace crumple::world
