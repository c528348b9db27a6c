#include "models/vehicle/fleet.hpp"

namespace crumple::vehicle {
namespace {

bool is_empty(const Occupant& occupant) { return occupant.body == physics::no_body; }

float overhang(const Occupant& occupant) {
    return length(max(max(occupant.hull.min - occupant.wheels.min, occupant.wheels.max - occupant.hull.max), {}));
}

/// The kernel also runs over empty lanes, so each gets a vehicle that makes sense.
Batch new_batch(const VehicleDesc& desc) {
    Batch batch{.wheels = std::vector<WheelState>(2 * desc.axles.size())};
    Constants& constants = batch.blueprint.edit().constants;
    constants.axles.resize(desc.axles.size());
    for (std::size_t lane = 0; lane < lane_count; ++lane) {
        compile(desc, constants, lane);
        compile_mass(mass_properties(desc), constants, lane);
        start(batch, lane);
    }
    return batch;
}

bool can_take(const Blueprint& blueprint, const VehicleDesc& desc) {
    return blueprint.count == 0 || blueprint.constants.axles.size() == desc.axles.size();
}

} // namespace

// The choice depends only on which slots are taken, so a saved world need not hold batches that are empty.
Slot Fleet::free_slot(const VehicleDesc& desc) {
    // From the back, where the room is while a fleet is being spawned.
    for (auto index = static_cast<std::uint32_t>(batches_.size()); index-- > 0;) {
        const Blueprint& blueprint = *batches_[index].blueprint;
        const auto lane = static_cast<std::uint32_t>(std::ranges::find_if(blueprint.occupants, is_empty) -
                                                     blueprint.occupants.begin());
        if (can_take(blueprint, desc) && lane != lane_count) {
            return {index, lane};
        }
    }
    return {static_cast<std::uint32_t>(batches_.size()), 0};
}

Slot Fleet::add(const VehicleDesc& desc, const TireFiles& tire_files, physics::BodyId body) {
    const Slot slot = free_slot(desc);
    add_at(slot, desc, tire_files, body);
    return slot;
}

bool Fleet::add_at(Slot slot, const VehicleDesc& desc, const TireFiles& tire_files, physics::BodyId body) {
    batches_.resize(std::max<std::size_t>(batches_.size(), slot.batch + 1));
    if (!can_take(*batches_[slot.batch].blueprint, desc) || !is_empty(occupant(slot))) {
        return false;
    }
    if (batches_[slot.batch].blueprint->count == 0) {
        batches_[slot.batch] = new_batch(desc);
    }
    Blueprint& blueprint = batches_[slot.batch].blueprint.edit();
    blueprint.occupants[slot.lane].body = body;
    blueprint.count = std::max<std::size_t>(blueprint.count, slot.lane + 1);
    tune(slot, desc, tire_files);
    start(batches_[slot.batch], slot.lane);
    return true;
}

void Fleet::remove(Slot slot) {
    Blueprint& blueprint = batches_[slot.batch].blueprint.edit();
    blueprint.occupants[slot.lane] = {};
    while (blueprint.count > 0 && is_empty(blueprint.occupants[blueprint.count - 1])) {
        --blueprint.count;
    }
    start(batches_[slot.batch], slot.lane);
    while (!batches_.empty() && batches_.back().blueprint->count == 0) {
        batches_.pop_back();
    }
}

void Fleet::tune(Slot slot, const VehicleDesc& desc, const TireFiles& tire_files) {
    Blueprint& blueprint = batches_[slot.batch].blueprint.edit();
    compile(desc, blueprint.constants, slot.lane);
    compile_tire_files(desc, tire_files, blueprint.constants, slot.lane);
    Occupant& occupant = blueprint.occupants[slot.lane];
    occupant.wheels = wheel_bounds(desc);
    occupant.overhang = overhang(occupant);
}

void Fleet::set_chassis(Slot slot, const MassProperties& mass, const Bounds& hull) {
    Blueprint& blueprint = batches_[slot.batch].blueprint.edit();
    compile_mass(mass, blueprint.constants, slot.lane);
    Occupant& occupant = blueprint.occupants[slot.lane];
    occupant.hull = hull;
    occupant.overhang = overhang(occupant);
}

Type Slot::table() {
    using T = Slot;
    return record<T>("", row<&T::batch>("batch"), row<&T::lane>("lane", {0, lane_count - 1}));
}

} // namespace crumple::vehicle
