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
    /// Call `set_chassis` before the vehicle is stepped.
    Slot add(const VehicleDesc& desc, const TireFiles& tire_files, physics::BodyId body);
    /// Adds it at a given slot, as when loading. False if that slot cannot take it.
    bool add_at(Slot slot, const VehicleDesc& desc, const TireFiles& tire_files, physics::BodyId body);
    void remove(Slot slot);

    /// `desc` has the same layout as before.
    void tune(Slot slot, const VehicleDesc& desc, const TireFiles& tire_files);
    /// `mass` includes attached parts. `hull` is the AABB of the colliders.
    void set_chassis(Slot slot, const MassProperties& mass, const Bounds& hull, const physics::Filter& filter);
    /// For a body that is being removed, since another may take its id.
    void forget_ground(physics::BodyId body);

    Batch& operator[](Slot slot) { return batches_[slot.batch]; }
    const Batch& operator[](Slot slot) const { return batches_[slot.batch]; }
    const LaneBody& lane_body(Slot slot) const { return batches_[slot.batch].setup->lane_bodies[slot.lane]; }
    std::span<Batch> batches() { return batches_; }
    std::span<const Batch> batches() const { return batches_; }

private:
    Slot free_slot(const VehicleDesc& desc);

    std::vector<Batch> batches_;
};

} // namespace crumple::vehicle
