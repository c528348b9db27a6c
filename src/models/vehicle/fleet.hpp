#pragma once

#include "core/state_fields.hpp"
#include "models/vehicle/batch.hpp"
#include "models/vehicle/compile.hpp"

namespace crumple::vehicle {

struct Slot {
    std::uint32_t batch = 0, lane = 0;

    static Type table();
};

/// All the vehicles of a world. It is a value, and a copy of it is a snapshot.
class Fleet {
public:
    /// The vehicle can be stepped once it has been given its chassis.
    Slot add(const VehicleDesc& desc, const TireFiles& tire_files, physics::BodyId body);
    /// In the slot that it had in another fleet. False if that slot cannot take it.
    bool add_at(Slot slot, const VehicleDesc& desc, const TireFiles& tire_files, physics::BodyId body);
    void remove(Slot slot);

    /// `desc` has the same layout as before.
    void tune(Slot slot, const VehicleDesc& desc, const TireFiles& tire_files);
    /// With whatever is mounted on it. `hull` is a box around its colliders.
    void set_chassis(Slot slot, const MassProperties& mass, const Bounds& hull);

    Batch& operator[](Slot slot) { return batches_[slot.batch]; }
    const Batch& operator[](Slot slot) const { return batches_[slot.batch]; }
    const Occupant& occupant(Slot slot) const { return batches_[slot.batch].blueprint->occupants[slot.lane]; }
    std::span<Batch> batches() { return batches_; }
    std::span<const Batch> batches() const { return batches_; }

private:
    Slot free_slot(const VehicleDesc& desc);

    std::vector<Batch> batches_;
};

} // namespace crumple::vehicle
