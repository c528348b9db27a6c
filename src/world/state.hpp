#pragma once

#include "world/globals.hpp"
#include "world/host/forces.hpp"
#include "world/registry.hpp"
#include "world/sensing/sensors.hpp"
#include "world/systems/arcade_cars.hpp"
#include "world/systems/damage_store.hpp"
#include "world/systems/debris_store.hpp"
#include "world/systems/drivers.hpp"
#include "world/systems/flotation.hpp"
#include "world/systems/joints.hpp"
#include "world/systems/part_store.hpp"
#include "world/systems/structure_store.hpp"
#include "world/systems/vehicles.hpp"
#include "world/systems/vessels.hpp"
#include "world/systems/wading.hpp"

namespace crumple::world {

/// Everything about a world that a later step depends on, apart from its rigid bodies. A copy of it is a snapshot.
struct State {
    Globals globals;
    Registry entities;
    DriverStore drivers;
    ForceStore forces;
    VehicleStore vehicles;
    ArcadeStore arcade;
    VesselStore vessels;
    WadingStore wading;
    FlotationStore flotation;
    StructureStore structures;
    JointStore joints;
    DamageStore damage;
    PartStore parts;
    DebrisStore debris;
    SensorStore sensors;

    /// The rows of every store. Causes come before their effects, for the sake of `World::difference`.
    static const StateTable& rows();
    void* store_of(const StateRow& row);
    const void* store_of(const StateRow& row) const;

    void hash(Hasher& hasher) const;
    /// Clears this index in every map, ready for reuse.
    void erase(Index index);
};

} // namespace crumple::world
