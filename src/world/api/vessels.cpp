// A world's calls about vessels and water.
#include "core/error.hpp"
#include "core/fields.hpp"
#include "models/vessel/flow.hpp"
#include "models/vessel/hydrostatics.hpp"
#include "models/vessel/orders.hpp"
#include "models/vessel/readouts.hpp"
#include "world/api/arguments.hpp"
#include "world/simulation.hpp"

namespace crumple {
namespace {

Result<world::VesselBody*> resolve_vessel(world::Simulation& sim, Entity entity) {
    CRUMPLE_TRY_ASSIGN(const world::Index index, sim.entities.resolve(entity));
    world::VesselBody* body = sim.state.vessels.bodies.find(index);
    if (body == nullptr) {
        return fail(ErrorCode::component, "", "'{}' has no Vessel", sim.entities.def(index).name);
    }
    return body;
}

} // namespace

Status World::order(Entity vessel, const VesselOrder& order) {
    const FloatMode mode;
    world::Simulation& sim = *simulation_;
    CRUMPLE_TRY_ASSIGN(world::VesselBody* const body, resolve_vessel(sim, vessel));
    const Pose pose = sim.scene->motion(vessel.index).pose;
    const Vec3 up = inverse(pose.rotation) * Vec3{0, 1, 0};
    CRUMPLE_TRY(apply_order(*body->design, body->state, order, pose,
                            loaded(*body->design, body->state, up, sim.water.surroundings()).center,
                            {.frame = sim.globals.frame, .entity = vessel}, sim.events.list));
    sim.scene->wake(vessel.index);
    return {};
}

Result<VesselInfo> World::vessel_info(Entity vessel) const {
    const FloatMode mode;
    CRUMPLE_TRY_ASSIGN(const world::VesselBody* const body, resolve_vessel(*simulation_, vessel));
    return info(*body->design, body->state, simulation_->scene->motion(vessel.index).pose,
                simulation_->water.surroundings());
}

Result<std::vector<float>> World::righting_arms(Entity vessel, std::span<const float> heels) const {
    const FloatMode mode;
    CRUMPLE_TRY_ASSIGN(const world::VesselBody* const body, resolve_vessel(*simulation_, vessel));
    return vessel::righting_arms(*body->design, body->state, simulation_->water.surroundings(), heels);
}

Result<std::vector<PolarPoint>> World::sail_polar(Entity vessel, float wind_speed,
                                                  std::span<const float> angles) const {
    const FloatMode mode;
    CRUMPLE_TRY_ASSIGN(const world::VesselBody* const body, resolve_vessel(*simulation_, vessel));
    return vessel::sail_polar(*body->design, body->state, simulation_->water.surroundings(), wind_speed, angles);
}

void World::set_water_surface(WaterSurface surface) { simulation_->water.host_surface = std::move(surface); }

void World::set_water_velocity(WaterVelocity velocity) { simulation_->water.host_velocity = std::move(velocity); }

Result<Vec3> World::water_velocity(Vec3 position) const {
    const FloatMode mode;
    CRUMPLE_TRY(world::check_range("position", position, coordinate));
    return vessel::flow_at({position}, simulation_->water.surroundings()).velocity.linear;
}

Result<float> World::water_height(float x, float z) const {
    const FloatMode mode;
    CRUMPLE_TRY(world::check_range("x", x, coordinate));
    CRUMPLE_TRY(world::check_range("z", z, coordinate));
    return simulation_->water.surroundings().sea.height(x, z);
}

} // namespace crumple
