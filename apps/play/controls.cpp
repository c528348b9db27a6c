#include "controls.hpp"

#include "core/error.hpp"
#include "core/vector.hpp"

namespace crumple::play {
namespace {

/// The hindmost foils in the water that turn about `axis`. Keels and skegs lie further forward.
std::vector<const SurfaceDesc*> stern_foils(const Vessel& vessel, Vec3 axis) {
    std::vector<const SurfaceDesc*> foils;
    float stern = vessel.cog.z;
    for (const SurfaceDesc& foil : vessel.surfaces) {
        if (foil.medium == Medium::water && !foil.trim && std::abs(dot(normalized(foil.hinge), axis)) > 0.7f) {
            foils.push_back(&foil);
            stern = std::min(stern, foil.at.z);
        }
    }
    std::erase_if(foils, [&](const SurfaceDesc* foil) { return foil->at.z > mix(stern, vessel.cog.z, 0.1f); });
    return foils;
}

/// Whether there were any.
bool turn_foils(std::vector<VesselOrder>& orders, const Vessel& vessel, Vec3 axis, float share) {
    const std::vector<const SurfaceDesc*> foils = stern_foils(vessel, axis);
    for (const SurfaceDesc* foil : foils) {
        orders.emplace_back(SetSurface{foil->name, share * std::copysign(0.8f * foil->stall, dot(foil->hinge, axis))});
    }
    return !foils.empty();
}

} // namespace

VehicleInput car_input(const Controls& controls) {
    return {.throttle = controls.forward - controls.backward,
            .brake = std::min(controls.forward, controls.backward),
            .steer = controls.steer,
            .handbrake = controls.handbrake,
            .analog = controls.analog};
}

std::vector<VesselOrder> vessel_orders(const Vessel& vessel, const VesselInfo& now, const Controls& controls) {
    std::vector<VesselOrder> orders;
    const bool has_rudder = turn_foils(orders, vessel, {0, 1, 0}, controls.steer);
    turn_foils(orders, vessel, {1, 0, 0}, controls.rise / 2);
    for (const ThrusterDesc& thruster : vessel.thrusters) {
        const float lever = cross(thruster.at - vessel.cog, thruster.axis).y; // Positive turns it to port.
        const float turning = has_rudder || std::abs(lever) < 1e-3f ? 0 : -std::copysign(1.0f, lever) * controls.steer;
        const Vec3 axis = normalized(thruster.axis);
        const float command = (controls.forward - controls.backward) * axis.z + controls.rise * axis.y + turning;
        orders.emplace_back(SetThrust{thruster.name, std::clamp(command, -1.0f, 1.0f)});
    }
    for (const TankInfo& tank : now.tanks) {
        if (controls.rise > 0) {
            orders.emplace_back(BlowTank{tank.name});
        } else {
            orders.emplace_back(FillTank{tank.name, controls.rise < 0 ? 1 : tank.fill});
        }
    }
    for (const EnvelopeDesc& envelope : vessel.envelopes) {
        if (envelope.kind == EnvelopeKind::hot) {
            orders.emplace_back(SetBurner{envelope.name, controls.rise > 0});
        }
        orders.emplace_back(SetVent{envelope.name, std::max(-controls.rise, 0.0f)});
    }
    return orders;
}

Status steer(World& world, Entity entity, const Controls& controls) {
    if (!controls.is_idle() && world.components(entity) && world.components(entity)->path_driver) {
        CRUMPLE_TRY(world.set(entity, {}, {Component::path_driver}));
    }
    if (world.input(entity)) {
        return world.set_input(entity, car_input(controls));
    }
    if (const Result<VesselInfo> now = world.vessel_info(entity)) {
        for (const VesselOrder& order : vessel_orders(*world.components(entity)->vessel, *now, controls)) {
            CRUMPLE_TRY(world.order(entity, order));
        }
    }
    return {};
}

} // namespace crumple::play
