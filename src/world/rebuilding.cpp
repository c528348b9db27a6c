#include "world/rebuilding.hpp"

#include "core/error.hpp"
#include "world/bodies.hpp"
#include "world/cutouts.hpp"
#include "world/debris.hpp"
#include "world/stored_checks.hpp"
#include "world/structures.hpp"
#include "world/traffic.hpp"

namespace crumple::world {
namespace {

Result<soft::Awake> awake_from(const StoredStructure& stored, Index index, const Record& record) {
    CRUMPLE_TRY_ASSIGN(const deform::Lattice shape,
                       within("shape", deform::Lattice::from(stored.shape, record.pieces)));
    CRUMPLE_TRY(expect(shape.grid().nodes == record.recipe->layout->grid.nodes, "shape"));
    soft::Body body = soft::make_body(soft::build_truss(record.recipe, stored.mass), stored.frame, shape.offsets(), {});
    body.origin = stored.origin;
    body.plastic = stored.plastic;
    body.damped = stored.damped;
    for (std::size_t node = 0; node < stored.position.size(); ++node) {
        body.position.set(node, stored.position[node]);
        body.velocity.set(node, stored.velocity[node]);
    }
    for (std::size_t i = 0; i < body.beams.size(); ++i) {
        std::ranges::copy(stored.beams[i].rest, body.beams[i].rest.data());
        std::ranges::copy(stored.beams[i].length, body.beams[i].length.data());
        std::ranges::copy(stored.beams[i].limit, body.beams[i].limit.data());
        std::ranges::copy(stored.beams[i].whole, body.beams[i].whole.data());
    }
    return soft::Awake{index, std::move(body), shape, stored.shown, stored.quiet_for, stored.pulse, stored.touching};
}

Status seat_vehicle(Simulation& sim, Index index, const StoredVehicle& stored, vehicle::Slot slot) {
    const Record& record = sim.record(index);
    CRUMPLE_TRY(expect(sim.state.fleet.add_at(slot, *record.vehicle(), record.tire_files, index), "seating.vehicle"));
    vehicle::Batch& batch = sim.state.fleet[slot];
    copy_lane(stored.car, 0, batch.state, slot.lane);
    for (std::size_t i = 0; i < batch.wheels.size(); ++i) {
        copy_lane(stored.wheels[i], 0, batch.wheels[i], slot.lane);
    }
    sim.edit(index).vehicle = slot;
    return {};
}

Result<RecordPtr> record_of(Simulation& sim, const StoredEntity& entity) {
    CRUMPLE_TRY_ASSIGN(RecordPtr record,
                       within("components", make_record_in(sim, entity.name, *entity.components, {})));
    if (!entity.lost_wheel) {
        return record;
    }
    CRUMPLE_TRY(expect(entity.debris && record->components.body && !record->components.joint && !record->pieces &&
                           !record->damage && !record->design && !entity.vehicle && !entity.arcade,
                       "lost_wheel"));
    return as_lost_wheel(sim, *record, entity.debris->source, *entity.lost_wheel);
}

} // namespace

Rebuilder::Rebuilder(Simulation& sim, const StoredWorld& world, std::size_t entities) : sim_(&sim), news_(entities) {
    sim.state = {world.config, world.frame, world.time};
    sim.state.traffic.touching = world.touching;
    sim.state.registry.edit().objects.resize(entities);
    configure_scene(sim);
}

Status Rebuilder::add(Index index, StoredEntity entity) {
    sim_->edit(index).generation = entity.generation;
    news_[index] = entity.seating.news;
    if (!entity.components) {
        sim_->state.registry.edit().vacant.insert(index);
    } else if (entity.components->part || entity.lost_wheel) {
        dependants_.emplace(index, std::move(entity));
    } else {
        return within(entity.name, admit(index, entity));
    }
    return {};
}

Status Rebuilder::admit(Index index, const StoredEntity& entity) {
    Simulation& sim = *sim_;
    CRUMPLE_TRY(expect(entity.generation > 0 && sim.state.names.edit().emplace(entity.name, index).second, "name"));
    CRUMPLE_TRY_ASSIGN(const RecordPtr record, record_of(sim, entity));
    Object& object = sim.edit(index);
    object.record = record;
    CRUMPLE_TRY(check_fits(sim, index, entity));
    CRUMPLE_TRY_ASSIGN(object.scars, within("scars", scars_from(entity.scars, *record)));
    object.scars.lead = entity.replica.value_or(0);
    object.is_replica = entity.replica.has_value();
    object.pose = entity.pose;
    object.next_yield = entity.next_yield;
    object.mount = entity.mount;
    object.lost_wheels = entity.lost_wheels;
    if (entity.mount) {
        sim.edit(entity.mount->carrier).parts.push_back(index);
    }
    if (entity.body) {
        bodies_.emplace(index, *entity.body);
    }
    if (entity.joint) {
        joints_.emplace(index, *entity.joint);
    }
    if (entity.debris) {
        debris_.emplace(entity.seating.debris, *entity.debris);
    }
    for (const damage::Episode& hit : entity.hits) {
        sim.state.episodes.reopen(hit);
    }
    return admit_models(index, entity);
}

// No part has any of these, so they come in order of index.
Status Rebuilder::admit_models(Index index, const StoredEntity& entity) {
    State& state = sim_->state;
    const Record& record = sim_->record(index);
    if (entity.driver) {
        state.drivers.push_back({index, *entity.driver});
    }
    if (entity.arcade) {
        arcade_cars_.emplace(entity.seating.arcade, std::pair(index, *entity.arcade));
    } else {
        enlist(*sim_, index);
    }
    if (entity.vessel) {
        state.boats.push_back({index, entity.vessel->mass, record.design, entity.vessel->state});
    }
    if (entity.swamped) {
        state.swamped.emplace(index, *entity.swamped);
    }
    restart_structure(*sim_, index);
    if (entity.structure) {
        CRUMPLE_TRY_ASSIGN(soft::Awake awake, within("structure", awake_from(*entity.structure, index, record)));
        state.awake.push_back(std::move(awake));
    }
    return entity.vehicle ? seat_vehicle(*sim_, index, *entity.vehicle, *entity.seating.vehicle) : Status();
}

Status Rebuilder::add_body(Index index, const StoredBody& body) {
    Simulation& sim = *sim_;
    const Object& object = sim.object(index);
    CRUMPLE_TRY(expect(!body.bent || (object.scars.lattice && !object.mount), "body.bent"));
    physics::BodyDef def = object.mount ? *object.record->body : assembled_def(sim, index, body.bent);
    CRUMPLE_TRY(expect(def.colliders.size() == body.colliders.size(), "body.colliders"));
    for (std::size_t i = 0; i < def.colliders.size(); ++i) {
        def.colliders[i].pose = body.colliders[i];
    }
    def.mass = body.mass;
    def.ignored = body.ignored.value_or(physics::no_body);
    def.ghost = awake_structure(sim, index) != nullptr;
    sim.scene->add_body(index, def, {body.progress.center});
    fit_vehicle(sim, index, def);
    return {};
}

Status Rebuilder::add_joint(Index index, const physics::JointDef& joint) {
    Simulation& sim = *sim_;
    CRUMPLE_TRY(expect(joint.b == physics::no_body || (joint.b != index && sim.scene->has_body(joint.b)), "joint.b"));
    sim.scene->add_joint(index, joint);
    if (sim.record(index).components.joint) {
        sim.edit(index).joint = joint;
        sim.state.registry.edit().jointed.push_back(index);
    }
    return {};
}

Status Rebuilder::finish() {
    Simulation& sim = *sim_;
    for (const auto& [index, entity] : dependants_) {
        CRUMPLE_TRY(within(entity.name, admit(index, entity)));
    }
    for (const auto& [place, car] : arcade_cars_) {
        enlist(sim, car.first);
        sim.state.traffic[car.first] = car.second;
    }
    for (const auto& [place, debris] : debris_) {
        sim.state.debris.push_back(debris);
    }
    for (const auto& [index, body] : bodies_) {
        CRUMPLE_TRY(within(sim.record(index).name, add_body(index, body)));
    }
    for (const auto& [index, joint] : joints_) {
        CRUMPLE_TRY(within(sim.record(index).name, add_joint(index, joint)));
    }
    // Last, since each new body and joint wakes those around it.
    for (const auto& [index, body] : bodies_) {
        sim.scene->resume(index, body.progress);
    }
    sim.scene->set_news(news_);
    return {};
}

} // namespace crumple::world
