#include "tools/rig/chassis.hpp"

#include "core/error.hpp"
#include "core/mass.hpp"
#include "tools/rig/measures.hpp"

#include <fmt/format.h>

namespace crumple::rig {
namespace {

constexpr float usual_sag = 0.07f;   // m under the car's own weight, which makes it bounce at 1.9 Hz
constexpr float bump_travel = 0.08f; // m from there to the stop, since modelled arches leave little room
constexpr float droop = 0.02f;       // m
constexpr float damping_ratio = 0.5f;

float mean_position(std::span<const Axle> axles) {
    float sum = 0;
    for (const Axle& axle : axles) {
        sum += axle.position;
    }
    return sum / static_cast<float>(axles.size());
}

/// At the mean of the axles, so that every wheel carries the same load, and low enough to slide before it tips.
Vec3 guess_balance(const Assembly& car, std::span<const Axle> axles, float friction) {
    constexpr float height_share = 0.37f; // Of the roof's height. A sedan's centre of mass is at 0.53 m of 1.43 m.
    const float track = std::ranges::min(axles, {}, &Axle::track).track;
    const float height = std::min(height_share * (car.bounds.max.y - car.ground), track / (2.7f * friction));
    return {0, car.ground + height, mean_position(axles)};
}

/// An axle's share of the weight. Shares that are linear in the position balance it with any number of axles.
float load_share(const Axle& axle, std::span<const Axle> axles, float balance) {
    const float mean = mean_position(axles);
    float spread = 0;
    for (const Axle& each : axles) {
        spread += square(each.position - mean);
    }
    return 1 / static_cast<float>(axles.size()) + (balance - mean) * (axle.position - mean) / spread;
}

/// Axles in the front third steer. The others are like the preset's last.
std::vector<AxleDesc> lay_axles(const VehicleDesc& preset, std::span<const Axle> axles, std::optional<Drive> drive) {
    const float wheelbase = axles.front().position - axles.back().position;
    std::vector<AxleDesc> laid;
    for (const Axle& axle : axles) {
        const float behind = (axles.front().position - axle.position) / wheelbase;
        const bool is_front = behind < 0.33f;
        const AxleDesc& like = is_front ? preset.axles.front() : preset.axles.back();
        laid.push_back({.position = axle.position,
                        .track = axle.track,
                        .steer = like.steer * (1 - behind),
                        .driven = drive ? *drive != (is_front ? Drive::rear : Drive::front) : like.driven,
                        .handbrake = like.handbrake,
                        .grip = like.grip,
                        .wheel_radius = axle.radius,
                        .wheel_width = std::max(axle.width, 0.05f)});
    }
    return laid;
}

/// Every spring sags alike under its own load, so the car stands as it is modelled.
Status fit_springs(VehicleDesc& desc, std::span<const Axle> axles, float ground, float balance, float sag) {
    const auto stiffness = [&](float share) { return desc.mass * share / 2 * standard_gravity / sag; };
    const auto damper = [&](float share) {
        return 2 * damping_ratio * std::sqrt(stiffness(share) * desc.mass * share / 2);
    };
    const float even = 1 / static_cast<float>(axles.size());
    desc.spring_stiffness = stiffness(even);
    desc.damper = damper(even);
    desc.suspension_travel = sag + bump_travel;
    desc.suspension_rest = std::max(desc.suspension_rest, desc.suspension_travel + 0.1f);
    desc.suspension_droop = droop;
    for (std::size_t i = 0; i < axles.size(); ++i) {
        desc.axles[i].height = ground + axles[i].radius + desc.suspension_rest - sag;
        const float share = load_share(axles[i], axles, balance);
        if (share < 0.1f * even) {
            return fail(ErrorCode::range, "--center-of-mass",
                        "leaves no weight on the axle at z = {:.2f}; move it that way", axles[i].position);
        }
        if (std::abs(share - even) > 1e-4f) {
            desc.axles[i].spring_stiffness = stiffness(share);
            desc.axles[i].damper = damper(share);
        }
    }
    return {};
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

/// The parts come out of the mass, and leave the whole car with its centre at `balance`.
void fit_mass(VehicleDesc& desc, const Assembly& car, Vec3 balance) {
    Vec3 moment = balance * desc.mass;
    for (const Part& part : car.parts) {
        desc.mass -= part.components.part->mass;
        moment -= part.components.transform->position * part.components.part->mass;
    }
    desc.center_of_mass = moment / desc.mass;
    // This box gives only the inertia. Little of the mass is up in the cabin or out at the ends.
    desc.chassis_half_extents = scaled(half_extents(car.bounds), {0.95f, 0.7f, 0.9f});
    desc.com_drop = -balance.y;
}

void add_findings(const Assembly& car, Vec3 balance, float sag, const Options& options, Findings& findings) {
    const VehicleDesc& desc = *car.body.vehicle->overrides;
    const Mat3 box = solid_box(desc.mass, desc.chassis_half_extents).inertia;
    const Vec3 inertia = desc.inertia.value_or(Vec3{box.x.x, box.y.y, box.z.z});
    const auto add = [&](std::string_view topic, bool is_given, std::string text, std::string_view flags) {
        findings.push_back({topic, given_or(is_given, Basis::guessed), std::move(text), flags});
    };
    add("Mass", options.mass.has_value(), fmt::format("{:.0f} kg", mass_of(car)), "--mass");
    add("Balance", options.center_of_mass.has_value(),
        fmt::format("at {:.2f},{:.2f},{:.2f}, which is {:.2f} m above the ground", balance.x, balance.y, balance.z,
                    balance.y - car.ground),
        "--center-of-mass");
    add("Inertia", options.inertia.has_value(),
        fmt::format("{:.0f} in pitch, {:.0f} in yaw, {:.0f} kg m2 in roll", inertia.x, inertia.y, inertia.z),
        "--inertia");
    add("Springs", options.ride_frequency.has_value(),
        fmt::format("{:.1f} Hz, {:.0f} kN/m at each wheel", std::sqrt(standard_gravity / sag) / (2 * pi),
                    desc.spring_stiffness / 1000),
        "--ride-frequency");
    const std::string_view end = desc.axles.front().driven ? "front" : "rear";
    add("Engine", options.preset || options.drive,
        fmt::format("the {} preset's at {:.0f} N m, to {} wheels",
                    presets[static_cast<std::size_t>(car.body.vehicle->preset)], desc.engine.peak_torque,
                    desc.axles.front().driven && desc.axles.back().driven ? "all" : end),
        "--preset --drive");
}

} // namespace

float guess_mass(const Bounds& body, float ground) {
    constexpr float mass_per_area = 160; // kg/m² of footprint: 1,200 kg for the sedan's 4.3 m by 1.75 m
    constexpr float car_height = 1.6f;   // m. What is taller is heavier in proportion.
    const Vec3 size = size_of(body);
    return 10 * std::ceil(mass_per_area * size.x * size.z * std::max(1.0f, (body.max.y - ground) / car_height) / 10);
}

VehiclePreset guess_preset(float mass) { return mass > 4500 ? VehiclePreset::truck : VehiclePreset::sedan; }

Result<Assembly> fit_chassis(Assembly car, std::span<const Axle> axles, const Options& options, Findings& findings) {
    VehicleDesc desc = vehicle_preset(car.body.vehicle->preset);
    desc.extra_colliders.clear();
    desc.inertia.reset();
    desc.axles = lay_axles(desc, axles, options.drive);
    const Vec3 balance = options.center_of_mass.value_or(guess_balance(car, axles, desc.tire_friction));
    const float sag = options.ride_frequency ? standard_gravity / square(2 * pi * *options.ride_frequency) : usual_sag;
    CRUMPLE_TRY(fit_springs(desc, axles, car.ground, balance.z, sag));
    fit_torques(desc, axles.back().radius);
    fit_mass(desc, car, balance);
    car.body.vehicle->overrides = std::move(desc);
    car = with_mass(car, options.mass.value_or(guess_mass(car.bounds, car.ground)));
    car.body.vehicle->overrides->inertia = options.inertia;
    add_findings(car, balance, sag, options, findings);
    return car;
}

} // namespace crumple::rig
