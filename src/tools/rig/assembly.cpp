#include "tools/rig/assembly.hpp"

#include "core/error.hpp"
#include "core/vector.hpp"
#include "models/vehicle/axle.hpp"

namespace crumple::rig {
namespace {

Components placed(Components components, const Pose& pose) {
    const Transform3D own = components.transform.value_or(Transform3D{});
    components.transform = {pose * own.position, pose.rotation * own.rotation, own.scale};
    return components;
}

} // namespace

void scale_forces(VehicleDesc& desc, float factor) {
    for (float* value : {&desc.mass, &desc.wheel_inertia, &desc.spring_stiffness, &desc.damper,
                         &desc.bump_stop_stiffness, &desc.anti_roll, &desc.brake_torque, &desc.handbrake_torque,
                         &desc.engine.peak_torque, &desc.engine.inertia, &desc.engine.engine_brake,
                         &desc.engine.regeneration, &desc.differential.preload, &desc.center_differential.preload}) {
        *value *= factor;
    }
    for (Vec2& point : desc.engine.torque_curve) {
        point.y *= factor;
    }
    for (AxleDesc& axle : desc.axles) {
        for (std::optional<float>* value : {&axle.wheel_inertia, &axle.spring_stiffness, &axle.damper, &axle.anti_roll,
                                            &axle.brake_torque, &axle.wheel_mass}) {
            if (*value) {
                **value *= factor;
            }
        }
    }
    if (desc.inertia) {
        desc.inertia = *desc.inertia * factor;
    }
    if (desc.tracks) {
        desc.tracks->steer_torque *= factor;
        desc.wheel_mass = desc.wheel_mass ? std::optional(*desc.wheel_mass * factor) : std::nullopt;
    }
    if (desc.steering_head && desc.rider) {
        SteeringHeadDesc& head = *desc.steering_head;
        for (float* value : {&head.mass, &head.inertia, &head.damper, &desc.rider->strength}) {
            *value *= factor;
        }
    }
}

std::vector<PlacedWheel> placed_wheels(const Assembly& assembly) {
    std::vector<PlacedWheel> wheels;
    for (std::size_t i = 0; assembly.body.vehicle && i < assembly.body.vehicle->overrides->axles.size(); ++i) {
        VehicleDesc desc = *assembly.body.vehicle->overrides;
        desc.mass = mass_of(assembly);
        const vehicle::Axle axle = vehicle::axle_of(desc, i);
        const Vec3 hub = vehicle::hub_at_rest(desc, i);
        wheels.push_back({hub, axle.radius, axle.width});
        if (axle.wheels == 2) {
            wheels.push_back({{-hub.x, hub.y, hub.z}, axle.radius, axle.width});
        }
    }
    return wheels;
}

float mass_of(const Assembly& assembly) {
    float mass = assembly.body.vessel ? assembly.body.vessel->mass : assembly.body.vehicle->overrides->mass;
    for (const Part& part : assembly.parts) {
        mass += part.components.part->mass;
    }
    return mass;
}

SoftBody structure_for(const Assembly& assembly) {
    constexpr float usual_share_of_parts = 0.025f; // The structure's calibration allows for that.
    const float factor = (1 - usual_share_of_parts) * mass_of(assembly) / assembly.body.vehicle->overrides->mass;
    return {.mass_factor = std::max(factor, 1.0f)};
}

Assembly with_mass(Assembly assembly, float mass) {
    const float factor = mass / mass_of(assembly);
    scale_forces(*assembly.body.vehicle->overrides, factor);
    for (Part& part : assembly.parts) {
        DetachablePart& desc = *part.components.part;
        desc.mass *= factor;
        desc.break_force *= factor;
        desc.break_impulse *= factor;
    }
    return assembly;
}

Result<Spawned> spawn(World& world, const std::string& name, const Assembly& assembly, const Pose& pose) {
    Spawned spawned;
    CRUMPLE_TRY_ASSIGN(spawned.body, world.spawn(name, placed(assembly.body, pose)));
    for (const Part& part : assembly.parts) {
        Components components = placed(part.components, pose);
        components.part->vehicle = spawned.body;
        const Result<Entity> entity = world.spawn(name + "." + part.name, components);
        if (!entity) {
            CRUMPLE_TRY(world.despawn(spawned.body));
            return within(part.name, entity.error());
        }
        spawned.parts.push_back(*entity);
    }
    return spawned;
}

} // namespace crumple::rig
