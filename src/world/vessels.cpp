#include "world/vessels.hpp"

#include "core/error.hpp"
#include "vessel/hydrostatics.hpp"
#include "vessel/orders.hpp"
#include "world/bodies.hpp"
#include "world/water.hpp"

namespace crumple::world {
namespace {

constexpr std::size_t vessels_per_task = 16;

/// A body's mass is costly to change, so it may lag by this share while water is on the move.
constexpr float mass_lag = 0.01f;

auto place_of(auto& boats, Index index) { return std::ranges::lower_bound(boats, index, {}, &Boat::index); }

auto* boat_in(auto& boats, Index index) {
    const auto place = place_of(boats, index);
    return place != boats.end() && place->index == index ? &*place : nullptr;
}

} // namespace

Status design_vessel(Record& record, Library& library, Hasher& hasher) {
    const Components& has = record.components;
    if (has.vehicle || has.part) {
        return fail(ErrorCode::component, "Vessel", "cannot go with {}", has.vehicle ? "Vehicle" : "DetachablePart");
    }
    if (has.soft_body) {
        return fail(ErrorCode::component, "Vessel",
                    "cannot go with SoftBody; dent it with VehicleDamage or Deformation");
    }
    if (has.body && (has.body->kind != BodyKind::dynamic || has.body->sensor)) {
        return fail(ErrorCode::component, "Body", "must be Dynamic, and no sensor, to go with Vessel");
    }
    CRUMPLE_TRY_ASSIGN(vessel::HullPtr hull, within("Vessel.hull", library.hull(has.vessel->hull, record.scale())));
    hasher.add(hull->hash);
    record.design = make_design(*has.vessel, std::move(hull));
    return {};
}

Boat* find_boat(Simulation& sim, Index index) { return boat_in(sim.state.boats, index); }
const Boat* find_boat(const Simulation& sim, Index index) { return boat_in(sim.state.boats, index); }

void launch(Simulation& sim, Index index, const Pose& pose) {
    if (const vessel::DesignPtr& design = sim.record(index).design) {
        sim.state.boats.insert(place_of(sim.state.boats, index), {index, 0, design, initial_state(*design, pose)});
    }
}

void scrap(Simulation& sim, Index index) {
    if (find_boat(sim, index) != nullptr) {
        sim.state.boats.erase(place_of(sim.state.boats, index));
    }
    sim.state.swamped.erase(index);
}

physics::BodyDef with_water_aboard(Simulation& sim, Index index, physics::BodyDef dry) {
    if (Boat* boat = find_boat(sim, index)) {
        const Quat rotation = sim.scene->has_body(index) ? sim.scene->motion(index).pose.rotation : Quat{};
        boat->state.dry = dry.mass;
        dry.mass = loaded(*boat->design, boat->state, inverse(rotation) * Vec3{0, 1, 0}, surroundings(sim));
    }
    return dry;
}

void forget_wake(Simulation& sim, Index index) {
    if (Boat* boat = find_boat(sim, index)) {
        boat->state.wake = {};
    }
}

void tear_hull(Simulation& sim, Index index, const damage::Strike& strike, const Impact& dent, Entity other) {
    if (Boat* boat = find_boat(sim, index)) {
        // A blow from the side splits the plating downwards as far as the dent reaches, and water finds the foot.
        const Bounds& hull = boat->design->hull->bounds;
        const float bilge = mix(hull.min.y, hull.max.y, 0.1f);
        const float split = dent.radius * (1 - std::abs(strike.direction.y));
        const Vec3 foot = strike.point - Vec3{0, std::clamp(strike.point.y - bilge, 0.0f, std::max(split, 0.0f)), 0};
        tear_open(*boat->design, boat->state, foot, dent.radius * dent.depth, sim.scene->motion(index).pose,
                  {.frame = sim.state.frame, .entity = sim.entity(index), .other = other}, sim.events);
    }
}

void bail_out(Simulation& sim, Index index) {
    if (Boat* boat = find_boat(sim, index)) {
        salvage(*boat->design, boat->state);
    }
    sim.state.swamped.erase(index);
}

void float_vessels(Simulation& sim) {
    const std::span<Boat> boats = sim.state.boats;
    sim.outcomes.resize(boats.size());
    if (boats.empty()) {
        return;
    }
    const vessel::Surroundings around = surroundings(sim);
    sim.jobs.for_each_run(boats.size(), vessels_per_task, [&](std::size_t first, std::size_t end) {
        for (std::size_t i = first; i < end; ++i) {
            Boat& boat = boats[i];
            sim.outcomes[i] = advance(*boat.design, boat.state, sim.scene->def(boat.index).mass,
                                      sim.scene->motion(boat.index), around, sim.dt());
        }
    });
}

void push_vessels(Simulation& sim) {
    // A vessel has counted its own weight, and the scene is about to add gravity as it does to every body.
    const Vec3 fall = sim.state.config.gravity * sim.dt();
    for (std::size_t i = 0; i < sim.outcomes.size(); ++i) {
        Boat& boat = sim.state.boats[i];
        const vessel::Outcome& outcome = sim.outcomes[i];
        sim.scene->wake(boat.index);
        sim.scene->add_velocity(boat.index, outcome.change.linear - fall, outcome.change.angular);

        const bool is_steady = std::exchange(boat.mass, outcome.mass.mass) == outcome.mass.mass;
        if (std::abs(boat.mass - sim.scene->def(boat.index).mass.mass) > (is_steady ? 0 : mass_lag * boat.mass)) {
            refit_body(sim, boat.index);
        }
        if (outcome.new_conditions != 0 || outcome.newly_flooded != 0) {
            report(outcome, {.frame = sim.state.frame + 1, .entity = sim.entity(boat.index)}, sim.events);
        }
    }
}

} // namespace crumple::world
