#include "world/systems/vehicles.hpp"

#include "world/state_table.hpp"

namespace crumple::world {
namespace {

/// Only the first lane is used.
struct OneVehicle {
    vehicle::CarState car;
    std::vector<vehicle::WheelState> wheels;

    static Type table() {
        return record<OneVehicle>("", row<&OneVehicle::car>("car"), row<&OneVehicle::wheels>("wheels"));
    }
};

std::optional<OneVehicle> save_vehicle(const VehicleStore& store, Index index) {
    std::optional<OneVehicle> one;
    if (const std::optional<vehicle::Slot> slot = store.slots[index]) {
        // A binding, so that a new member does not compile until it is saved.
        const auto& [setup, car, wheels, resting] = store.fleet[*slot];
        copy_lane(car, slot->lane, one.emplace().car, 0);
        for (const vehicle::WheelState& wheel : wheels) {
            copy_lane(wheel, slot->lane, one->wheels.emplace_back(), 0);
        }
    }
    return one;
}

Status load_vehicle(VehicleStore& store, Index index, const std::optional<OneVehicle>& one, const Registry& entities) {
    const EntityDef& def = entities.def(index);
    const std::optional<vehicle::Slot> slot = store.slots[index];
    if (def.vehicle() == nullptr) {
        return expect(!one && !slot);
    }
    CRUMPLE_TRY(
        expect(one && one->wheels.size() == 2 * def.vehicle()->axles.size() && slot && slot->batch < entities.size()));
    CRUMPLE_TRY(expect(store.fleet.add_at(*slot, *def.vehicle(), def.tire_files, index)));
    vehicle::Batch& batch = store.fleet[*slot];
    copy_lane(one->car, 0, batch.state, slot->lane);
    for (std::size_t i = 0; i < batch.wheels.size(); ++i) {
        copy_lane(one->wheels[i], 0, batch.wheels[i], slot->lane);
    }
    return {};
}

void hash_vehicles(const VehicleStore& store, Index, Hasher& hasher) {
    for (Index index = 0; index < store.slots.size(); ++index) {
        if (const std::optional<vehicle::Slot> slot = store.slots[index]) {
            vehicle::hash(store.fleet[*slot], slot->lane, hasher);
        }
    }
}

} // namespace

StateTable VehicleStore::table() {
    using T = VehicleStore;
    return state_table<T>(layout<&T::slots>("vehicle"), custom<save_vehicle, load_vehicle, hash_vehicles>("vehicle"));
}

void Vehicles::add(Index index) {
    if (const EntityDef& def = entities.def(index); def.vehicle() != nullptr) {
        store.slots.set(index, store.fleet.add(*def.vehicle(), def.tire_files, index));
    }
}

void Vehicles::remove(Index index) {
    if (has(index)) {
        wake_supports(index);
        store.fleet.remove(slot(index));
        store.slots.erase(index);
    }
}

void Vehicles::tune(Index index) {
    store.fleet.tune(slot(index), *entities.def(index).vehicle(), entities.def(index).tire_files);
    scene.wake(index);
}

void Vehicles::fit(Index index, const physics::BodyDef& body) {
    if (has(index)) {
        Bounds hull;
        for (const physics::Collider& collider : body.colliders) {
            hull = merged(hull, to_affine(collider.pose) * physics::bounds(*collider.solid));
        }
        store.fleet.set_chassis(slot(index), body.mass, hull, filter_of(body));
    }
}

void Vehicles::restart(Index index) {
    if (has(index)) {
        vehicle::start(batch(index), slot(index).lane);
    }
}

void Vehicles::resettle(Index index) {
    if (has(index)) {
        vehicle::resettle(batch(index), slot(index).lane);
    }
}

void Vehicles::match_wheels(Index index, const physics::Motion& motion) {
    if (has(index)) {
        const Quat to_chassis = inverse(motion.pose.rotation);
        vehicle::match_velocity(batch(index), slot(index).lane, to_chassis * motion.linear_velocity,
                                to_chassis * motion.angular_velocity);
    }
}

void Vehicles::wake_supports(Index index) {
    if (!has(index)) {
        return;
    }
    constexpr float reach = 0.05f; // m, to either side of the contact
    const std::uint32_t lane = slot(index).lane;
    for (const vehicle::WheelState& wheel : batch(index).wheels) {
        const Vec3 normal = wheel.ground.normal[lane];
        const Ray ray{wheel.contact_point[lane] + normal * reach, -normal, 2 * reach};
        if (const auto hit =
                wheel.ground.mobility[lane] > 0 ? scene.cast_ray(ray, {filter_of(scene.def(index))}) : std::nullopt) {
            scene.wake(hit->body);
        }
    }
}

void Vehicles::note_impulse(Index index, const physics::Motion& before) {
    if (has(index)) {
        expect_slip(index, index, before);
    }
    note_deck_change(index, before);
}

void Vehicles::note_deck_change(Index deck, const physics::Motion& before) {
    constexpr float tallest_wheel = 2; // m
    if (store.fleet.batches().empty() || scene.def(deck).kind != BodyKind::dynamic) {
        return;
    }
    thread_local std::vector<physics::BodyId> near;
    near.clear();
    scene.find_moving(grown(scene.bounds(deck), tallest_wheel), {{~0U}}, near);
    for (const Index index : near) {
        if (index != deck && has(index)) {
            expect_slip(index, deck, before);
        }
    }
}

void Vehicles::expect_slip(Index vehicle, Index changed, const physics::Motion& before) {
    const std::uint32_t lane = slot(vehicle).lane;
    const Vec3 center = before.pose * scene.def(changed).mass.center;
    const Vec3 linear = scene.motion(changed).linear_velocity - before.linear_velocity;
    const Vec3 angular = scene.motion(changed).angular_velocity - before.angular_velocity;
    for (vehicle::WheelState& wheel : batch(vehicle).wheels) {
        if (changed == vehicle || wheel.ground.body[lane] == static_cast<float>(changed + 1)) {
            const Vec3 change = linear + cross(angular, wheel.contact_point[lane] - center);
            vehicle::add_expected_slip(wheel, lane, scene.motion(vehicle).pose.rotation,
                                       changed == vehicle ? -change : change);
        }
    }
}

void Vehicles::tow(Index trailer, std::optional<Index> tractor) {
    const float brake = tractor ? batch(*tractor).state.applied_brake[slot(*tractor).lane] : 0;
    const float handbrake = tractor ? batch(*tractor).state.applied_handbrake[slot(*tractor).lane] : 0;
    vehicle::set_towed_brakes(batch(trailer), slot(trailer).lane, brake, handbrake);
}

void Vehicles::find_neighbours() { scene.find_neighbours(stepper.overhangs(store.fleet), globals.dt()); }

void Vehicles::step(vehicle::HostGround* host_ground) {
    stepper.step(
        store.fleet, scene,
        {globals.dt(), globals.config.gravity, globals.config.wind, vehicle::SurfaceTable(globals.config.surfaces)},
        jobs, host_ground);
}

} // namespace crumple::world
