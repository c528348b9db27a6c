// From a running world to plain values.
#include "world/stored.hpp"
#include "world/structures.hpp"
#include "world/vessels.hpp"

namespace crumple::world {
namespace {

StoredBody stored_body(const Simulation& sim, Index index) {
    const physics::BodyDef& def = sim.scene->def(index);
    const std::optional<deform::Lattice>& lattice = sim.object(index).scars.lattice;
    StoredBody body{sim.scene->progress(index), def.mass, lattice && lattice->solid() == def.colliders[0].solid};
    for (const physics::Collider& collider : def.colliders) {
        body.colliders.push_back(collider.pose);
    }
    body.ignored = def.ignored != physics::no_body ? std::optional(def.ignored) : std::nullopt;
    return body;
}

StoredVehicle stored_vehicle(const vehicle::Batch& batch, std::size_t lane) {
    StoredVehicle one;
    copy_lane(batch.state, lane, one.car, 0);
    for (const vehicle::WheelState& wheel : batch.wheels) {
        copy_lane(wheel, lane, one.wheels.emplace_back(), 0);
    }
    return one;
}

std::vector<float> listed(const soft::Column& column) { return {column.values().begin(), column.values().end()}; }

std::vector<Vec3> listed(const soft::Column3& column) {
    std::vector<Vec3> all(column.x.size());
    for (std::size_t i = 0; i < all.size(); ++i) {
        all[i] = column[i];
    }
    return all;
}

StoredStructure stored_structure(const soft::Awake& awake) {
    const soft::Body& body = awake.body;
    StoredStructure structure{.mass = body.truss->whole,
                              .origin = body.origin,
                              .position = listed(body.position),
                              .velocity = listed(body.velocity),
                              .frame = body.frame,
                              .plastic = body.plastic,
                              .damped = body.damped,
                              .shape = awake.shape.data(),
                              .shown = awake.shown,
                              .quiet_for = awake.quiet_for,
                              .pulse = awake.pulse,
                              .touching = awake.touching};
    std::ranges::transform(body.beams, structure.beams.begin(), [](const soft::Beams& beams) {
        return StoredBeams{listed(beams.rest), listed(beams.length), listed(beams.limit), listed(beams.whole)};
    });
    return structure;
}

/// What the state keeps in lists of its own, and not with the object.
void add_listed(const Simulation& sim, Index index, StoredEntity& entity) {
    const State& state = sim.state;
    if (sim.record(index).route) {
        entity.driver = std::ranges::lower_bound(state.drivers, index, {}, &Driver::index)->state;
    }
    if (const std::optional<vehicle::Slot> slot = sim.object(index).vehicle) {
        entity.vehicle = stored_vehicle(state.fleet[*slot], slot->lane);
        entity.seating.vehicle = slot;
    }
    if (state.traffic.has(index)) {
        entity.arcade = state.traffic[index];
        entity.seating.arcade = state.traffic.slot(index);
    }
    if (const Boat* boat = find_boat(sim, index)) {
        entity.vessel = {boat->mass, boat->state};
    }
    if (state.swamped.contains(index)) {
        entity.swamped = state.swamped.at(index);
    }
    if (const soft::Awake* awake = awake_structure(sim, index)) {
        entity.structure = stored_structure(*awake);
    }
    const auto hits = std::ranges::equal_range(state.episodes.open(), index, {}, &damage::Episode::body);
    entity.hits.assign(hits.begin(), hits.end());
    if (const auto debris = std::ranges::find(state.debris, index, &Debris::index); debris != state.debris.end()) {
        entity.debris = *debris;
        entity.seating.debris = static_cast<std::uint32_t>(debris - state.debris.begin());
    }
}

} // namespace

StoredScars stored(const Scars& scars) {
    return {scars.damage ? std::optional(*scars.damage) : std::nullopt,
            scars.lattice ? std::optional(scars.lattice->data()) : std::nullopt,
            scars.wreck ? std::optional(*scars.wreck) : std::nullopt};
}

StoredEntity stored(const Simulation& sim, Index index) {
    static_assert(member_count<State>() == 14 && member_count<Object>() == 11 && member_count<Scars>() == 4,
                  "a saved world has to hold the new member too");
    const Object& object = sim.object(index);
    StoredEntity entity{.generation = object.generation, .seating{.news = sim.scene->news(index)}};
    if (!object.record) {
        return entity;
    }
    entity.name = object.record->name;
    entity.components = object.record->components;
    entity.content = object.record->content;
    entity.lost_wheel = object.record->lost_wheel;
    entity.replica = object.is_replica ? std::optional(object.scars.lead) : std::nullopt;
    entity.body = sim.scene->has_body(index) ? std::optional(stored_body(sim, index)) : std::nullopt;
    entity.pose = object.pose;
    entity.joint = sim.scene->has_joint(index) ? std::optional(sim.scene->joint(index)) : std::nullopt;
    entity.scars = stored(object.scars);
    entity.next_yield = object.next_yield;
    entity.mount = object.mount;
    entity.lost_wheels = object.lost_wheels;
    add_listed(sim, index, entity);
    return entity;
}

StoredWorld stored(const State& state) { return {state.config, state.frame, state.time, state.traffic.touching}; }

} // namespace crumple::world
