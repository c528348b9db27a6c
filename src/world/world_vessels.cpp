// A world's calls about vessels and water.
#include "core/error.hpp"
#include "core/fields.hpp"
#include "vessel/hydrostatics.hpp"
#include "vessel/orders.hpp"
#include "vessel/readouts.hpp"
#include "world/vessels.hpp"
#include "world/water.hpp"

namespace crumple {
namespace {

Result<world::Boat*> resolve_boat(world::Simulation& sim, Entity entity) {
    CRUMPLE_TRY_ASSIGN(const world::Index index, resolve(sim, entity));
    world::Boat* boat = find_boat(sim, index);
    if (boat == nullptr) {
        return fail(ErrorCode::component, "", "'{}' has no Vessel", sim.record(index).name);
    }
    return boat;
}

} // namespace

Status World::order(Entity vessel, const VesselOrder& order) {
    const FloatMode mode;
    world::Simulation& sim = *simulation_;
    CRUMPLE_TRY_ASSIGN(world::Boat* const boat, resolve_boat(sim, vessel));
    const Pose pose = sim.scene->motion(boat->index).pose;
    const Vec3 up = inverse(pose.rotation) * Vec3{0, 1, 0};
    return obey(*boat->design, boat->state, order, pose,
                loaded(*boat->design, boat->state, up, surroundings(sim)).center,
                {.frame = sim.state.frame, .entity = vessel}, sim.events);
}

Result<VesselInfo> World::vessel_info(Entity vessel) const {
    const FloatMode mode;
    CRUMPLE_TRY_ASSIGN(const world::Boat* const boat, resolve_boat(*simulation_, vessel));
    return info(*boat->design, boat->state, simulation_->scene->motion(boat->index).pose, surroundings(*simulation_));
}

Result<std::vector<float>> World::righting_arms(Entity vessel, std::span<const float> heels) const {
    const FloatMode mode;
    CRUMPLE_TRY_ASSIGN(const world::Boat* const boat, resolve_boat(*simulation_, vessel));
    return vessel::righting_arms(*boat->design, boat->state, surroundings(*simulation_), heels);
}

Result<std::vector<PolarPoint>> World::sail_polar(Entity vessel, float wind_speed,
                                                  std::span<const float> angles) const {
    const FloatMode mode;
    CRUMPLE_TRY_ASSIGN(const world::Boat* const boat, resolve_boat(*simulation_, vessel));
    return vessel::sail_polar(*boat->design, boat->state, surroundings(*simulation_), wind_speed, angles);
}

void World::set_water_surface(WaterSurface surface) { simulation_->water_surface = std::move(surface); }

Result<float> World::water_height(float x, float z) const {
    const FloatMode mode;
    CRUMPLE_TRY(within("x", validate(type_of<float>(), &x, coordinate)));
    CRUMPLE_TRY(within("z", validate(type_of<float>(), &z, coordinate)));
    return surroundings(*simulation_).sea.height(x, z);
}

} // namespace crumple
