#include "models/vehicle/fleet.hpp"

namespace crumple::vehicle {
namespace {

bool is_empty(const LaneBody& lane_body) { return lane_body.body == physics::no_body; }

void update_overhang(BatchSetup& setup, std::size_t lane) {
    const Bounds hull = setup.hull[lane];
    const Bounds wheels = setup.wheel_bounds[lane];
    setup.lane_bodies[lane].overhang = length(max(max(hull.min - wheels.min, wheels.max - hull.max), {}));
}

/// The kernel also runs over empty lanes, so each is filled with a valid vehicle.
Batch new_batch(const VehicleDesc& desc) {
    Batch batch{.wheels = std::vector<WheelState>(2 * desc.axles.size())};
    Constants& constants = batch.setup.edit().constants;
    constants.axles.resize(desc.axles.size());
    for (std::size_t lane = 0; lane < lane_count; ++lane) {
        compile(desc, constants, lane);
        compile_mass(mass_properties(desc), constants, lane);
        start(batch, lane);
    }
    return batch;
}

bool can_take(const BatchSetup& setup, const VehicleDesc& desc) {
    return setup.count == 0 || setup.constants.axles.size() == desc.axles.size();
}

} // namespace

// The choice depends only on which slots are taken, so a saved world need not hold batches that are empty.
Slot Fleet::free_slot(const VehicleDesc& desc) {
    // Search from the back, where the free slots are while a fleet is being spawned.
    for (auto index = static_cast<std::uint32_t>(batches_.size()); index-- > 0;) {
        const BatchSetup& setup = *batches_[index].setup;
        const auto lane =
            static_cast<std::uint32_t>(std::ranges::find_if(setup.lane_bodies, is_empty) - setup.lane_bodies.begin());
        if (can_take(setup, desc) && lane != lane_count) {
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
    if (!can_take(*batches_[slot.batch].setup, desc) || !is_empty(lane_body(slot))) {
        return false;
    }
    if (batches_[slot.batch].setup->count == 0) {
        batches_[slot.batch] = new_batch(desc);
    }
    BatchSetup& setup = batches_[slot.batch].setup.edit();
    setup.lane_bodies[slot.lane].body = body;
    setup.count = std::max<std::size_t>(setup.count, slot.lane + 1);
    tune(slot, desc, tire_files);
    start(batches_[slot.batch], slot.lane);
    return true;
}

void Fleet::remove(Slot slot) {
    BatchSetup& setup = batches_[slot.batch].setup.edit();
    setup.lane_bodies[slot.lane] = {};
    while (setup.count > 0 && is_empty(setup.lane_bodies[setup.count - 1])) {
        --setup.count;
    }
    start(batches_[slot.batch], slot.lane);
    while (!batches_.empty() && batches_.back().setup->count == 0) {
        batches_.pop_back();
    }
}

void Fleet::tune(Slot slot, const VehicleDesc& desc, const TireFiles& tire_files) {
    BatchSetup& setup = batches_[slot.batch].setup.edit();
    compile(desc, setup.constants, slot.lane);
    compile_tire_files(desc, tire_files, setup.constants, slot.lane);
    setup.wheel_bounds.set(slot.lane, wheel_bounds(desc));
    update_overhang(setup, slot.lane);
    batches_[slot.batch].disturb(slot.lane);
}

void Fleet::set_chassis(Slot slot, const MassProperties& mass, const Bounds& hull, const physics::Filter& filter) {
    BatchSetup& setup = batches_[slot.batch].setup.edit();
    compile_mass(mass, setup.constants, slot.lane);
    setup.hull.set(slot.lane, hull);
    setup.lane_bodies[slot.lane].filter = filter;
    update_overhang(setup, slot.lane);
    batches_[slot.batch].disturb(slot.lane);
}

void Fleet::forget_ground(physics::BodyId body) {
    const auto number = static_cast<float>(body + 1);
    for (Batch& batch : batches_) {
        for (WheelState& wheel : batch.wheels) {
            for (float& each : wheel.ground.body.values) {
                each = each == number ? 0 : each;
            }
        }
    }
}

Type Slot::table() {
    using T = Slot;
    return record<T>("", row<&T::batch>("batch"), row<&T::lane>("lane", {0, lane_count - 1}));
}

} // namespace crumple::vehicle
