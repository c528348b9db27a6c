#include "rig/chassis.hpp"

#include "core/vector.hpp"

namespace crumple::rig {
namespace {

constexpr float mass_per_area = 160; // kg/m² of footprint: 1,200 kg for the sedan's 4.3 m by 1.75 m
constexpr float sag = 0.07f;         // m under the car's own weight, which makes it bounce at 1.9 Hz
constexpr float bump_travel = 0.08f; // m from there to the stop, since modelled arches leave little room
constexpr float droop = 0.02f;       // m
constexpr float damping_ratio = 0.5f;
constexpr float clearance = 0.14f; // m

Vec3 hub_of(const Axle& axle) { return mix(axle.left.center, axle.right.center, 0.5f); }

AxleDesc fit_axle(const Axle& axle, bool is_front, float ground, float rest) {
    const AxleDesc sedan = VehicleDesc{}.axles[is_front ? 0 : 1];
    return {.position = hub_of(axle).z,
            .height = ground + axle.left.radius + rest - sag,
            .track = axle.left.center.x - axle.right.center.x,
            .steer = sedan.steer,
            .driven = sedan.driven,
            .handbrake = sedan.handbrake,
            .grip = sedan.grip,
            .wheel_radius = axle.left.radius,
            .wheel_width = std::max(axle.left.width, 0.05f)};
}

/// The whole car balances at the mean of its axles, so that every wheel carries the same load.
void fit_mass(VehicleDesc& desc, const Bounds& body, float ground, std::span<const Part> parts) {
    constexpr float height_share = 0.37f; // Of the roof's height. A sedan's centre of mass is at 0.53 m of 1.43 m.
    Vec3 balance{0, ground + height_share * (body.max.y - ground), 0};
    for (const AxleDesc& axle : desc.axles) {
        balance.z += axle.position / static_cast<float>(desc.axles.size());
    }
    Vec3 moment = balance * desc.mass;
    for (const Part& part : parts) {
        desc.mass -= part.components.part->mass;
        moment -= part.components.transform->position * part.components.part->mass;
    }
    desc.center_of_mass = moment / desc.mass;
    // This box gives only the inertia. Little of the mass is up in the cabin or out at the ends.
    desc.chassis_half_extents = scaled(half_extents(body), {0.95f, 0.7f, 0.9f});
    desc.com_drop = -balance.y;
}

void fit_springs(VehicleDesc& desc) {
    const float corner_mass = desc.mass / static_cast<float>(2 * desc.axles.size());
    desc.spring_stiffness = corner_mass * standard_gravity / sag;
    desc.damper = 2 * damping_ratio * std::sqrt(desc.spring_stiffness * corner_mass);
    desc.suspension_travel = sag + bump_travel;
    desc.suspension_droop = droop;
}

/// Larger wheels need more torque for the same force at the road.
void fit_torques(VehicleDesc& desc, float wheel_radius) {
    const float leverage = wheel_radius / desc.wheel_radius;
    desc.wheel_radius = wheel_radius;
    desc.wheel_inertia *= square(leverage);
    desc.gearbox.final_drive *= leverage;
    desc.brake_torque *= leverage;
    desc.handbrake_torque *= leverage;
}

} // namespace

float ground_under(std::span<const Axle> axles) {
    float sum = 0;
    for (const Axle& axle : axles) {
        sum += hub_of(axle).y - axle.left.radius;
    }
    return sum / static_cast<float>(axles.size());
}

float lowest_safe_height(std::span<const Axle> axles) { return ground_under(axles) + clearance; }

float guess_mass(const Bounds& body) {
    const Vec3 size = body.max - body.min;
    return 10 * std::ceil(mass_per_area * size.x * size.z / 10);
}

VehicleDesc fit_chassis(const Bounds& body, std::span<const Axle> axles, std::span<const Part> parts) {
    const float ground = ground_under(axles);
    VehicleDesc desc{.axles{}};
    for (const Axle& axle : axles) {
        desc.axles.push_back(fit_axle(axle, desc.axles.empty(), ground, desc.suspension_rest));
    }
    fit_springs(desc);
    fit_torques(desc, axles.back().left.radius);
    fit_mass(desc, body, ground, parts);
    return desc;
}

} // namespace crumple::rig
