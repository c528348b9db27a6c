// What water does to cars.
#pragma once

#include "models/vessel/wading.hpp"
#include "world/systems/cars.hpp"
#include "world/systems/vessels.hpp"

namespace crumple::world {

struct WadingStore {
    SparseMap<float> swamped;          ///< The share of its air that each wet car has lost.
    SparseMap<vessel::Intake> intakes; ///< Those with water in them.

    static StateTable table();
};

struct Wading {
    WadingStore& store;
    const Globals& globals;
    const Registry& entities;
    VehicleStore& vehicles;
    Cars& cars;
    const Vessels& vessels;
    physics::Scene& scene;

    void drain(Index index) {
        store.swamped.erase(index);
        store.intakes.erase(index);
    }
    void step();

private:
    void wade(Index index, const vessel::Surroundings& around);
    void breathe(Index index, const vessel::Sea& sea);
};

} // namespace crumple::world
