#include "world/fields.hpp"
#include "world/state.hpp"

namespace crumple::world {
namespace {

static_assert(sizeof(Mount) == 40 && sizeof(Debris) == 32 && sizeof(damage::Episode) == 100 &&
                  sizeof(driver::State) == 32,
              "these are hashed as bytes, so they must have no padding");

void hash_object(const Object& object, const vehicle::Fleet& fleet, Hasher& hasher) {
    hasher.add(object.generation);
    if (!object.record) {
        return;
    }
    hasher.add(object.record->hash);
    hasher.add(object.pose);
    if (object.vehicle) {
        vehicle::hash(fleet[*object.vehicle], object.vehicle->lane, hasher);
    }
    if (object.joint) {
        hasher.add(std::array{object.joint->frame_a, object.joint->frame_b});
    }
    hash(object.scars, hasher);
    if (object.is_replica) {
        hasher.add(object.scars.lead);
    }
    hasher.add(object.next_yield);
    if (object.mount) {
        hasher.add(*object.mount);
    }
    hasher.add_all(object.lost_wheels);
}

} // namespace

void hash(const Scars& scars, Hasher& hasher) {
    if (scars.damage) {
        hasher.add(hash_of(*scars.damage));
    }
    if (scars.lattice) {
        scars.lattice->hash(hasher);
    }
    if (scars.wreck) {
        soft::hash(*scars.wreck, hasher);
    }
}

std::uint64_t hash(const State& state, const physics::Scene& scene) {
    Hasher hasher;
    hasher.add(hash_of(state.config));
    hasher.add(state.frame);
    hasher.add(state.time);
    for (const Object& object : state.registry->objects) {
        hash_object(object, state.fleet, hasher);
    }
    state.traffic.hash(hasher);
    state.episodes.hash(hasher);
    hasher.add_all(state.debris);
    for (const Driver& driver : state.drivers) {
        hasher.add(driver.state);
    }
    for (const soft::Awake& structure : state.awake) {
        soft::hash(structure, hasher);
    }
    for (const Boat& boat : state.boats) {
        hasher.add(boat.mass);
        vessel::hash(boat.state, hasher);
    }
    for (const auto& [index, share] : state.swamped) {
        hasher.add(index);
        hasher.add(share);
    }
    scene.hash(hasher);
    return hasher.value();
}

} // namespace crumple::world
