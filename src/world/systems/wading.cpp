#include "world/systems/wading.hpp"

#include "world/state_table.hpp"

namespace crumple::world {
namespace {

template <class T> Status finish_loading_wet(const std::optional<T>& wet, Index index, const Registry& entities) {
    return expect(!wet || entities.def(index).vehicle() != nullptr);
}

} // namespace

StateTable WadingStore::table() {
    return state_table<WadingStore>(per_entity<&WadingStore::swamped, finish_loading_wet<float>>("swamped"),
                                    per_entity<&WadingStore::intakes, finish_loading_wet<vessel::Intake>>("intake"));
}

void Wading::wade(Index index, const vessel::Surroundings& around) {
    const float before = store.swamped.get(index).value_or(0);
    float swamped = before;
    const std::optional<vessel::Twist> change = vessel::wade(entities.def(index).hull, scene.def(index).mass,
                                                             scene.motion(index), swamped, around, globals.dt());
    if (swamped == 0) {
        store.swamped.erase(index);
    } else if (swamped != before) {
        store.swamped.put(index, swamped);
        scene.wake(index);
    }
    if (change && scene.is_awake(index)) {
        scene.add_velocity(index, change->linear, change->angular);
    }
}

void Wading::breathe(Index index, const vessel::Sea& sea) {
    const EntityDef& def = entities.def(index);
    if (def.vehicle()->engine.kind != EngineKind::combustion) {
        store.intakes.erase(index);
        return;
    }
    const Vec3 place =
        def.damage ? *def.damage->engine_zone_center : center(def.hull) + Vec3{0, 0, 0.75f * half_extents(def.hull).z};
    vessel::Intake intake = store.intakes.get(index).value_or(vessel::Intake{});
    const bool was_stalled = intake.is_stalled != 0;
    intake.breathe(sea.depth(scene.motion(index).pose * place) > 0, globals.dt());
    store.intakes.set(index, intake.water > 0 ? std::optional(intake) : std::nullopt);
    if ((intake.is_stalled != 0) != was_stalled) {
        cars.apply_damage_effects(index);
        scene.wake(index);
    }
    if (intake.is_stalled != 0) {
        const vehicle::Slot slot = *vehicles.slots[index];
        vehicles.fleet[slot].state.power_scale[slot.lane] = 0;
    }
}

void Wading::step() {
    const bool has_water = vessels.has_water();
    if (!has_water && store.intakes.size() == 0) {
        return;
    }
    vessel::Surroundings around = vessels.water.surroundings();
    // An engine still has to dry out when the water has gone.
    around.sea.level = has_water ? around.sea.level : std::numeric_limits<float>::lowest();
    const float crest = around.sea.level + around.sea.reach();
    for (const vehicle::Batch& batch : vehicles.fleet.batches()) {
        for (const vehicle::LaneBody& lane_body : batch.setup->lane_bodies) {
            const Index index = lane_body.body;
            if (index != physics::no_body &&
                (scene.bounds(index).min.y < crest || store.swamped.contains(index) || store.intakes.contains(index))) {
                wade(index, around);
                breathe(index, around.sea);
            }
        }
    }
}

} // namespace crumple::world
