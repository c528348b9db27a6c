#include "world/systems/wading.hpp"

#include "models/vessel/wading.hpp"
#include "world/state_table.hpp"

namespace crumple::world {
namespace {

Status finish_loading_swamped(const std::optional<float>& swamped, Index index, const Registry& entities) {
    return expect(!swamped || entities.def(index).vehicle() != nullptr);
}

} // namespace

StateTable WadingStore::table() {
    return state_table<WadingStore>(per_entity<&WadingStore::swamped, finish_loading_swamped>("swamped"));
}

void Wading::wade(Index index, const vessel::Surroundings& around) {
    const float before = store.swamped.get(index).value_or(0);
    float swamped = before;
    const std::optional<vessel::Twist> change = vessel::wade(entities.def(index).hull, scene.def(index).mass,
                                                             scene.motion(index), swamped, around, globals.dt());
    if (swamped == 0) {
        drain(index);
    } else if (swamped != before) {
        store.swamped.put(index, swamped);
        scene.wake(index);
    }
    if (change && scene.is_awake(index)) {
        scene.add_velocity(index, change->linear, change->angular);
    }
}

void Wading::step() {
    if (!vessels.has_water()) {
        return;
    }
    const vessel::Surroundings around = vessels.water.surroundings();
    const float crest = around.sea.level + around.sea.reach();
    for (const vehicle::Batch& batch : vehicles.fleet.batches()) {
        for (const vehicle::LaneBody& lane_body : batch.setup->lane_bodies) {
            const Index index = lane_body.body;
            if (index != physics::no_body && (scene.bounds(index).min.y < crest || store.swamped.contains(index))) {
                wade(index, around);
            }
        }
    }
}

} // namespace crumple::world
